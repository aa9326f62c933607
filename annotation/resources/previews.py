"""An upload waits, with a preview of how it is read, until an admin imports or discards it."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from annotation.accounts.models import User
from annotation.common.messages import from_error
from annotation.jobs.inputs import stored_names
from annotation.jobs.models import ACTIVE, Job
from annotation.jobs.queue import cancel, enqueue, plan
from annotation.jobs.work import Work
from annotation.resources import bad_rows
from annotation.resources.contents import READING, Contents, Order
from annotation.resources.importing import described, run_import
from annotation.resources.models import Upload
from annotation.resources.supplements import fitting_wordnets
from lexmap.errors import InputError, excerpt
from lexmap.formats.columns import guess, looks_like_header
from lexmap.formats.reading import Layout

_KEPT = timedelta(days=1)
_SHOWN = 8


def start_preview(upload: Upload, order: Order, user: User) -> Upload:
    """Also after a correction. It lists the rows that cannot be used, so none is lost unseen."""
    order.skips_bad_rows = True
    with transaction.atomic():
        if upload.job:
            cancel(upload.job)
        upload.order, upload.preview = asdict(order), {}
        upload.bad_rows, upload.import_job = "", None
        upload.save()
        job = plan(make_preview, gettext_noop("Preview"), str(order), upload_id=upload.pk)
        job.is_minor = job.is_quick = True
        upload.job = enqueue(job, user)
        upload.save()
    return upload


def make_preview(work: Work, *, upload_id: int) -> None:
    upload = Upload.objects.get(pk=upload_id)
    work.report(READING)
    contents, preview = Contents(Order(**upload.order)), dict[str, Any]()
    try:
        contents.read()
        fit = fitting_wordnets(contents.marks)[1] if contents.marks else []
        preview = _sample(contents) | {"report": [*fit, *contents.report()]}
        preview["checksum"] = "" if contents.marks else described(contents).checksum
    except InputError as error:
        preview["error"] = from_error(error)
    if layout := contents.reading.layout:
        preview["layout"] = asdict(_for_correction(layout))
    stored = bad_rows.store(contents.reading.bad_rows)
    with work.finishing(upload.get_absolute_url()):
        Upload.objects.filter(pk=upload_id).update(preview=preview, bad_rows=stored)


def _sample(contents: Contents) -> dict[str, Any]:
    """From all through the file, since its start is often the least typical part."""
    step = max(len(contents.entries) // _SHOWN, 1)
    concepts = contents.lexicon.concepts[::step][:_SHOWN]
    pairs = contents.pairs or [passage[1:] for passage in contents.passages]
    return {
        "size": len(contents.entries),
        "languages": contents.languages,
        "version": contents.version,
        "concepts": [asdict(one) | {"relations": {}} for one in concepts],
        "pairs": [[excerpt(text, 400) for text in pair] for pair in pairs[::step][:_SHOWN]],
    }


def _for_correction(layout: Layout) -> Layout:
    layout.places = guess(layout)
    if layout.has_header is None:
        layout.has_header = looks_like_header(layout)
    layout.headings = [excerpt(text) for text in layout.headings[:100]]
    layout.rows = [[excerpt(cell, 120) for cell in row[:100]] for row in layout.rows]
    return layout


def confirm(upload: Upload, order: Order, user: User) -> Job:
    """Start the import. If it fails, “Try again” leads back to the preview."""
    job = plan(import_upload, gettext_noop("Import"), str(order), order=asdict(order))
    job.uploads = []  # they stay the upload's, or a job that fails would delete them
    with transaction.atomic():
        upload.order, upload.created = asdict(order), timezone.now()
        upload.import_job = enqueue(job, user, upload.get_absolute_url())
        upload.save()
    return job


def import_upload(work: Work, *, order: dict[str, Any]) -> None:
    run_import(work, order=order)
    _delete_files(order)


def discard(upload: Upload) -> None:
    if Upload.objects.filter(pk=upload.pk).delete()[0]:
        if upload.job:
            cancel(upload.job)
        _delete_files(upload.order)


def _delete_files(order: dict[str, Any]) -> None:
    for name in stored_names(order):
        default_storage.delete(name)


def discard_abandoned() -> None:
    old = Upload.objects.filter(created__lt=timezone.now() - _KEPT)
    for upload in old.exclude(import_job__state__in=ACTIVE):
        discard(upload)
