from argparse import ArgumentParser
from typing import Any

from annotation.accounts.people import find_user
from annotation.common.commands import LexmapCommand
from annotation.resources.choosing import lexicons
from annotation.resources.models import Kind
from annotation.studies.choosing import study_named
from annotation.wordnets.lemmas import refresh
from annotation.wordnets.making import save_wordnet, set_rank
from annotation.wordnets.models import Rank, Wordnet
from annotation.wordnets.shelves import figures
from lexmap.errors import InputError


class Command(LexmapCommand):
    help = "Make a new wordnet from the links of studies, or add to one, and say how large it is."

    def add_arguments(self, parser: ArgumentParser) -> None:
        several: dict[str, Any] = {
            "action": "extend",
            "nargs": "+",
            "default": [],
            "metavar": "NAME",
        }
        parser.add_argument("name")
        parser.add_argument("--study", help="take its links", **several)
        parser.add_argument(
            "--start-from", metavar="NAME", help="default: what a study started from"
        )
        parser.add_argument(
            "--keep-unchecked",
            action="store_true",
            help="release that wordnet's unchecked words too",
        )
        for rank in Rank:
            parser.add_argument(
                f"--{rank.name.lower()}", help="give these people the role", **several
            )
        for option in ("email", "url", "citation"):
            parser.add_argument(f"--{option}", help="for the exports")

    def handle(self, *, name: str, **options: Any) -> None:
        wordnet = Wordnet.objects.filter(name__iexact=name).first() or Wordnet(name=name)
        studies = [
            *(wordnet.studies.all() if wordnet.pk else ()),
            *map(study_named, options["study"]),
        ]
        team = [(one, find_user(one), rank) for rank in Rank for one in options[rank.name.lower()]]
        for username, user, _ in team:
            if not user:
                raise InputError("Nobody has the name “{name}”.", name=username)
        if options["start_from"]:
            wordnet.base = lexicons(Kind.WORDNET, options["start_from"])[0]
        wordnet.keeps_unchecked |= options["keep_unchecked"]
        for option in ("email", "url", "citation"):
            if options[option] is not None:
                setattr(wordnet, option, options[option])
        save_wordnet(wordnet, studies)
        for _, user, rank in team:
            if user:
                set_rank(wordnet, user, rank)
        refresh(wordnet)
        sizes = figures(wordnet)
        core = (
            f" Core concepts: {sizes['covered']:,} of {sizes['core']:,}." if sizes["core"] else ""
        )
        self.say(f"“{wordnet}”. Synsets: {sizes['synsets']:,}. Words: {sizes['words']:,}.{core}")
        if sizes["provisional"]:
            self.say(f"Provisional words, not counted above: {sizes['provisional']:,}.")
