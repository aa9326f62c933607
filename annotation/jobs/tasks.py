"""The one Celery task, and a worker's life around it."""

import os
import threading
import warnings
from datetime import timedelta

from celery.exceptions import SecurityWarning
from django.db import close_old_connections
from django.utils import timezone

from annotation.jobs.models import PULSE_SECONDS, Worker
from annotation.jobs.queue import sweep, worker_dismissed, worker_gone
from annotation.jobs.work import beating, process_name, run_job
from lexmap.site.celery import ALL_JOBS, QUICK_JOBS, RUN_JOB, app

_LONG_PAUSE = timedelta(seconds=3 * PULSE_SECONDS)
_busy = threading.Lock()


@app.task(name=RUN_JOB)  # type: ignore[untyped-decorator]
def run(job_id: int) -> None:
    with _busy:
        close_old_connections()
        run_job(job_id)


def work_forever(parent: int | None, *, quick_only: bool) -> None:
    """Take jobs until stopped or, if `parent` is given, until that process is gone."""

    def pulse() -> None:
        if parent and os.getppid() != parent:
            try:
                worker_dismissed(process_name())
            finally:
                os._exit(1)
        if not quick_only:
            Worker.objects.update_or_create(name=process_name(), defaults={"seen": timezone.now()})

    last_look = timezone.now()
    resume_at = last_look

    def sweep_if_idle() -> None:
        nonlocal last_look, resume_at
        now = timezone.now()
        # After the machine's sleep or the database's outage, every job looks dead for a moment.
        if now - last_look > _LONG_PAUSE:
            resume_at = now + _LONG_PAUSE
        if now >= resume_at and not _busy.locked():
            sweep(now, quick_only=quick_only)
        else:
            Worker.objects.exists()  # fails while the database is away, which prolongs the pause
        last_look = now

    # Celery warns root against pickled messages, and this app accepts only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    pulse()
    try:
        with beating(pulse), beating(sweep_if_idle):
            app.Worker(
                hostname=process_name(),
                queues=[QUICK_JOBS if quick_only else ALL_JOBS],
                pool="solo",
                concurrency=1,
                quiet=True,
                without_gossip=True,
                without_heartbeat=True,
                without_mingle=True,
            ).start()
    finally:
        close_old_connections()
        worker_gone(process_name())
