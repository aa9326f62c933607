"""A study's figures as plain data: the kappa table and, on request, all other statistics."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
from django.utils.translation import gettext

from annotation.accounts.models import User
from annotation.adjudication.links import linked_suggestions
from annotation.judging.panels import StudyPanel, counted_answers, load_panel
from annotation.reports.filters import Filters
from annotation.runs.results import choices_of
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.evaluation.accuracy import Accuracy, accuracy, has_choice
from lexmap.evaluation.agreement import (
    JUDGES_ONLY,
    MIN_JUDGES,
    SELECTS_NOTHING,
    Agreement,
    Cell,
    average,
)
from lexmap.evaluation.findings import Summary
from lexmap.evaluation.intervals import Estimate
from lexmap.progress import Progress, silent

_NO_ACCURACY = Accuracy(np.nan, np.nan, np.nan, np.nan)


@dataclass(frozen=True)
class System:
    """A column of the kappa table."""

    key: str  # in URLs: judges, nothing, or a run's primary key
    name: str
    cells: list[Cell]
    accuracy: Accuracy = _NO_ACCURACY  # against the majority
    signature: str = ""  # a run's

    @property
    def label(self) -> str:
        return self.name if self.signature else gettext(self.name)

    @property
    def average(self) -> float:
        return average(self.cells)


@dataclass(frozen=True)
class Report:
    systems: list[System]  # the judges alone, selecting nothing, then the runs
    judges: list[str]
    synsets: int  # that somebody judged
    choices: int  # synsets with a majority link and more than one suggestion
    assisted: int  # judgements that were left out
    signature: str
    filters: str
    summary: Summary | None = None

    def kappas(self, system: int, cell: Cell) -> tuple[Estimate, Estimate]:
        """A cell's mean and pooled kappa, with their intervals if those are known."""
        at = 2 * MIN_JUDGES.index(cell.min_judges)
        known = self.summary.kappas[system][at : at + 2] if self.summary else [Estimate(0)] * 2
        return known[0]._replace(value=cell.kappa), known[1]._replace(value=cell.pooled_kappa)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        data["systems"] = [
            replace(
                System(**one),
                cells=[Cell(**cell) for cell in one["cells"]],
                accuracy=Accuracy(**one["accuracy"]),
            )
            for one in data["systems"]
        ]
        data["summary"] = data["summary"] and Summary.from_plain(data["summary"])
        return cls(**data)


def filtered_panel(study: Study, filters: Filters) -> StudyPanel:
    """An audit's synsets were chosen by a system, so they leave with the assisted answers."""
    answers = filters.answers(study)
    if filters.assisted or not study.audits.exists():
        return load_panel(study, answers, with_assisted=filters.assisted)
    judged = load_panel(study, answers.filter(item__is_audited=False), with_assisted=False)
    return replace(judged, left_out=judged.left_out + answers.filter(item__is_audited=True).count())


def make_report(
    study: Study, filters: Filters, *, resamples: int | None = None, progress: Progress = silent
) -> Report:
    """Just the kappa table; with `resamples`, every statistic, and intervals unless it is 0."""
    judged, runs = filtered_panel(study, filters), list(study.runs.all())
    panel, agreement = judged.panel, Agreement(judged.panel)
    systems = [System("judges", JUDGES_ONLY, agreement.column().cells)]
    outputs = [choices_of(run, judged) for run in (None, *runs)]
    for run, choices in zip((None, *runs), outputs, strict=True):
        names = (str(run.pk), run.name) if run else ("nothing", SELECTS_NOTHING)
        cells, measured = (
            agreement.column(choices.selected).cells,
            accuracy(panel, panel.majority, choices),
        )
        systems.append(System(*names, cells, measured, run.signature if run else ""))

    summary, parts = None, [study.signature, judged.signature, *filters.signature]
    if resamples is not None and panel.judges.any():
        from lexmap.evaluation.summary import summarise  # scipy and statsmodels

        # Filters choose the synsets. The links are the study's, whoever's answers are shown.
        whole = load_panel(study, counted_answers(study))
        links = np.isin(judged.keys, whole.keys[linked_suggestions(study, whole)])
        summary = summarise(panel, links, outputs, resamples, 0, progress)
        parts += [f"links:{study.link_rule}", f"resamples:{resamples}", "seed:0"]
    users = User.objects.in_bulk(judged.judges.tolist())
    return Report(
        systems,
        judges=[users[pk].username for pk in judged.judges.tolist()],
        synsets=int(np.count_nonzero(panel.judges)),
        choices=int(has_choice(panel, panel.majority).sum()),
        assisted=judged.left_out,
        signature="|".join([*parts, f"lexmap:{__version__}"]),
        filters=", ".join(filters.signature),
        summary=summary,
    )
