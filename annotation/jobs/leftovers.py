"""Removing what ended jobs leave behind: their uploads, and drafts that never became ready."""

from django.apps import apps
from django.core.files.storage import default_storage

from annotation.jobs.models import ACTIVE, Draft, Job


def clear_leftovers(job: Job | None = None) -> None:
    """Of one job, or of all."""
    ended = Job.objects.exclude(state__in=ACTIVE).exclude(uploads=[])
    for one in ended.filter(pk=job.pk) if job else ended:
        for name in one.uploads:
            default_storage.delete(name)
        Job.objects.filter(pk=one.pk).update(uploads=[])
    for model in apps.get_models():
        if issubclass(model, Draft):
            drafts = model._base_manager.filter(ready=False).exclude(job__state__in=ACTIVE)
            for draft in drafts.filter(job=job) if job else drafts:
                draft.discard()
