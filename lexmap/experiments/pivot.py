"""A grid's results as a table: one variable down, another across, and the mean over the rest."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from statistics import fmean

from lexmap.errors import require_one_of, translatable
from lexmap.evaluation.agreement import JUDGES_ONLY, SELECTS_NOTHING
from lexmap.experiments.grid import Grid
from lexmap.experiments.results import COUNTS, MEASURES, Result
from lexmap.experiments.variables import VARIABLES
from lexmap.formats.results import Cell, Column, Table

Translate = Callable[[str], str]

AXES = {name: variable.label for name, variable in VARIABLES.items()} | {
    "system": translatable("Method and rank"),
    "judges": translatable("Judges"),
}
REFERENCES = JUDGES_ONLY, SELECTS_NOTHING
_WORDS = {  # values that are words of the interface, and not names
    *REFERENCES,
    *(translatable("kept"), translatable("removed"), translatable("all")),
    *(translatable("frequent"), translatable("list"), translatable("yes"), translatable("no")),
}


@dataclass(frozen=True)
class View:
    rows: str
    columns: str = "method"  # empty for none
    measures: Sequence[str] = ()  # empty for the task's usual ones
    only: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a variable's values
    title: str = ""


def value_label(value: str, translate: Translate) -> str:
    return translate(value) if value in _WORDS else value


def measures_of(grid: Grid) -> list[str]:
    judged = {"kappa", "pooled_kappa", "f1", "first_choice", "undefined"}
    others = {"found", "documents", "source_terms", "target_terms"}
    return [name for name in MEASURES if name not in (others if grid.task == "study" else judged)]


def axes_of(grid: Grid, results: Sequence[Result]) -> dict[str, list[str]]:
    """What the results can be pivoted by, each with its values in order."""
    axes = {name: list(values) for name, values in grid.values.items()}
    if "lsa" in axes["method"]:
        axes["system"] = [
            system
            for method in axes["method"]
            for system in (
                [f"lsa {rank}" for rank in axes["rank"]] if method == "lsa" else [method]
            )
        ]
    if grid.task == "study":
        axes["judges"] = sorted({one.values["judges"] for one in results}) or [
            f"≥ {n}" for n in range(1, 6)
        ]
    return axes


@dataclass(frozen=True)
class Pivot:
    """A method that ignores a variable has the same figure for each of its values."""

    grid: Grid
    results: Sequence[Result]
    view: View

    @cached_property
    def axes(self) -> dict[str, list[str]]:
        """With only the values that the view keeps."""
        every, view = axes_of(self.grid, self.results), self.view
        for name in (view.rows, view.columns or view.rows, *view.only):
            require_one_of(name, every)
        kept = {
            name: [value for value in values if value in view.only.get(name, values)]
            for name, values in every.items()
        }
        systems = kept.get("system", [])
        systems[:] = [one for one in systems if one.partition(" ")[0] in kept["method"]]
        systems[:] = [one for one in systems if one.partition(" ")[2] in ("", *kept["rank"])]
        return kept

    @cached_property
    def measures(self) -> Sequence[str]:
        known, usual = measures_of(self.grid), ["precision", "recall"]
        if self.grid.task == "study":
            usual = ["kappa", "pooled_kappa", "f1"]
        for name in self.view.measures:
            require_one_of(name, known)
        return self.view.measures or usual

    @property
    def rows(self) -> list[str]:
        return self.axes[self.view.rows]

    @property
    def columns(self) -> list[str]:
        """Kappa flatters silence, so a study's table always shows what selecting nothing gets."""
        own = self.axes[self.view.columns] if self.view.columns else [""]
        return [*REFERENCES, *own] if self.grid.task == "study" else own

    def matching(self, row: str, column: str) -> list[Result]:
        if column in REFERENCES:
            own = [one for one in self.results if one.values["method"] == column]
            wanted = [row] if self.view.rows == "judges" else self.axes["judges"]
            return [one for one in own if one.values["judges"] in wanted]
        return [
            one for key in product((row, None), (column, None)) for one in self._placed.get(key, ())
        ]

    @cached_property
    def _placed(self) -> dict[tuple[str | None, str | None], list[Result]]:
        placed = defaultdict(list)
        for result, values in self._kept:
            placed[values.get(self.view.rows), values.get(self.view.columns)].append(result)
        return placed

    def mean(self, row: str, column: str, measure: str) -> float | None:
        """Each method counts once, however many cells it has."""
        by_method = defaultdict(list)
        for result in self.matching(row, column):
            if measure in result.measures:
                by_method[result.values["method"]].append(result.measures[measure])
        return fmean(map(fmean, by_method.values())) if by_method else None

    @cached_property
    def _kept(self) -> list[tuple[Result, dict[str, str]]]:
        kept = []
        for result in self.results:
            system = " ".join(filter(None, map(result.values.get, ("method", "rank"))))
            values = {**result.values, "system": system}
            if all(value in self.axes.get(name, [value]) for name, value in values.items()):
                kept.append((result, values))
        return kept

    def table(self, translate: Translate = str) -> Table:
        view = self.view
        places = [
            (column, measure)
            for column in self.columns
            for measure in self.measures
            if column not in REFERENCES or "kappa" in measure
        ]
        columns = [
            Column(
                "_".join(filter(None, (column.replace(" ", "_"), measure))),
                translate(MEASURES[measure]),
                0 if measure in COUNTS else 4,
                value_label(column, translate),
            )
            for column, measure in places
        ]
        means = [[self.mean(row, *place) for place in places] for row in self.rows]
        labels = [value_label(row, translate) for row in self.rows]
        if view.rows == "judges" and len(means) > 1:
            defined = (
                [one for one in cells if one is not None] for cells in zip(*means, strict=True)
            )
            means.append([fmean(cells) if cells else None for cells in defined])
            labels.append(translate(translatable("Average")))
        rows: list[list[Cell]] = [
            [label, *(_cell(mean, place[1]) for mean, place in zip(row, places, strict=True))]
            for label, row in zip(labels, means, strict=True)
        ]
        first = Column(view.rows, translate(AXES[view.rows]))
        return Table(self.title(translate), [first, *columns], rows, self.note(translate))

    def examples(self, source: str, translate: Translate = str) -> Table:
        """One source's first partners in each column, from the first cell that the view keeps."""
        lists: dict[str, Sequence[tuple[str, bool]]] = {}
        for column in self.columns:
            for result in self.matching(self.rows[0], column):
                if source in result.examples:
                    lists.setdefault(column, result.examples[source])
        depth = max(map(len, lists.values()), default=0)
        cells = [[f"{text} ✓" if right else text for text, right in one] for one in lists.values()]
        rows: list[list[Cell]] = [
            [at + 1, *(one[at] if at < len(one) else "" for one in cells)] for at in range(depth)
        ]
        columns = [Column(one or "partner", value_label(one, translate)) for one in lists]
        title = f"{translate(self.view.title or translatable('An example'))}: {source}"
        note = translate(translatable("✓ marks what the translations bear out."))
        if "random" in lists:
            note += " " + translate(translatable("For random, this is the first of its draws."))
        return Table(title, [Column("place", "#", 0), *columns], rows, note)

    def title(self, translate: Translate) -> str:
        axes = (translate(AXES[name]) for name in (self.view.rows, self.view.columns) if name)
        return translate(self.view.title) if self.view.title else " × ".join(axes)

    def note(self, translate: Translate) -> str:
        """What each figure is a mean over, what is held fixed, and how many sources it rests on."""
        shown = {self.view.rows, self.view.columns}
        shown |= {"method", "rank"} if "system" in shown else set()
        read = {name for _, values in self._kept for name in values} - shown - {"system"}
        listed = {
            name: f"{translate(AXES[name]).lower()} "
            + ", ".join(value_label(value, translate) for value in values)
            for name, values in self.axes.items()
            if name in read
        }
        sentences = [
            translate(template).format(values="; ".join(texts))
            for template, varies in [
                (translatable("Means over: {values}."), True),
                (translatable("Fixed: {values}."), False),
            ]
            if (
                texts := [
                    text for name, text in listed.items() if (len(self.axes[name]) > 1) == varies
                ]
            )
        ]
        return " ".join([*sentences, *self._counts(translate)])

    def _counts(self, translate: Translate) -> list[str]:
        if self.grid.task != "study":
            scored = sorted({int(result.measures["scored"]) for result, _ in self._kept})
            ends = "–".join(map(str, dict.fromkeys(scored[:1] + scored[-1:])))
            return [f"n={ends}."] * bool(scored)
        template = translatable(
            "Judges {judges}: {scored} synsets, of which {undefined} leave the mean kappa."
        )
        return [
            translate(template).format(
                **{
                    "judges": one.values["judges"],
                    "undefined": one.measures["scored"],
                    **one.measures,
                }
            )
            for judges in self.axes["judges"]
            for one in self.results
            if one.values == {"method": JUDGES_ONLY, "judges": judges}
        ]


def _cell(mean: float | None, measure: str) -> Cell:
    return round(mean) if mean is not None and measure in COUNTS else mean
