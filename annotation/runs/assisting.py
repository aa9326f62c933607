"""Keeping an assisted study fresh: its ranker refitted, and its most useful synsets first."""

import numpy as np
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from annotation.common import array_files, bulk
from annotation.jobs.models import Job, State
from annotation.jobs.queue import enqueue
from annotation.runs.models import Run
from annotation.runs.running import plan_refit
from annotation.studies.models import Item, Study
from lexmap.arrays import positions, unpaired

_OVERHEAD = 5  # reading a synset takes about as long as reading this many senses
REFIT_AFTER = 25  # changed answers, or a fifth of those so far if that is more


def keep_fresh() -> None:
    for study in Study.objects.filter(ready=True).exclude(ordered_by=F("ranking")):
        order_items(study)
    for run in Run.objects.filter(study__ready=True, file=F("study__ranking"), method="ranker"):
        if run.recipe["teacher"] == run.study_id:
            _refit_if_due(run)


def _refit_if_due(run: Run) -> None:
    if run.study.stamp() - run.stamp < max(REFIT_AFTER, run.stamp // 5):
        return
    job, origin = plan_refit(run), reverse("runs", args=[run.study_id])
    with transaction.atomic():
        # One that failed or was cancelled is not started again until somebody refits by hand.
        if (
            not Job.objects.filter(origin=origin, owner=None, created__gt=run.created)
            .exclude(state=State.DONE)
            .exists()
        ):
            enqueue(job, None, origin)


def order_items(study: Study) -> None:
    """Audited synsets, then begun ones, then by the ranker's doubt; automatic links last.

    Without a ranker's probabilities, the study's own order holds.
    """
    rows = study.items.values_list("pk", "turn", "position", "is_audited", "taken")
    items, turns, places, audited, taken = np.array(bulk.raw_rows(rows), np.int64).T
    doubt, begun = np.zeros(len(items)), np.zeros(len(items), bool)
    if study.ranking and "reasons" in (
        ranking := array_files.load(study.ranking, "keys", "scores", "reasons")
    ):
        chances, owners = ranking["scores"][0], positions(items, unpaired(ranking["keys"])[0])
        # For the time that it takes to read, or the longest lists would always come first.
        effort = _OVERHEAD + np.bincount(owners, minlength=len(items))
        doubt += np.bincount(owners, chances * (1 - chances), len(items)) / effort
        begun = taken > 0
    accepted = study.audits.filter(is_accepted=True).values_list("candidates", flat=True)
    automatic = np.isin(items, [link[0] for links in accepted for link in links]) & (taken == 0)
    order = np.lexsort((places, -doubt, ~begun, automatic, -audited))
    moved = np.flatnonzero(turns[order] != np.arange(len(order)))
    bulk.update(Item, "turn", zip(moved.tolist(), items[order[moved]].tolist(), strict=True))
    with transaction.atomic():
        study.members.update(frontier=0)
        Study.objects.filter(pk=study.pk).update(ordered_by=study.ranking)
