"""A study's figures as plain data: the kappa table and, on request, all other statistics."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext

from annotation.accounts.models import User
from annotation.adjudication.links import linked_suggestions, standing_decisions
from annotation.judging.models import Judgement
from annotation.judging.panels import StudyPanel, load_panel
from annotation.reports.filters import Filters
from annotation.runs.results import choices_of
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.arrays import Bools, fingerprint, paired, unpaired
from lexmap.evaluation.accuracy import Accuracy, Choices, accuracy, has_choice
from lexmap.evaluation.agreement import (
    JUDGES_ONLY,
    MIN_JUDGES,
    SELECTS_NOTHING,
    Agreement,
    Cell,
    average,
)
from lexmap.evaluation.consensus import accepted, support
from lexmap.evaluation.findings import Summary
from lexmap.evaluation.intervals import Estimate
from lexmap.evaluation.panel import Panel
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
    draws: int = 1  # whose mean its figures are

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


def scored_links(study: Study, judged: StudyPanel, *, assisted: bool) -> Bools:
    """Return which of the panel's suggestions are the links that runs are scored against.

    They come from every judge's answers, whichever judges and dates the panel was filtered by.
    Unless `assisted`, they owe nothing to a system: its ranking steered the assisted answers, and
    those in turn steered any decision that an adjudicator made on seeing them.
    """
    whole = filtered_panel(study, Filters(assisted=assisted))
    links = linked_suggestions(study, whole)
    if not assisted:
        seen = Judgement.objects.filter(
            item=OuterRef("item"), assisted=True, skipped=False, created__lte=OuterRef("created")
        )
        steered = standing_decisions(study).filter(Exists(seen)).values_list("item", flat=True)
        if steered:
            by_rule = accepted(support(whole.panel, study.link_rule), study.link_rule)
            links = np.where(np.isin(unpaired(whole.keys)[0], list(steered)), by_rule, links)
    is_judged = judged.panel.judges[judged.panel.suggestions.synsets] > 0
    return np.isin(judged.keys, whole.keys[links]) & is_judged


def make_report(
    study: Study, filters: Filters, *, resamples: int | None = None, progress: Progress = silent
) -> Report:
    """Just the kappa table; with `resamples`, every statistic, and intervals unless it is 0."""
    judged, runs = filtered_panel(study, filters), list(study.runs.all())
    panel, agreement = judged.panel, Agreement(judged.panel)
    systems = [System("judges", JUDGES_ONLY, agreement.column().cells)]
    outputs = [choices_of(run, judged) for run in (None, *runs)]
    for run, choices in zip((None, *runs), outputs, strict=True):
        systems.append(
            System(
                key=str(run.pk) if run else "nothing",
                name=run.name if run else SELECTS_NOTHING,
                cells=agreement.column(choices.selected).cells,
                accuracy=accuracy(panel, panel.majority, choices),
                signature=run.signature if run else "",
                draws=len(choices.selected),
            )
        )
    users = User.objects.in_bulk(judged.judges.tolist())
    names = [users[pk].username for pk in judged.judges.tolist()]

    # The signature holds a digest of every input, so that different figures never share one.
    parts = [study.signature, judged.signature, *filters.signature]
    parts.append(f"runs:{len(runs)}@{_runs_digest(panel, systems, outputs)}")
    summary = None
    if resamples is not None and panel.judges.any():
        from lexmap.evaluation.summary import summarise  # scipy and statsmodels

        links = scored_links(study, judged, assisted=filters.assisted)
        summary = summarise(panel, links, outputs, resamples, 0, progress)
        parts += [
            f"judges:{len(names)}@{_judges_digest(panel, names)}",
            f"links:{study.link_rule}",
            f"linked:{summary.links}@{fingerprint(np.packbits(links))[:8]}",
            f"resamples:{resamples}",
            "seed:0",
        ]
    return Report(
        systems,
        judges=names,
        synsets=int(np.count_nonzero(panel.judges)),
        choices=int(has_choice(panel, panel.majority).sum()),
        assisted=judged.left_out,
        signature="|".join([*parts, f"lexmap:{__version__}"]),
        filters=", ".join(filters.signature),
        summary=summary,
    )


def _runs_digest(panel: Panel, systems: Sequence[System], outputs: Sequence[Choices]) -> str:
    """Return a digest of the systems' names, and of what each chose among the suggestions."""
    choices = (np.packbits(marks) for output in outputs for marks in output)
    return fingerprint(panel.suggestions.sizes, [system.name for system in systems], *choices)[:8]


def _judges_digest(panel: Panel, names: Sequence[str]) -> str:
    """Return a digest of who answered and ticked what, in whatever order it was stored."""
    judges = np.argsort(np.argsort(names))[panel.answer_judges]
    answers = paired(panel.answer_synsets, judges)
    ticks = paired(panel.tick_suggestions, judges[panel.tick_answers])
    return fingerprint(sorted(names), np.sort(answers), np.sort(ticks))[:8]
