import json
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.judging.answers import Answer, Seen
from annotation.judging.models import NoneReason, Relation
from lexmap.formats.judgements import Proposal

_LONGEST_SECONDS = 3600


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if not all(text.isascii() and text.isdigit() and len(text) < 19 for text in value or ()):
            raise forms.ValidationError(_("An id is not a number."))
        return [int(text) for text in value or ()]


class ProposalsField(forms.Field):
    """Each value is a JSON pair of a word and its definition."""

    widget = forms.MultipleHiddenInput
    _word = forms.CharField(max_length=200)
    _definition = forms.CharField(max_length=1000, required=False)

    def to_python(self, value: Any) -> list[Proposal]:
        try:
            pairs = [[" ".join(text.split()) for text in json.loads(one)] for one in value or ()]
            json.dumps(pairs, ensure_ascii=False).encode()  # refuses half surrogates
            return [Proposal(self._word.clean(w), self._definition.clean(d)) for w, d in pairs]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise forms.ValidationError(_("A proposed word cannot be read.")) from None


class TicksForm(forms.Form):
    """Ticked senses. A sense's relation, if it is not exact, is in the field relation-ID."""

    sense = IdsField(required=False)

    def clean_sense(self) -> dict[int, str]:
        ticks = {id: self.data.get(f"relation-{id}", "exact") for id in self.cleaned_data["sense"]}
        if not set(ticks.values()) <= set(Relation.values):
            raise forms.ValidationError(_("A relation is not known."))
        return ticks


class PageForm(forms.Form):
    """What the judge's page sends with every request."""

    have = IdsField(required=False)  # the items that it shows, or has answers for
    ahead = IdsField(required=False)  # those that it holds for later, in order
    more = forms.BooleanField(required=False)  # whether it wants one more
    read = forms.IntegerField(required=False)  # the version of the guidelines that it holds


class AnswerForm(PageForm, TicksForm):
    token = forms.UUIDField()
    undo = forms.UUIDField(required=False)  # the token of the answer to take back
    known = forms.CharField(required=False)  # see `Seen.versions`; separated by spaces
    age = forms.FloatField(required=False, min_value=0, max_value=1e9)  # seconds since it was made
    unseen = IdsField(required=False)  # suggestions that stayed folded away
    proposal = ProposalsField(required=False)
    none = forms.ChoiceField(choices=[("none", ""), *NoneReason.choices], required=False)
    skip = forms.BooleanField(required=False)
    flagged = forms.BooleanField(required=False)
    comment = forms.CharField(required=False, max_length=5000)
    seconds = forms.FloatField(required=False, min_value=0)
    guideline = forms.IntegerField(required=False, min_value=0)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or data["skip"] or data["undo"]:
            return
        matched = data["proposal"] or Relation.EXACT in data["sense"].values()
        if (data["none"] and matched) or not (data["none"] or data["sense"] or data["proposal"]):
            raise forms.ValidationError(_("Tick at least one sense, or say that none fits."))

    def seen(self) -> Seen | None:
        """Return what the page knew of. An age, unlike a time, needs no true clock."""
        known, age = self.cleaned_data["known"].split(), self.cleaned_data["age"]
        if age is None:
            return Seen(known) if known else None
        return Seen(known, timezone.now() - timedelta(seconds=age))

    def answer(self) -> Answer:
        data = self.cleaned_data
        return Answer(
            token=data["token"],
            ticks=data["sense"],
            unseen=set(data["unseen"]) - set(data["sense"]),
            proposals=data["proposal"],
            none_reason=data["none"] if data["none"] in NoneReason.values else "",
            skipped=data["skip"],
            flagged=data["flagged"],
            comment=data["comment"],
            seconds=data["seconds"] and min(data["seconds"], _LONGEST_SECONDS),
            guideline_version=data["guideline"] or 0,
            seen=self.seen(),
        )


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A table with the columns judge, synset and sense: one row a tick, "
            "or an empty sense where none fits."
        ),
    )
    replace = forms.BooleanField(
        label=_("Also replace answers that were given in the browser"), required=False
    )
