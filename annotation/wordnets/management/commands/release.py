from argparse import ArgumentParser
from typing import Any

from annotation.common.commands import LexmapCommand
from annotation.common.names import by_name
from annotation.jobs.foreground import run_now
from annotation.wordnets.models import Wordnet
from annotation.wordnets.releasing import plan_release
from lexmap.errors import InputError
from lexmap.publishing.changes import BASE_KINDS, KINDS


class Command(LexmapCommand):
    help = "Freeze a wordnet as its next release. `lexmap export NAME --release N` writes it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("wordnet")
        parser.add_argument(
            "--licence", "--license", help="such as “CC BY 4.0”, or an address (default: the last)"
        )
        parser.add_argument("--notes", default="")
        parser.add_argument(
            "--provisional", action="store_true", help="also links that judges may still overturn"
        )

    def handle(self, *, licence: str | None, notes: str, provisional: bool, **options: Any) -> None:
        wordnet = by_name(Wordnet.objects.all(), options["wordnet"])
        releases = wordnet.releases.filter(ready=True)
        if not (licence := licence or releases.values_list("licence", flat=True).first()):
            raise InputError("A first release needs a licence. Add --licence.")
        self.say(run_now(plan_release(wordnet, licence, notes, provisional=provisional)))
        counts = releases.latest("number").counts
        for kind, label in (KINDS | BASE_KINDS).items():
            if counts.get(kind):
                self.say(f"{label}: {counts[kind]:,}.")
