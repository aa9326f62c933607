"""Starting, cancelling and recovering jobs."""

import logging
import socket
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.common.messages import Message, message
from annotation.jobs.inputs import stored_names
from annotation.jobs.leftovers import clear_leftovers
from annotation.jobs.models import ACTIVE, PULSE_SECONDS, Job, State, Worker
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
    transaction.on_commit(partial(ring, job))
    return job


def ring(job: Job) -> None:
    """A quick job goes to whichever is free first: its own lane, or any other worker."""
    from lexmap.site import celery  # commands that need no broker start quicker

    try:
        for queue in [celery.QUICK_JOBS] * job.is_quick + [celery.ALL_JOBS]:
            celery.app.send_task(celery.RUN_JOB, [job.pk], queue=queue, retry=False)
    except Exception as error:  # the row is safe, and the sweeper will ring again
        logger.warning("Job %s waits for the broker: %s", job.pk, error)


def cancel(job: Job) -> None:
    active = Job.objects.filter(pk=job.pk, state__in=ACTIVE)
    active.update(state=State.CANCELLED, ended=timezone.now())


def recover(abandoned: QuerySet[Job], cause: Message | None = None) -> None:
    """Queue running jobs again, unless they have had their attempts."""
    for job in abandoned.filter(state=State.RUNNING):
        unchanged = abandoned.filter(pk=job.pk, state=State.RUNNING, attempt=job.attempt)
        if job.foreground or job.attempt >= MAX_ATTEMPTS:
            cause = cause or message("Its process was stopped, perhaps for lack of memory.")
            unchanged.update(state=State.FAILED, outcome=[cause], ended=timezone.now())
        elif unchanged.update(state=State.QUEUED, step="", share=0, heartbeat=timezone.now()):
            logger.warning("Job %s was cut short on %s, and is queued again", job.pk, job.worker)
            ring(job)


def worker_gone(name: str) -> None:
    Worker.objects.filter(name=name).delete()
    recover(Job.objects.filter(worker=name))


def worker_dismissed(name: str) -> None:
    """A stop on purpose is not the job's fault, so it gets this attempt back."""
    running = Job.objects.filter(worker=name, state=State.RUNNING)
    running.update(state=State.QUEUED, attempt=F("attempt") - 1, step="", share=0)
    worker_gone(name)


def sweep(now: datetime | None = None, *, quick_only: bool = False) -> None:
    """Mend what a lost message or a dead worker left. Run by idle workers, any number at once."""
    now = now or timezone.now()
    silent = Job.objects.filter(state=State.RUNNING, heartbeat__lt=now - STALE_AFTER)
    # No worker can take a command's job over, so one that is only suspended keeps it.
    suspended = [job.pk for job in silent.filter(foreground=True) if _runs_on_this_machine(job)]
    cause = message("Its process ended or stopped answering, or its machine went away.")
    recover(silent.exclude(pk__in=suspended), cause)
    waiting = Job.objects.filter(
        state=State.QUEUED, foreground=False, heartbeat__lt=now - RING_AGAIN_AFTER
    )
    waiting = waiting.filter(is_quick=True) if quick_only else waiting
    # One at a time, because this worker can take only one.
    if (job := waiting.last()) and waiting.filter(pk=job.pk).update(heartbeat=now):
        ring(job)
    Worker.objects.filter(seen__lt=now - timedelta(days=1)).delete()
    clear_leftovers()
    swept.send(None)


def _runs_on_this_machine(job: Job) -> bool:
    import psutil

    pid, _, host = job.worker.partition("@")
    try:
        process = psutil.Process(int(pid)) if host == socket.gethostname() else None
        # A process that started after the job has only been given the same id.
        return bool(
            process
            and process.status() != psutil.STATUS_ZOMBIE
            and process.create_time() <= job.heartbeat.timestamp() + PULSE_SECONDS
        )
    except psutil.Error:
        return False
