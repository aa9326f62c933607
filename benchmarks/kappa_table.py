"""The kappa table of a large study, beside statsmodels: python -m benchmarks.kappa_table"""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from benchmarks import big_study
from benchmarks.installation import Installation
from benchmarks.real_data import real_installation
from benchmarks.report import print_table
from lexmap.arrays import Bools
from lexmap.evaluation.agreement import Agreement
from lexmap.evaluation.panel import Panel

T = TypeVar("T")
RULES = "top:1", "top:2", "top:3", "mean", "minmax:50"


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def by_statsmodels(
    panel: Panel, ticks: Bools, systems: list[Bools], *, aggregate: bool
) -> list[float]:
    """The mean kappa of each column. With `aggregate`, statsmodels also counts the votes."""
    kappas: list[list[float]] = [[] for _ in range(1 + len(systems))]
    for start, size in zip(panel.suggestions.starts, panel.suggestions.sizes, strict=True):
        own = ticks[start : start + size]
        if own.all() or not own.any():
            continue
        votes = own.sum(axis=1)
        for column, system in zip(kappas, [None, *systems], strict=True):
            extra = [] if system is None else [system[start : start + size]]
            if aggregate:
                table = aggregate_raters(np.column_stack([own, *extra]).astype(int), 2)[0]
            else:
                yes = votes + sum(extra)
                table = np.column_stack([yes, own.shape[1] + len(extra) - yes])
            column.append(fleiss_kappa(table))
    return [float(np.mean(column)) for column in kappas]


def main(lexmap: Installation) -> None:
    big_study.make_study(lexmap)
    big_study.simulate_judges(lexmap, 1)
    for method in ("lsa", "frequency"):
        for rule in RULES:
            lexmap.run("run", big_study.NAME, "--method", method, "--select", rule)
    lexmap.set_up_django()
    from annotation.judging.panels import counted_answers, load_panel
    from annotation.reports.filters import Filters
    from annotation.reports.report import make_report
    from annotation.runs.results import Results
    from annotation.studies.choosing import study_named

    study = study_named(big_study.NAME)
    report, whole = timed(lambda: make_report(study, Filters()))
    panel = load_panel(study, counted_answers(study)).panel
    systems = [np.zeros(len(panel.suggestions.senses), bool)]
    systems += [Results.of(run).selected[0] for run in study.runs.all()]
    ticks = np.zeros((len(systems[0]), 3), bool)
    ticks[panel.tick_suggestions, panel.answer_judges[panel.tick_answers]] = True

    def by_lexmap() -> list[float]:
        agreement = Agreement(panel)
        return [agreement.column(one).cells[0].kappa for one in [None, *(s[None] for s in systems)]]

    ours, computed = timed(by_lexmap)
    rows: list[tuple[str, float]] = [
        ("lexmap, from arrays", computed),
        ("lexmap, from the database, with precision and recall", whole),
        (
            "`lexmap agreement`, start-up included",
            timed(lambda: lexmap.run("agreement", big_study.NAME))[1],
        ),
    ]
    for name, aggregate in [("fleiss_kappa", False), ("aggregate_raters and fleiss_kappa", True)]:
        theirs, seconds = timed(lambda: by_statsmodels(panel, ticks, systems, aggregate=aggregate))  # noqa: B023
        np.testing.assert_allclose(theirs, ours)
        rows.append((f"A loop over {name}, from arrays", seconds))
    np.testing.assert_allclose([system.cells[0].kappa for system in report.systems], ours)
    rows.append(
        (
            "Every statistic with intervals (a worker's job)",
            timed(lambda: make_report(study, Filters(), resamples=1000))[1],
        )
    )
    print_table(["", "Seconds"], ((name, f"{seconds:.2f}") for name, seconds in rows))


if __name__ == "__main__":
    with real_installation() as installation:
        main(installation)
