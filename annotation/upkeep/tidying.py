"""Deleting stored files that nothing needs."""

from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.jobs.inputs import stored_names
from annotation.jobs.models import Job
from annotation.resources.models import Upload
from annotation.upkeep import contents
from lexmap.site.storage import DRAFTS

# How long a file that no row names is kept. A new one's row may be about to be written.
# Sentence vectors, in a folder below the cache, cost hours and stay.
_KEPT = {
    **dict.fromkeys(
        ["runs", "experiments", "releases", "thesauri", "uploads", "badrows", DRAFTS],
        timedelta(days=1),
    ),
    "cache": timedelta(days=30),
}


def tidy() -> int:
    """Returns how many files went."""
    # Uploads before jobs, which is the way that their files are handed on.
    needed = set(stored_names(list(Upload.objects.values_list("order", flat=True))))
    needed.update(*Job.objects.values_list("uploads", flat=True), contents.named_files(drafts=True))
    count = 0
    for folder, kept in _KEPT.items():
        for name in set(contents.files_in(folder)) - needed:
            with suppress(FileNotFoundError):
                if default_storage.get_modified_time(name) < timezone.now() - kept:
                    default_storage.delete(name)
                    count += 1
    return count
