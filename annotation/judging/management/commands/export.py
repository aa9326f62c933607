from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.judging.exporting import EXPORTS
from annotation.studies.choosing import study_named
from lexmap.formats.writers import write_delimited


class Command(LexmapCommand):
    help = "Write a study's current judgements, or its suggestions, as TSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study")
        parser.add_argument("--format", choices=list(EXPORTS), required=True)
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, study: str, format: str, out: Path | None, **options: Any) -> None:
        with output(out) as stream:
            write_delimited(stream, *EXPORTS[format](study_named(study)))
