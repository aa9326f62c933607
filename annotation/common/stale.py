"""Noticing that a form is stale: what it edits has changed since it was shown.

A form carries a digest of the stored values that it showed, and the server compares that with
the values now stored. A request without a digest, such as one through the API, is not checked.
Check and save inside `atomic_if_posted`, or another change can come between the two.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.translation import gettext as _

from lexmap.errors import InputError, excerpt

VERSION = "shown-version"  # the name of the hidden input


def atomic_if_posted(request: HttpRequest) -> AbstractContextManager[None]:
    """Return a transaction for a POST. A page that only reads must not wait for the write lock."""
    return transaction.atomic() if request.method == "POST" else nullcontext()


def version_input(*values: object) -> str:
    """Return the hidden input that tells `require_unchanged` which values a page showed."""
    return _hidden_input(VERSION, _digest(values))


def require_unchanged(data: Mapping[str, Any], *values: object) -> None:
    """Raise an InputError unless the posted form showed these values, in `{% version … %}`."""
    if VERSION in data and data[VERSION] != _digest(values):
        raise InputError(
            "Someone changed this while you had it open, so nothing was saved. "
            "Check what it says now, and try again."
        )


class StaleCheck(forms.BaseForm):
    """Makes a form invalid if its initial values, which are the stored ones, have changed.

    The form then holds the other person's changes together with the user's own, so that saving
    again loses neither. Where both changed one field, its error gives the other person's value.
    """

    def version_input(self) -> str:
        """Return the hidden input with each field's digest. `{{ form }}` includes it."""
        digests = (_digest(_stored(field)) for field in self)
        return _hidden_input(self.add_prefix(VERSION), " ".join(digests))

    def full_clean(self) -> None:
        digests = self.data.get(self.add_prefix(VERSION), "").split()
        shown = dict(zip(self.fields, digests, strict=False))
        changed = [
            self[name]
            for name, digest in shown.items()
            if _digest(_stored(self[name])) != digest and _stored(self[name]) != _sent(self[name])
        ]
        conflicts = [field for field in changed if _digest(_sent(field)) != shown[field.name]]
        self._show_stored([field for field in changed if field not in conflicts])
        super().full_clean()
        if changed:
            notice = _(
                "Someone changed this while you had it open, so nothing was saved. They changed: "
                "{fields}. Your own changes are still below. Check the form, and save again."
            )
            self.add_error(None, notice.format(fields="; ".join(str(f.label) for f in changed)))
        for field in conflicts:
            notice = _("They made this “{value}”. Saving again replaces it with yours.")
            self.add_error(field.name, notice.format(value=_as_label(field)))

    def _show_stored(self, fields: list[forms.BoundField]) -> None:
        if fields:
            assert isinstance(self.data, MultiValueDict)
            self.data = data = self.data.copy()
            for field in fields:
                data.setlist(field.html_name, _stored(field))


def _stored(field: forms.BoundField) -> list[str]:
    return _as_texts(field.field.prepare_value(field.initial))


def _sent(field: forms.BoundField) -> list[str]:
    return _as_texts(field.data)


def _as_texts(value: object) -> list[str]:
    """Return a value as a browser sends it, so that a stored 3 equals a sent "3"."""
    values = value if isinstance(value, list | tuple | set) else [value]
    texts = (str(part) for part in values if part is not None and part is not False)
    return sorted(filter(None, (text.replace("\r\n", "\n").strip() for text in texts)))


def _as_label(field: forms.BoundField) -> str:
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return excerpt(", ".join(labels.get(text, text) for text in _stored(field) or [""]), 200)


def _digest(value: object) -> str:
    text = json.dumps(value, default=str, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _hidden_input(name: str, value: str) -> str:
    return format_html('<input type="hidden" name="{}" value="{}">', name, value)
