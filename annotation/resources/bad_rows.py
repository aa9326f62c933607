"""The rows that an import left out, kept in a file because there may be very many."""

import uuid
from collections.abc import Sequence

import orjson
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from annotation.common.messages import from_error, localised, to_error
from annotation.common.pages import download
from lexmap.errors import InputError
from lexmap.formats.writers import write_delimited


def store(errors: Sequence[InputError]) -> str:
    """Return the name of a new stored file with these errors, or "" if there are none."""
    if not errors:
        return ""
    content = ContentFile(orjson.dumps([from_error(error) for error in errors]))
    return default_storage.save(f"badrows/{uuid.uuid4()}.json", content)


def load(stored_name: str) -> list[InputError]:
    if not stored_name:
        return []
    with default_storage.open(stored_name) as file:
        return [to_error(stored) for stored in orjson.loads(file.read())]


def cause_of(error: InputError) -> str:
    """Return the error's text without its place, in the reader's language."""
    return localised(InputError(error.template, **error.values))


def as_download(name: str, stored_name: str) -> HttpResponse:
    """Return the rows as CSV: where each is, and what is wrong with it."""
    if not stored_name:
        raise Http404
    response = download(f"{name}-bad-rows", "csv", "text/csv; charset=utf-8")
    response.write("\ufeff")  # the mark tells Excel that it is UTF-8
    rows = ((error.file, error.row, error.word, cause_of(error)) for error in load(stored_name))
    write_delimited(response, [_("File"), _("Row"), _("Word"), _("Problem")], rows, ",")
    return response
