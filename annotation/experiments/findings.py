"""An experiment's stored results, as tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext

from annotation.experiments.models import Experiment
from lexmap.experiments.grid import Grid
from lexmap.experiments.paper import PAPER_TABLES, PaperTable
from lexmap.experiments.pivot import AXES, Pivot, View, axes_of
from lexmap.experiments.results import MEASURES, Result
from lexmap.formats.results import Cell, Column, Table


@dataclass(frozen=True)
class Findings:
    """Of one grid."""

    number: int
    name: str
    grid: Grid
    results: Sequence[Result]
    signature: str
    corpora: str
    is_complete: bool  # a mean over some of the cells would mislead, so tables wait for this

    @property
    def axes(self) -> dict[str, list[str]]:
        return axes_of(self.grid, self.results)

    @property
    def measures(self) -> list[str]:
        present = {name for result in self.results for name in result.measures}
        return [name for name in MEASURES if name in present]

    @property
    def example_sources(self) -> list[str]:
        return list(dict.fromkeys(source for one in self.results for source in one.examples))

    @property
    def usual_view(self) -> View:
        """The first variable that varies, against the methods."""
        varying = [name for name, values in self.grid.values.items() if len(values) > 1]
        rows = next((name for name in varying if name != "method"), "select")
        return View(rows, "method")

    def pivot(self, view: View) -> Pivot:
        return Pivot(self.grid, self.results, view)

    def table(self, view: View, example: str = "") -> Table:
        pivot = self.pivot(view)
        table = pivot.examples(example, gettext) if example else pivot.table(gettext)
        return replace(table, signature=self.signature)


def findings_of(experiment: Experiment) -> list[Findings]:
    parts = list(experiment.parts.exclude(grid=None))
    return [
        Findings(
            number,
            plan["name"],
            Grid(**plan["grid"]),
            [Result(**one) for part in parts if part.grid == number for one in part.results],
            experiment.signatures[number],
            _corpus_names(experiment.signatures[number], len(plan["scope"]["corpora"])),
            all(part.is_done for part in parts if part.grid == number),
        )
        for number, plan in enumerate(experiment.design["plans"])
    ]


def _corpus_names(signature: str, count: int) -> str:
    """Return the names that a grid's signature records, which outlive a deleted corpus."""
    names = "".join(re.findall(r"\|corpora:(.*?)@[0-9a-f]{8}\|", signature)[:1])
    # A name may hold a plus sign itself.
    return names.replace("+", ", ") if names.count("+") == count - 1 else names


class Numbered(NamedTuple):
    """One of the paper's tables, from this experiment."""

    paper: PaperTable
    findings: Findings
    table: Table


def paper_tables(every: Sequence[Findings]) -> Iterator[Numbered]:
    complete = {one.name: one for one in every if one.is_complete}
    for wanted in PAPER_TABLES.values():
        if findings := complete.get(wanted.grid):
            table = findings.table(
                wanted.view, findings.example_sources[0] if wanted.is_example else ""
            )
            title = f"{wanted.number} {table.title} ({gettext(wanted.grid)})"
            yield Numbered(wanted, findings, replace(table, title=title))


def cells_table(name: str, every: Sequence[Findings]) -> Table:
    """Every cell that is done, a row each. A variable that its method ignores is empty."""
    results = [(one, result) for one in every for result in one.results]
    variables = [key for key in AXES if any(key in result.values for _, result in results)]
    measures = [key for key in MEASURES if any(key in result.measures for _, result in results)]
    columns = [
        Column("grid", gettext("Grid")),
        *(Column(key, gettext(AXES[key])) for key in variables),
        *(Column(key, gettext(MEASURES[key]), 4) for key in measures),
        Column("signature", gettext("Signature")),
    ]
    rows: list[list[Cell]] = [
        [
            one.name,
            *(result.values.get(key, "") for key in variables),
            *map(result.measures.get, measures),
            one.signature,
        ]
        for one, result in results
    ]
    return Table(name, columns, rows)
