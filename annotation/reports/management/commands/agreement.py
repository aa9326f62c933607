import math
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.reports.filters import Filters, judge_names
from annotation.reports.report import make_report
from annotation.reports.tables import KAPPA_TABLES, SUMMARY_TABLES, report_table
from annotation.studies.choosing import study_named
from lexmap.errors import InputError, excerpt
from lexmap.evaluation.intervals import RESAMPLES
from lexmap.formats.files import load, only
from lexmap.formats.ratings import read_ratings
from lexmap.formats.results import TABLE_FORMATS, Column, Table
from lexmap.formats.writers import write_delimited
from lexmap.lexicon import word_class

_OF_A_STUDY = "table", "intervals", "pos", "judge", "since", "until", "assisted"
_OF_RATINGS = "long", "by_rater", "labels", "columns", "ignore", "missing"


class Command(LexmapCommand):
    help = (
        "Write a study's kappa table or other statistics, or the agreement in a table of ratings."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        subject = parser.add_mutually_exclusive_group(required=True)
        subject.add_argument("study", nargs="?")
        subject.add_argument(
            "--ratings", type=Path, metavar="FILE", help="a row an item, a column a rater"
        )
        parser.add_argument("--format", choices=list(TABLE_FORMATS), default="tsv")
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

        add = parser.add_argument_group("for a study").add_argument
        add("--table", choices=[*KAPPA_TABLES, *SUMMARY_TABLES], help="default: kappa")
        add("--intervals", action="store_true", help="for kappa and paper; the others have them")
        add("--pos", metavar="CLASS", help="only synsets of this word class")
        add("--judge", action="extend", nargs="+", metavar="NAME", help="only these judges")
        add("--since", type=date.fromisoformat, metavar="YYYY-MM-DD")
        add("--until", type=date.fromisoformat, metavar="YYYY-MM-DD")
        add("--assisted", action="store_true", help="count assisted judgements too")

        add = parser.add_argument_group("for --ratings").add_argument
        add(
            "--long", action="store_true", help="the table has one rating a row: item, rater, label"
        )
        add(
            "--by-rater",
            action="store_true",
            help="add Cohen's kappas and each rater's reliability",
        )
        add(
            "--columns",
            nargs=3,
            default=(),
            metavar=("ITEM", "RATER", "LABEL"),
            help="the long form's own names",
        )
        add("--ignore", nargs="+", default=(), metavar="COLUMN", help="columns that are not raters")
        add("--missing", nargs="*", metavar="MARK", help="what means a gap, besides an empty cell")
        add("--labels", type=Path, metavar="FILE", help="write each item's Dawid-Skene label")

    def handle(self, *, out: Path | None, **options: Any) -> None:
        for name in _OF_A_STUDY if options["ratings"] else _OF_RATINGS:
            if options[name]:
                raise InputError("--{option} does not apply here.", option=name.replace("_", "-"))
        with output(out) as stream:
            table = self._of_ratings(**options) if options["ratings"] else self._of_study(**options)
            stream.buffer.write(TABLE_FORMATS[options["format"]].write(table))

    def _of_study(self, *, table: str | None, intervals: bool, **options: Any) -> Table:
        study = study_named(options["study"])
        known = {name.casefold(): name for name in judge_names(study)}
        if unknown := [name for name in options["judge"] or () if name.casefold() not in known]:
            names = ", ".join(known.values()) or "—"
            raise InputError(
                "“{name}” was not found. Choose from: {names}.", name=unknown[0], names=names
            )
        filters = Filters(
            word_class(options["pos"] or ""),
            tuple(sorted(known[name.casefold()] for name in options["judge"] or ())),
            str(options["since"] or ""),
            str(options["until"] or ""),
            options["assisted"],
        )
        resamples = RESAMPLES if intervals or table in SUMMARY_TABLES else None
        report = make_report(study, filters, resamples=resamples)
        if report.assisted:
            self.say(f"Assisted and audit judgements left out: {report.assisted:,}.")
        if not report.synsets:
            raise InputError("There are no judgements to count.")
        if not report.systems[0].cells:
            self.say("No synset has two judges, so there is no kappa.")
        return report_table(table or "kappa", report)

    def _of_ratings(
        self, *, ratings: Path, long: bool, labels: Path | None, **options: Any
    ) -> Table:
        from lexmap.evaluation.any_ratings import consensus_labels, rating_measures  # scipy

        table = read_ratings(
            only(load(ratings)),
            long=long,
            columns=options["columns"],
            ignore=options["ignore"],
            missing=options["missing"],
        )
        if table.item_column is not None:
            self.say(f"The column “{table.item_column}” names the items.")
        self.say(f"Raters ({len(table.raters):,}): {excerpt(', '.join(table.raters), 400)}")
        self.say(f"Labels ({len(table.labels):,}): {excerpt(', '.join(sorted(table.labels)), 400)}")
        marks = "".join(f" “{mark}” was read as a gap." for mark in table.gaps if mark)
        self.say(f"Items: {len(table.items):,}. Ratings: {len(table.ratings):,}.{marks}")
        measures = dict(rating_measures(table, by_rater=options["by_rater"]))
        if math.isnan(measures["raw"].value):
            raise InputError("No item has two ratings.").at(ratings.name)
        if math.isnan(measures["fleiss"].value):
            self.say("Only one label was given, so agreement beyond chance is undefined.")
        if labels:
            with output(labels) as stream:
                write_delimited(stream, ["item", "label", "probability"], consensus_labels(table))
        columns = [Column("measure", "Measure"), Column("value", "Value", 4)]
        return Table("Agreement", columns, list(measures.items()), f"{len(table.items):,} items.")
