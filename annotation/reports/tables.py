"""A study's kappa table: the judges alone, with silence as a system, and with each run."""

from dataclasses import asdict, astuple, dataclass, fields

import numpy as np
from django.utils.translation import gettext

from annotation.judging.panels import StudyPanel, counted_answers, load_panel
from annotation.runs.models import Run
from annotation.runs.results import Results
from annotation.runs.running import JUDGES_ONLY, SELECTS_NOTHING
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.evaluation.accuracy import Accuracy, accuracy
from lexmap.evaluation.agreement import Agreement, Cell, Column
from lexmap.formats.writers import Value

_NO_ACCURACY = Accuracy(np.nan, np.nan, np.nan, np.nan)


@dataclass(frozen=True)
class System:
    key: str  # in URLs
    name: str
    column: Column
    accuracy: Accuracy = _NO_ACCURACY
    run: Run | None = None

    @property
    def label(self) -> str:
        return self.name if self.run else gettext(self.name)


@dataclass(frozen=True)
class KappaTable:
    study: Study
    judged: StudyPanel
    systems: list[System]
    assisted: int  # judgements that were left out

    @property
    def signature(self) -> str:
        return f"{self.study.signature}|{self.judged.signature}|lexmap:{__version__}"

    @property
    def rows(self) -> list[tuple[Cell, list[tuple[System, Cell]]]]:
        """For each least number of judges: the judges' own cell, and every system's."""
        across = zip(*(system.column.cells for system in self.systems), strict=True)
        return [(cells[0], list(zip(self.systems, cells, strict=True))) for cells in across]

    def records(self) -> tuple[list[str], list[list[Value]]]:
        """One line a cell, for files. Without any, the runs' accuracy still gets its lines."""
        no_kappa = Cell(2, 0, 0, np.nan, np.nan, np.nan)
        rows = [cells for _, cells in self.rows] or [[(one, no_kappa) for one in self.systems]]
        least, *measures = (field.name for field in fields(Cell))
        header = [least, "system", *measures, "average_kappa", *asdict(_NO_ACCURACY), "signature"]
        lines: list[list[Value]] = [
            [
                cell.min_judges,
                system.name,
                *astuple(cell)[1:],
                system.column.average,
                *astuple(system.accuracy),
                f"{system.run.signature}|{self.judged.signature}" if system.run else self.signature,
            ]
            for cells in rows
            for system, cell in cells
        ]
        return header, lines


def kappa_table(study: Study, runs: list[Run], *, with_assisted: bool = False) -> KappaTable:
    answers = counted_answers(study)
    assisted = 0 if with_assisted else answers.filter(judgement__assisted=True).count()
    judged = load_panel(
        study, answers if with_assisted else answers.filter(judgement__assisted=False)
    )
    panel, agreement = judged.panel, Agreement(judged.panel)
    silence = np.zeros((1, len(judged.keys)), bool)
    nothing_found = 0.0 if panel.majority.any() else np.nan
    systems = [
        System("judges", JUDGES_ONLY, agreement.column()),
        System(
            "nothing",
            SELECTS_NOTHING,
            agreement.column(silence),
            Accuracy(np.nan, nothing_found, nothing_found, np.nan),
        ),
    ]
    for run in runs:
        results = Results.of(run).at(judged.keys)
        measured = accuracy(panel, panel.majority, results.scores, results.selected)
        systems.append(
            System(str(run.pk), run.name, agreement.column(results.selected), measured, run)
        )
    return KappaTable(study, judged, systems, assisted)
