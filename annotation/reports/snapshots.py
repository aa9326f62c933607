"""Getting a report for a page at once, and its intervals from a worker."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from annotation.accounts.models import User
from annotation.jobs.models import ACTIVE, Job
from annotation.jobs.queue import enqueue, plan
from annotation.jobs.work import Work
from annotation.reports.filters import Filters
from annotation.reports.models import Snapshot
from annotation.reports.report import Report, make_report
from annotation.studies.models import Study
from lexmap import __version__
from lexmap.arrays import fingerprint
from lexmap.evaluation.intervals import RESAMPLES

_KEPT = 20  # snapshots of a study


def _state(study: Study) -> str:
    runs = list(study.runs.values_list("file", flat=True))
    audited = study.items.filter(is_audited=True, answered__gt=0).count()
    return fingerprint(study.stamp(), runs, audited, study.signature, study.link_rule, __version__)


def ready_snapshot(study: Study, filters: Filters) -> Snapshot | None:
    alike = study.snapshots.filter(filters=fingerprint(asdict(filters)), state=_state(study))
    return alike.exclude(report="").last()


def snapshot_for(study: Study, filters: Filters, user: User) -> Snapshot:
    """That of the study as it is now. If there is none, its job is queued.

    While one with these filters is under way, no other is: judges change the state all the time.
    """
    if ready := ready_snapshot(study, filters):
        return ready
    state, alike = _state(study), study.snapshots.filter(filters=fingerprint(asdict(filters)))
    with transaction.atomic():
        if pending := alike.filter(job__state__in=ACTIVE).first():
            return pending
        snapshot = study.snapshots.create(filters=fingerprint(asdict(filters)), state=state)
        job = plan(
            take_snapshot,
            gettext_noop("Statistics"),
            study.name,
            study_id=study.pk,
            snapshot_id=snapshot.pk,
            filters=asdict(filters),
        )
        job.is_quick = True
        snapshot.job = enqueue(job, user)
        snapshot.save()
        return snapshot


def take_snapshot(work: Work, *, study_id: int, snapshot_id: int, filters: dict[str, Any]) -> None:
    study = Study.objects.get(pk=study_id)
    work.report(gettext_noop("Reading the study"))
    report = make_report(study, Filters(**filters), resamples=RESAMPLES, progress=work.report)
    with work.finishing(reverse("statistics", args=[study_id])):
        study.snapshots.filter(pk=snapshot_id).update(report=report.to_json())
        ended = study.snapshots.exclude(job__state__in=ACTIVE).order_by("-pk")
        old = list(ended.values_list("pk", "job")[_KEPT:])
        study.snapshots.filter(pk__in=[pk for pk, _ in old]).delete()
        Job.objects.filter(pk__in=[job for _, job in old]).delete()


def stored_report(snapshot: Snapshot | None) -> Report | None:
    return Report.from_json(snapshot.report) if snapshot and snapshot.report else None
