from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.judging.answers import Answer
from annotation.judging.models import NoneReason, Relation

_LONGEST_SECONDS = 3600


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if not all(text.isascii() and text.isdigit() and len(text) < 19 for text in value or ()):
            raise forms.ValidationError(_("An id is not a number."))
        return [int(text) for text in value or ()]


class PageForm(forms.Form):
    """What the judge's page sends with every request."""

    have = IdsField(required=False)  # the items that it already holds
    more = forms.BooleanField(required=False)  # whether it wants one more


class AnswerForm(PageForm):
    token = forms.UUIDField()
    sense = IdsField(required=False)
    none = forms.ChoiceField(choices=[("none", ""), *NoneReason.choices], required=False)
    seconds = forms.FloatField(required=False, min_value=0)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("sense")) == bool(self.cleaned_data.get("none")):
            raise forms.ValidationError(_("Tick at least one sense, or say that none fits."))

    def answer(self) -> Answer:
        data = self.cleaned_data
        return Answer(
            token=data["token"],
            ticks=dict.fromkeys(data["sense"], Relation.EXACT),
            none_reason=data["none"] if data["none"] in NoneReason.values else "",
            seconds=data["seconds"] and min(data["seconds"], _LONGEST_SECONDS),
        )


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table with the columns judge, synset and sense: one row a tick, "
            "or an empty sense where none fits."
        ),
    )
