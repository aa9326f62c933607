"""Correcting which row of a table is its header, and which column holds what."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.common.languages import language_label
from annotation.resources.contents import Order
from lexmap.formats.reading import Layout

_FIELD_NAMES = {
    "id": _("Id"),
    "word": _("Word"),
    "root": _("Root"),
    "pos": _("Word class"),
    "definition": _("Definition"),
    "examples": _("Examples"),
    "homonym": _("Homonym number"),
    "labels": _("Labels"),
    "xref": _("Cross-reference"),
    "hypernyms": _("Is a (hypernyms)"),
    "ili": "ILI",
    "document": _("Document"),
}


class ColumnForm(forms.Form):
    has_header = forms.BooleanField(label=_("The table has a header"), required=False)

    def __init__(self, layout: Layout, languages: Sequence[str], data: Any = None) -> None:
        """`languages` are those that name a field: Indonesian's code must not be shown as “Id”."""
        self.layout = layout
        self.names = _FIELD_NAMES | {code: language_label(code) for code in languages}
        initial: dict[str, object] = {f"column_{at}": field for field, at in layout.places.items()}
        super().__init__(data, initial=initial | {"has_header": layout.has_header})
        if layout.top:
            row = gettext("Row {number}: {text}")
            self.fields["header_row"] = forms.TypedChoiceField(
                label=_("Header row"),
                choices=[
                    (number, row.format(number=number, text=text)) for number, text in layout.top
                ],
                coerce=int,
                initial=layout.first_row,
                required=False,
                empty_value=None,
            )
        choices = [
            ("", _("Not read")),
            *((one, self.names.get(one, one)) for one in layout.fields),
        ]
        for at in range(len(layout.headings)):
            label = gettext("Column {number}").format(number=at + 1)
            widget = forms.Select({"aria-label": label})
            self.fields[f"column_{at}"] = forms.ChoiceField(
                choices=choices, required=False, widget=widget
            )

    def columns(self) -> list[forms.BoundField]:
        return [self[f"column_{at}"] for at in range(len(self.layout.headings))]

    @property
    def _moves_header(self) -> bool:
        return self.cleaned_data.get("header_row") not in (None, self.layout.first_row)

    @property
    def _finds_columns_anew(self) -> bool:
        """Whether only the header moves. The columns shown were guessed from another row."""
        changed = (column.name in self.changed_data for column in self.columns())
        return self._moves_header and not any(changed)

    def clean(self) -> None:
        if self._finds_columns_anew:
            return
        chosen = [self.cleaned_data.get(column.name) for column in self.columns()]
        for field in self.layout.fields:
            name = self.names.get(field, field)
            if chosen.count(field) > 1:
                self.add_error(None, gettext("Only one column can be “{name}”.").format(name=name))
            elif field in self.layout.required and field not in chosen:
                self.add_error(None, gettext("One column must be “{name}”.").format(name=name))

    def applied_to(self, order: Order) -> Order:
        data = self.cleaned_data
        chosen = {data[column.name]: str(at) for at, column in enumerate(self.columns(), 1)}
        columns = {field: chosen.get(field, "") for field in self.layout.fields}
        has_header = data["has_header"] or self._moves_header
        return replace(
            order,
            columns={} if self._finds_columns_anew else columns,
            has_header=has_header,
            header_row=data.get("header_row") if has_header else None,
        )
