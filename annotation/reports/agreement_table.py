"""The paper's Table 5.12. The Agreement page and its downloads are both made of these rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.reports.report import Report, System
from lexmap.evaluation.intervals import Estimate
from lexmap.formats.results import Cell, Column, Table

_OWN_KEYS = "row", "synsets", "undefined", "signature", "note"  # no run's column may take these


class Row(NamedTuple):
    label: str
    synsets: int | None
    figures: list[Estimate]  # one for each system
    undefined: int | None = None  # synsets that a mean leaves out
    is_total: bool = False


@dataclass(frozen=True)
class AgreementRows:
    systems: Sequence[System]
    means: dict[int, Row]  # by the least number of judges
    pooled: dict[int, Row]
    overall: list[Row]  # the average and the raw agreement; none if there is no kappa
    accuracy: list[Row]

    def by_judges(self) -> Iterator[tuple[int, Row, list[tuple[System, Estimate, Estimate]]]]:
        """Yield each row of means with its pooled kappas, which the page sets in the same cells."""
        for least, mean in self.means.items():
            cells = zip(self.systems, mean.figures, self.pooled[least].figures, strict=True)
            yield least, mean, list(cells)


def agreement_rows(report: Report) -> AgreementRows:
    systems, means, pooled, overall = report.systems, {}, {}, []
    for index, own in enumerate(systems[0].cells):
        least, cells = own.min_judges, [system.cells[index] for system in systems]
        kappas = [report.kappas(at, cell)[0] for at, cell in enumerate(cells)]
        means[least] = Row(f"≥ {least}", own.synsets, kappas, own.undefined)
        judged = own.synsets + own.undefined
        # Programs look for the first of these rows under its plain name.
        label = _("Pooled kappa") + (f", ≥ {least}" if index else "")
        pooled[least] = _row(label, judged, (cell.pooled_kappa for cell in cells))
        if not index:
            overall = [
                _row(_("Average"), None, (system.average for system in systems), is_total=True),
                _row(_("Raw agreement"), judged, (cell.raw_agreement for cell in cells)),
            ]
    scores = [system.accuracy for system in systems]
    accuracy = [
        _row(_("Precision"), report.synsets, (score.precision for score in scores)),
        _row(_("Recall"), report.synsets, (score.recall for score in scores)),
        _row("F1", report.synsets, (score.f1 for score in scores), is_total=True),
        _row(_("First choice right"), report.choices, (score.first_choice for score in scores)),
    ]
    return AgreementRows(systems, means, pooled, overall, accuracy)


def _row(label: str, synsets: int | None, values: Iterable[float], is_total: bool = False) -> Row:
    return Row(label, synsets, list(map(Estimate, values)), is_total=is_total)


def agreement_table(report: Report) -> Table:
    """Return the page's rows as a table, in which the pooled kappas have rows of their own."""
    rows = agreement_rows(report)
    columns = [
        Column("row", _("Judges")),
        Column("synsets", _("Synsets")),
        Column("undefined", _("undefined")),
    ]
    for at, system in enumerate(report.systems):
        key = f"run:{system.name}" if system.name in _OWN_KEYS else system.name
        columns.append(Column(key, f"+ {system.label}" if at else system.label, 4))
    average, raw_agreement = rows.overall[:1], rows.overall[1:]
    lines: list[list[Cell]] = [
        [
            row.label,
            row.synsets,
            row.undefined,
            *(figure if report.summary else figure.value for figure in row.figures),
        ]
        for part in (
            rows.means.values(),
            average,
            rows.pooled.values(),
            raw_agreement,
            rows.accuracy,
        )
        for row in part
    ]
    note = _(
        "Mean Fleiss' kappa over the synsets with so many judges, among the judges and with each "
        "system as one more judge. Undefined synsets leave the mean. Pooled kappa and raw "
        "agreement keep them, and are for 2 judges or more unless marked. The last four rows are "
        "against the judges' majority."
    )
    return Table(_("Agreement"), columns, lines, note)
