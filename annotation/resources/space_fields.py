"""The form fields that choose a collection and a space."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.resources.models import Resource
from lexmap.mapping.settings import WEIGHTING_NAMES, Settings

SHORT = {"class": "short"}
GRANULARITY_HELP = _(
    "document goes by the ids, line takes each line alone, and up:1 goes one level up the ids, "
    "as from verses to chapters."
)


class CorporaField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self, label: object = _("Corpora"), help_text: object = "") -> None:
        widget = forms.CheckboxSelectMultiple({"class": "inline"})
        options = {"label": label, "help_text": help_text, "required": False, "widget": widget}
        super().__init__(Resource.objects.none(), **options)


def sample_field() -> forms.ChoiceField:
    choices = [("random", _("At random")), ("first", _("The first ones"))]
    widget = forms.Select(SHORT)
    return forms.ChoiceField(label=_("Sample"), required=False, choices=choices, widget=widget)


def lines_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Lines a document"),
        required=False,
        min_value=1,
        help_text=_("Cuts the corpora into runs of this many lines. Empty: go by their ids."),
    )


class SpaceForm(forms.Form):
    rank = forms.CharField(
        label=_("Rank"),
        required=False,
        widget=forms.TextInput(SHORT),
        help_text=_(
            "A number, or a percentage of the documents. Empty: 300, or less for a small corpus."
        ),
    )
    weighting = forms.ChoiceField(
        label=_("Weighting"),
        required=False,
        initial=Settings.weighting,
        choices=[(name, name) for name in WEIGHTING_NAMES],
    )
    stopwords = forms.BooleanField(label=_("Keep stopwords"), required=False)
    corpora = CorporaField()
    size = forms.IntegerField(
        label=_("Collection size"),
        required=False,
        min_value=2,
        help_text=_("Documents taken from the corpora. Empty: all."),
    )
    sample = sample_field()
    lines = lines_field()
    granularity = forms.CharField(
        label=_("Granularity"),
        required=False,
        widget=forms.TextInput({**SHORT, "placeholder": "document"}),
        help_text=GRANULARITY_HELP,
    )
    seed = forms.IntegerField(label=_("Seed"), required=False, initial=Settings.seed, min_value=0)

    def given(self, names: Iterable[str]) -> Settings:
        """From those of these fields that are filled in."""
        data = self.cleaned_data
        return Settings(**{name: data[name] for name in names if data[name] not in ("", None)})
