from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.judging.exporting import EXPORTS
from annotation.reports.study_tables import STUDY_TABLES
from annotation.studies.choosing import study_named
from lexmap.formats.results import to_tsv
from lexmap.formats.writers import write_delimited


class Command(LexmapCommand):
    help = "Write a study's current judgements, suggestions, links, team or work report as TSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study")
        parser.add_argument("--format", choices=[*EXPORTS, *STUDY_TABLES], required=True)
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, format: str, out: Path | None, **options: Any) -> None:
        study = study_named(options["study"])
        with output(out) as stream:
            if format in EXPORTS:
                write_delimited(stream, *EXPORTS[format](study))
            else:
                stream.buffer.write(to_tsv(STUDY_TABLES[format].build(study)))
