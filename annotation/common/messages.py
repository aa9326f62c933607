"""Messages that are stored now, and shown later in the reader's language."""

from string import Formatter
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext

from lexmap.errors import InputError

Message = dict[str, Any]


def message(template: str, /, **values: object) -> Message:
    return {"template": template, "values": values}


def from_error(error: InputError) -> Message:
    place = {"file": error.file, "row": error.row, "word": error.word}
    return message(error.template, **error.values) | place


def to_error(stored: Message) -> InputError:
    error = InputError(stored["template"], **stored["values"])
    return error.at(stored.get("file", ""), stored.get("row", 0), stored.get("word", ""))


def shown(stored: Message) -> str:
    return localised(to_error(stored))


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, dict):  # a message within a message
            return shown(value)
        if "," not in spec:
            return format(value, spec)
        return number_format(format(value, spec.replace(",", "")), force_grouping=True)


def localised(error: InputError) -> str:
    return error.describe(gettext, _LocalNumbers())
