"""Correcting an upload's name, languages and version on its preview."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from annotation.common.forms import validating
from annotation.resources.contents import Order
from annotation.resources.forms import FORMS
from annotation.resources.importing import require_free_name
from lexmap.formats.translations import language_columns

_LANGUAGES = ("language", "other_language")


class DetailsForm(forms.Form):
    """The upload form's text fields. It is always bound, so that a taken name shows at once."""

    def __init__(self, order: Order, checksum: str, posted: Mapping[str, Any]) -> None:
        self.order, self.checksum = order, checksum
        self.only_reads = posted.get("action") == "read"  # which a taken name need not hold up
        initial = {"name": order.name, "version": order.version}
        initial |= dict(zip(_LANGUAGES, [*order.languages, "", ""], strict=False))
        data = {name: posted.get(name, value) for name, value in initial.items()}
        super().__init__(data, initial=initial, use_required_attribute=False)
        offered = FORMS[order.kind]().fields
        self.fields = {
            name: offered[name] for name in ("name", *_LANGUAGES, "version") if name in offered
        }
        self.fields["name"].widget = forms.TextInput()  # without the upload form's own check

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.only_reads:
            with validating():
                require_free_name(self.order.kind, name, unless_checksum=self.checksum)
        return name

    def clean(self) -> None:
        if not self.errors:
            with validating():
                self.applied_to(self.order)

    @property
    def changes_languages(self) -> bool:
        return not set(_LANGUAGES).isdisjoint(self.changed_data)

    @property
    def changes_reading(self) -> bool:
        return self.changes_languages or "version" in self.changed_data

    def applied_to(self, order: Order) -> Order:
        data, columns = self.cleaned_data, order.columns
        languages = [data[name] for name in _LANGUAGES if data.get(name)]
        if len(languages) == 2:  # a bilingual table's fields are called by their languages
            old, new = language_columns(*order.languages), language_columns(*languages)
            renamed = dict(zip(old, new, strict=True))
            columns = {renamed.get(field, field): text for field, text in columns.items()}
        version = data.get("version", "")
        return replace(
            order, name=data["name"], languages=languages, version=version, columns=columns
        )
