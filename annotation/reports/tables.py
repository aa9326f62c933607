"""A report's tables. Pages, downloads and the command all take them from here."""

from collections.abc import Callable
from dataclasses import astuple, replace

import numpy as np
from django.utils.translation import gettext as _

from annotation.common.tags import count
from annotation.reports.agreement_table import agreement_table
from annotation.reports.report import Report
from lexmap.errors import InputError
from lexmap.evaluation.agreement import Cell
from lexmap.evaluation.findings import Summary
from lexmap.evaluation.intervals import Estimate
from lexmap.formats.results import Cell as Entry
from lexmap.formats.results import Column, Table


def _accuracy_columns(decimals: int = 3) -> list[Column]:
    labels = {"precision": _("Precision"), "recall": _("Recall"), "f1": "F1"}
    labels["first_choice"] = _("First choice right")
    return [Column(key, label, decimals) for key, label in labels.items()]


def kappa_cells(report: Report) -> Table:
    """One line a cell, for programs. Without any kappa, each run's accuracy still gets a line."""
    columns = [
        Column("min_judges", _("Judges")),
        Column("system", _("System")),
        Column("synsets", _("Synsets")),
        Column("undefined", _("undefined")),
        Column("kappa", _("Mean kappa"), 4),
        Column("pooled_kappa", _("Pooled kappa"), 4),
        Column("raw_agreement", _("Raw agreement"), 4),
        Column("average_kappa", _("Average"), 4),
        *_accuracy_columns(4),
        Column("run_signature", _("Run")),
    ]
    lines: list[tuple[int, list[Entry]]] = []
    for at, system in enumerate(report.systems):
        for cell in system.cells or [Cell(2, 0, 0, np.nan, np.nan, np.nan)]:
            kappas = report.kappas(at, cell) if report.summary else (cell.kappa, cell.pooled_kappa)
            figures = *kappas, cell.raw_agreement, system.average, *astuple(system.accuracy)
            line = cell.min_judges, system.name, cell.synsets, cell.undefined, *figures
            lines.append((cell.min_judges, [*line, system.signature]))
    return Table(
        _("Agreement"), columns, [line for _least, line in sorted(lines, key=lambda one: one[0])]
    )


def _measures(report: Report, summary: Summary) -> Table:
    names = {
        "raw": _("Raw agreement"),
        "fleiss": _("Fleiss' kappa, pooled"),
        "alpha": _("Krippendorff's alpha, nominal"),
        "ac1": _("Gwet's AC1"),
        "alpha_masi": _("Krippendorff's alpha on sets (MASI)"),
    }
    rows: list[list[Entry]] = [
        [_("Fleiss' kappa, mean over synsets"), report.kappas(0, cell)[0], cell.synsets]
        for cell in report.systems[0].cells[:1]
    ]
    for key, value in summary.measures.items():
        rows.append([names[key], value, summary.shared_synsets])
    columns = [
        Column("measure", _("Measure")),
        Column("value", _("Value")),
        Column("synsets", _("Synsets")),
    ]
    note = _(
        "1 is full agreement. Most suggestions are ticked by nobody, which lifts raw agreement and "
        "AC1. Alpha on sets compares whole answers, and is the strictest."
    )
    return Table(_("Agreement among the judges"), columns, rows, note)


def _judges(report: Report, summary: Summary) -> Table:
    columns = [
        Column("judge", _("Judge")),
        Column("synsets", _("Synsets")),
        Column("shared_synsets", _("Shared synsets")),
        Column("ticks_per_synset", _("Ticks a synset"), 2),
        Column("kappa", _("Kappa with the others")),
        Column("sensitivity", _("Sensitivity")),
        Column("specificity", _("Specificity")),
    ]
    note = _(
        "By a Dawid-Skene model, sensitivity is how often a judge ticks a true link, and "
        "specificity how often they leave a false one. It needs three judges to tell who errs."
    )
    rows: list[list[Entry]] = [
        [name, *own] for name, own in sorted(zip(report.judges, summary.judges, strict=True))
    ]
    return Table(_("Each judge's reliability"), columns, rows, note)


def _pairs(report: Report, summary: Summary) -> Table:
    columns = [
        Column("judge", _("Judge")),
        Column("other", _("Other judge")),
        Column("synsets", _("Synsets")),
        Column("kappa", _("Cohen's kappa")),
    ]
    rows: list[list[Entry]] = [
        [report.judges[one], report.judges[other], *rest] for one, other, *rest in summary.pairs
    ]
    note = _("Over all suggestions of the synsets that both judged.")
    return Table(_("Cohen's kappa of each two judges"), columns, rows, note)


def _accuracy(report: Report, summary: Summary) -> Table:
    rows: list[list[Entry]] = [
        [system.label, *figures]
        for system, figures in zip(report.systems[2:], summary.accuracies[1:], strict=True)
    ]
    note = _("Synsets: {synsets}. Links among their suggestions: {links}.")
    note = note.format(synsets=count(summary.synsets), links=count(summary.links))
    return Table(
        _("Runs against the links"), [Column("system", _("Run")), *_accuracy_columns()], rows, note
    )


def _comparisons(report: Report, summary: Summary) -> Table:
    columns = [
        Column("measure", _("Measure")),
        Column("better", _("Higher")),
        Column("worse", _("Lower")),
        Column("difference", _("Difference")),
        Column("p", "p", 4),
        Column("holm_p", _("p after Holm"), 4),
    ]
    names = {"f1": "F1", "kappa": _("Mean kappa")}
    rows: list[list[Entry]] = []
    for measure, one, other, (value, low, high), p, holm_p in summary.comparisons:
        if value < 0:
            one, other, (value, low, high) = other, one, (-value, -high, -low)
        labels = report.systems[one + 1].label, report.systems[other + 1].label
        rows.append([names[measure], *labels, Estimate(value, low, high), p, holm_p])
    note = _(
        "A paired randomisation test over synsets. A difference is unlikely to be chance if its "
        "p after Holm's correction is below 0.05. The test cannot give a p below 0.0001."
    )
    return Table(_("Differences between runs"), columns, rows, note)


def _stand_in(report: Report, summary: Summary) -> Table:
    columns = [
        Column("system", _("System")),
        Column("judges_tested", _("Judges tested")),
        Column("judges_matched", _("Judges matched")),
        Column("advantage", _("As close as the judge")),
        Column("stands_in", _("Could stand in")),
    ]
    rows: list[list[Entry]] = [
        [
            system.label,
            *verdict,
            _("yes") if verdict.passes else _("no") if verdict.tested else None,
        ]
        for system, verdict in zip(report.systems[1:], summary.verdicts, strict=True)
    ]
    note = _(
        "Each judge with 30 shared synsets or more is left out in turn, and compared with the "
        "system in closeness to the other judges. A system could stand in if it matches at least "
        "half of them. If selecting nothing passes, the test says little about this study."
    )
    return Table(_("Could a system stand in for a judge?"), columns, rows, note)


KAPPA_TABLES: dict[str, Callable[[Report], Table]] = {
    "kappa": kappa_cells,
    "paper": agreement_table,
}
SUMMARY_TABLES: dict[str, Callable[[Report, Summary], Table]] = {
    "measures": _measures,
    "judges": _judges,
    "pairs": _pairs,
    "accuracy": _accuracy,
    "comparisons": _comparisons,
    "stand-in": _stand_in,
}


def report_table(name: str, report: Report) -> Table:
    if name in KAPPA_TABLES:
        table = KAPPA_TABLES[name](report)
    elif report.summary:
        table = SUMMARY_TABLES[name](report, report.summary)
    else:
        raise InputError("There are no judgements to count.")
    only = _("Filtered by {filters}.").format(filters=report.filters) if report.filters else ""
    note = " ".join(filter(None, [table.note, draws_note(name, report), only]))
    return replace(table, note=note, signature=report.signature)


def draws_note(table: str, report: Report) -> str:
    """Return what a table's figures are for each run that has several draws, such as random."""
    if table in ("measures", "judges", "pairs"):  # these are about the judges alone
        return ""
    if table == "stand-in":
        sentence = _("“{name}” is tested on the first of its {draws} draws.")
    else:
        sentence = _("The figures of “{name}” are means of {draws} draws.")
    drawn = [system for system in report.systems if system.draws > 1]
    return " ".join(sentence.format(name=system.name, draws=system.draws) for system in drawn)
