"""The workers that `lexmap serve` starts, restarts and stops."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import F

from annotation.jobs.models import Job, State
from annotation.jobs.queue import ring, worker_gone
from annotation.jobs.work import beating, process_name
from lexmap.site.celery import reset_broker

logger = logging.getLogger(__name__)


def _start() -> subprocess.Popen[bytes]:
    cores = str(max(2, (os.cpu_count() or 2) // 2))  # or each worker's BLAS takes every core
    return subprocess.Popen(
        # -P: a folder called lexmap in the working directory must not be imported instead.
        [sys.executable, "-P", "-m", "lexmap", "worker", "--parent", str(os.getpid())],
        env={"OMP_NUM_THREADS": cores, **os.environ},
        stdin=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the server, which then stops its workers
    )


@contextmanager
def workers(count: int) -> Iterator[None]:
    reset_broker()
    for job in Job.objects.filter(state=State.QUEUED, foreground=False).order_by("pk"):
        ring(job.pk)
    processes = [_start() for _ in range(count)]
    changing = threading.Lock()

    def replace_the_dead() -> None:
        with changing:
            for at, process in enumerate(processes):
                if process.poll() is not None:
                    logger.warning("A worker ended with code %s; starting another", process.poll())
                    processes[at] = _start()
                    worker_gone(process_name(process.pid))

    try:
        with beating(replace_the_dead):
            yield
    finally:
        with changing:
            while processes:
                process = processes.pop()
                process.kill()  # safe at any point: nothing is published before a job's end
                process.wait()
                name = process_name(process.pid)
                # A stop on purpose is not the job's fault, so it gets this attempt back.
                running = Job.objects.filter(worker=name, state=State.RUNNING)
                running.update(state=State.QUEUED, attempt=F("attempt") - 1, step="", share=0)
                worker_gone(name)
