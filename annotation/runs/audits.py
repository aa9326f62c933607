"""Accepting a ranker's surest links, once a blind audit has shown them to be precise enough."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet

from annotation.accounts.models import User
from annotation.adjudication.links import linked_suggestions, standing_decisions
from annotation.adjudication.models import Audit
from annotation.common.rows import change
from annotation.common.stale import require_unchanged
from annotation.judging.panels import counted_answers, load_panel
from annotation.runs.assisting import order_items
from annotation.runs.models import Run
from annotation.runs.results import Results
from annotation.studies.models import Item, Purpose, Study
from lexmap.arrays import Floats, Ints, paired, unpaired
from lexmap.errors import InputError
from lexmap.evaluation.intervals import Estimate, proportion


@dataclass(frozen=True)
class Finding:
    size: int
    judged: int
    right: int
    waiting: int  # sampled links whose synsets still lack an answer
    wanted: float

    @property
    def precision(self) -> Estimate | None:
        return proportion(self.right, self.judged) if self.judged else None

    @property
    def passes(self) -> bool:
        """A link that is not judged yet counts as wrong, so stopping early gains nothing."""
        return proportion(self.right, self.size).low >= self.wanted

    @property
    def can_pass(self) -> bool:
        """Whether it would pass if every link that still waits were right."""
        return proportion(self.right + self.waiting, self.size).low >= self.wanted


def surest_links(run: Run, precisions: Sequence[float]) -> tuple[Ints, Floats, list[int]]:
    """The open suggestions' keys and probabilities, best first, and how many each precision takes.

    It aims halfway between the precision and 1, since an audit must prove it, not just meet it.
    """
    results = Results.of(run)
    # Only synsets that nobody holds, has answered or has decided. One that a judge's page once held
    # in ranked order could not be judged blind, and so would count as wrong.
    fresh = run.study.items.filter(purpose=Purpose.REAL, revision=0, taken=0)
    fresh = fresh.exclude(pk__in=run.study.assignments.filter(assisted=True).values("item"))
    unjudged = np.flatnonzero(
        np.isin(unpaired(results.keys)[0], list(fresh.values_list("pk", flat=True)))
    )
    surest = unjudged[np.argsort(-results.scores[0, unjudged], kind="stable")]
    chances = results.scores[0, surest]
    means = np.cumsum(chances) / np.arange(1, len(chances) + 1)
    return (
        results.keys[surest],
        chances,
        [int((means >= (1 + one) / 2).sum()) for one in precisions],
    )


def start_audit(run: Run, precision: float, size: int, author: User) -> Audit:
    """Draw a sample of the run's surest links, and serve its synsets to the judges first."""
    study = run.study
    _require_none_under_way(study)
    if proportion(size, size).low < precision:
        raise InputError("Even a flawless sample of {size} cannot show that precision.", size=size)
    keys, chances, [count] = surest_links(run, [precision])
    if count <= size:
        raise InputError(
            "The ranker is that sure of only {count:,} unjudged links, so judging them is quicker "
            "than an audit. Ask for a lower precision, or judge more first.",
            count=count,
        )
    keys = keys[:count]
    candidates = list(
        zip(
            *(ids.tolist() for ids in unpaired(keys)),
            chances[:count].tolist(),
            strict=True,
        )
    )
    sample = [
        candidates[at][:2] for at in np.random.default_rng().choice(count, size, replace=False)
    ]
    with transaction.atomic():
        _require_none_under_way(study)  # again, now that no other can start
        audit = study.audits.create(
            author=author,
            signature=run.signature,
            precision=precision,
            threshold=float(chances[count - 1]),
            candidates=candidates,
            sample=sample,
        )
        sampled_items(audit).update(is_audited=True)
    order_items(study)
    return audit


def sampled_items(audit: Audit) -> QuerySet[Item]:
    return Item.objects.filter(pk__in={item for item, _ in audit.sample})


def waiting_items(audit: Audit) -> QuerySet[Item]:
    """Return the sample's synsets that have neither all their answers nor a decision."""
    return sampled_items(audit).filter(answered__lt=F("wanted"), case__decision=None)


def audits_under_way(study: Study) -> list[Audit]:
    """Return the audits that wait for judges, and have been neither accepted nor cancelled."""
    undecided = study.audits.filter(is_accepted=False, is_cancelled=False).defer("candidates")
    return [audit for audit in undecided if waiting_items(audit).exists()]


def _require_none_under_way(study: Study) -> None:
    if audits_under_way(study):
        raise InputError("An audit is still being judged. Wait for it, or cancel it first.")


def finding_of(audit: Audit) -> Finding:
    """By the study's rule once all judges have answered blind, or by an adjudicator's decision."""
    study, items = audit.study, {item for item, _ in audit.sample}
    judged = load_panel(study, counted_answers(study).filter(item__in=items), with_assisted=False)
    complete = set(
        study.items.filter(pk__in=items, answered__gte=F("wanted")).values_list("pk", flat=True)
    )
    settled = {
        *complete.intersection(judged.items[judged.panel.judges > 0].tolist()),
        *standing_decisions(study).values_list("item", flat=True),
    }
    right = np.isin(
        [paired(item, sense) for item, sense in audit.sample if item in settled],
        judged.keys[linked_suggestions(study, judged)],
    )
    open_items = set(waiting_items(audit).values_list("pk", flat=True))
    waiting = sum(item in open_items for item, _ in audit.sample)
    return Finding(len(audit.sample), len(right), int(right.sum()), waiting, audit.precision)


def standing_of(audit: Audit) -> tuple[bool, list[int]]:
    """Return what an audit's buttons depend on: whether it is cancelled, and which is accepted."""
    audits = Audit.objects.filter(study=audit.study_id)
    accepted = list(audits.filter(is_accepted=True).values_list("pk", flat=True))
    return audits.filter(pk=audit.pk, is_cancelled=True).exists(), accepted


def accept(audit: Audit, posted: Mapping[str, Any] = {}) -> None:
    """Make its links count, in the place of those of any earlier audit.

    Here and below, `posted` is the form, which is refused if `standing_of` has changed since.
    """
    if not finding_of(audit).passes:
        raise InputError("The audit has not shown that precision.")
    with transaction.atomic():
        require_unchanged(posted, standing_of(audit))
        for other in audit.study.audits.filter(is_accepted=True).exclude(pk=audit.pk):
            change(other, is_accepted=False)
        change(audit, is_accepted=True)
    order_items(audit.study)


def withdraw(audit: Audit, posted: Mapping[str, Any] = {}) -> None:
    """Take an accepted audit's links back."""
    with transaction.atomic():
        require_unchanged(posted, standing_of(audit))
        change(audit, is_accepted=False)
    order_items(audit.study)


def cancel(audit: Audit, posted: Mapping[str, Any] = {}) -> None:
    """Put the sample's synsets back among the others, except those that a judge has begun.

    Those stay marked, since the ranker chose them and so their answers must not score it.
    """
    study = audit.study
    with transaction.atomic():
        require_unchanged(posted, standing_of(audit))
        if audit not in audits_under_way(study):
            raise InputError("This audit is no longer being judged, so there is nothing to cancel.")
        change(audit, is_cancelled=True)
        others = study.audits.filter(is_cancelled=False).values_list("sample", flat=True)
        still_needed = {item for sample in others for item, _ in sample}
        unbegun = sampled_items(audit).filter(taken=0).values_list("pk", flat=True)
        Item.objects.filter(pk__in=set(unbegun) - still_needed).update(is_audited=False)
    order_items(study)
