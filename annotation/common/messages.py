"""Messages that are stored now, and shown later in the reader's language."""

from typing import Any

from django.utils.translation import gettext

from lexmap.errors import InputError

Message = dict[str, Any]


def message(template: str, /, **values: object) -> Message:
    return {"template": template, "values": values}


def from_error(error: InputError) -> Message:
    return message(error.template, **error.values) | {"file": error.file, "row": error.row}


def to_error(stored: Message) -> InputError:
    error = InputError(stored["template"], **stored["values"])
    return error.at(stored.get("file", ""), stored.get("row", 0))


def shown(stored: Message) -> str:
    return to_error(stored).describe(gettext)
