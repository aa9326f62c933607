from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.reports.tables import kappa_table
from annotation.studies.choosing import study_named
from lexmap.errors import InputError
from lexmap.formats.writers import write_delimited


class Command(LexmapCommand):
    help = "Write a study's kappa table as TSV: the judges alone, and with each run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study")
        parser.add_argument("--assisted", action="store_true", help="count assisted judgements too")
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, assisted: bool, out: Path | None, **options: Any) -> None:
        study = study_named(options["study"])
        with output(out) as stream:
            table = kappa_table(study, list(study.runs.all()), with_assisted=assisted)
            if table.assisted:
                self.say(f"Assisted judgements left out: {table.assisted:,}.")
            if not table.judged.panel.judges.any():
                raise InputError("“{name}” has no judgements to count.", name=study.name)
            if not table.rows:
                self.say("No synset has two judges, so there is no kappa.")
            write_delimited(stream, *table.records())
