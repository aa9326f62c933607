"""Handing an experiment's parts to the workers, a few at a time so that other jobs get a turn."""

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext_noop

from annotation.experiments.models import Experiment, Part
from annotation.jobs.foreground import progress_bar, run_now
from annotation.jobs.models import ACTIVE, Job, Worker
from annotation.jobs.queue import cancel, enqueue, plan
from annotation.jobs.work import Work, process_name
from lexmap.errors import InputError
from lexmap.spaces.threads import sharing_cores


def start(experiment: Experiment) -> None:
    """Or resume: parts that are done stay done, and those that failed are tried again."""
    with transaction.atomic():
        experiment.parts.filter(is_done=False).exclude(job__state__in=ACTIVE).update(job=None)
        Experiment.objects.filter(pk=experiment.pk).update(is_queued=True)
        advance(experiment.pk)


def stop(experiment: Experiment) -> None:
    with transaction.atomic():
        Experiment.objects.filter(pk=experiment.pk).update(is_queued=False)
        for job in Job.objects.filter(pk__in=experiment.parts.values("job"), state__in=ACTIVE):
            cancel(job)


def delete(experiment: Experiment) -> None:
    with transaction.atomic():
        stop(experiment)
        experiment.refresh_from_db()
        experiment.delete()
    if experiment.judgements:
        default_storage.delete(experiment.judgements)


def advance(experiment_id: int) -> None:
    """Queue parts until each worker has one. All wait for the first."""
    with transaction.atomic():
        queued = Experiment.objects.filter(pk=experiment_id, is_queued=True)
        if not (experiment := queued.select_for_update().first()):
            return
        left = experiment.parts.filter(is_done=False)
        left = left.filter(grid=None) if left.filter(grid=None).exists() else left
        active = left.filter(job__state__in=ACTIVE).count()
        parts = list(left.filter(job=None)[: max(0, max(1, Worker.alive().count()) - active)])
        for part in parts:
            part.job = enqueue(_job(part), experiment.author, experiment.get_absolute_url())
            part.save(update_fields=["job"])
        if not (active or parts):
            queued.update(is_queued=False)


def advance_all() -> None:
    """For a part that failed, and for a worker that has just joined."""
    for pk in Experiment.objects.filter(is_queued=True).values_list("pk", flat=True):
        advance(pk)


def finish_now(experiment: Experiment) -> None:
    """Do what is left in this process, taking over from any worker or command."""
    stop(experiment)
    parts = list(experiment.parts.filter(is_done=False))
    with progress_bar() as show:
        for done, part in enumerate(parts):
            part.job = _job(part)
            part.job.foreground = True
            part.job.save()
            part.save(update_fields=["job"])
            run_now(part.job, lambda step, _, done=done: show(step, done / len(parts)))  # type: ignore[misc]


def _job(part: Part) -> Job:
    job = plan(do_part, gettext_noop("Experiment"), part.experiment.name, part_id=part.pk)
    job.is_minor = True
    return job


def do_part(work: Work, *, part_id: int) -> None:
    from annotation.experiments import computing  # scipy, which the web server does not need here

    if not (part := Part.objects.filter(pk=part_id).select_related("experiment").first()):
        raise InputError("The experiment has been deleted.")
    if part.grid is None:
        computing.prepare(part.experiment, work.report)
    # Workers on one machine would otherwise each take every core, and crawl.
    beside = Worker.alive().filter(name__endswith=process_name().partition("@")[2]).count()
    with sharing_cores(1 if work.job.foreground else beside):
        results = [] if part.grid is None else computing.results_of(part, part.grid, work.report)
    with work.finishing(part.experiment.get_absolute_url()):
        Part.objects.filter(pk=part_id).update(is_done=True, results=results)
        advance(part.experiment_id)
