from argparse import ArgumentParser
from typing import Any

from annotation.common.commands import LexmapCommand
from annotation.common.names import by_name
from annotation.editions.carrying import plan_carry
from annotation.editions.succession import latest_editions
from annotation.jobs.foreground import run_now
from annotation.resources.choosing import the_one
from annotation.resources.models import Kind, Resource
from annotation.studies.choosing import study_named
from lexmap.errors import InputError


class Command(LexmapCommand):
    help = (
        "Make a copy of a study on its dictionary's new edition, with the judgements and decisions "
        "whose senses are the same there. The old study is paused, and its judges move on."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study")
        parser.add_argument("--dictionary", metavar="NAME", help="default: the latest edition")
        parser.add_argument("--name", default="", help="of the new study")

    def handle(self, *, dictionary: str | None, name: str, **options: Any) -> None:
        study, dictionaries = study_named(options["study"]), Resource.objects.ready(Kind.DICTIONARY)
        editions = (
            [by_name(dictionaries, dictionary)] if dictionary else latest_editions(study.target)
        )
        if not editions:
            raise InputError(
                "Import the new edition first, with --edition-of {name}.", name=study.target.name
            )
        self.say(run_now(plan_carry(study, the_one(Kind.DICTIONARY, editions), name)))
