"""Starting, cancelling and recovering jobs."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.common.messages import message
from annotation.jobs.inputs import stored_names
from annotation.jobs.leftovers import clear_leftovers
from annotation.jobs.models import ACTIVE, Job, State, Worker
from annotation.jobs.signals import swept

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
STALE_AFTER = timedelta(seconds=45)
RING_AGAIN_AFTER = timedelta(seconds=5)


def plan(function: Callable[..., None], title: str, subject: str, /, **arguments: Any) -> Job:
    """An unsaved job. A page passes it to `enqueue`, and a command runs it in the foreground."""
    return Job(
        function=f"{function.__module__}.{function.__name__}",
        arguments=arguments,
        uploads=stored_names(arguments),
        title=title,
        subject=subject[:300],
    )


def enqueue(job: Job, owner: User | None, origin: str = "") -> Job:
    job.owner, job.origin = owner, origin
    job.save()
    transaction.on_commit(partial(ring, job.pk))
    return job


def ring(job_id: int) -> None:
    from lexmap.site.celery import RUN_JOB, app  # commands that need no broker start quicker

    try:
        app.send_task(RUN_JOB, [job_id], retry=False)
    except Exception:  # the row is safe, and the sweeper will ring again
        logger.exception("Job %s could not be published", job_id)


def cancel(job: Job) -> None:
    active = Job.objects.filter(pk=job.pk, state__in=ACTIVE)
    active.update(state=State.CANCELLED, ended=timezone.now())


def recover(abandoned: QuerySet[Job]) -> None:
    """Queue running jobs again, unless they have had their attempts."""
    for job in abandoned.filter(state=State.RUNNING):
        unchanged = abandoned.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)
        if job.foreground or job.attempt >= MAX_ATTEMPTS:
            cause = message("Its process was stopped, perhaps for lack of memory.")
            unchanged.update(state=State.FAILED, outcome=[cause], ended=timezone.now())
        elif unchanged.update(state=State.QUEUED, step="", share=0, heartbeat=timezone.now()):
            ring(job.pk)


def worker_gone(name: str) -> None:
    Worker.objects.filter(name=name).delete()
    recover(Job.objects.filter(worker=name))


def sweep() -> None:
    """Mend what a lost message or a dead worker left. Run by idle workers, any number at once."""
    now = timezone.now()
    recover(Job.objects.filter(heartbeat__lt=now - STALE_AFTER))
    waiting = Job.objects.filter(
        state=State.QUEUED, foreground=False, heartbeat__lt=now - RING_AGAIN_AFTER
    )
    # One at a time, because this worker can take only one.
    if (job := waiting.last()) and waiting.filter(pk=job.pk).update(heartbeat=now):
        ring(job.pk)
    clear_leftovers()
    swept.send(None)
