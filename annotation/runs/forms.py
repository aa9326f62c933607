from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.common.choosers import ChooserForm
from annotation.common.forms import NameField, validating
from annotation.jobs.inputs import from_upload
from annotation.jobs.models import Job
from annotation.resources.forms import EncoderField
from annotation.resources.space_fields import SpaceForm
from annotation.runs.outside import plan_run_import
from annotation.runs.recipes import corpora_for, default_corpora
from annotation.runs.running import plan_run
from annotation.studies.models import Study
from lexmap.mapping.methods import METHODS
from lexmap.mapping.settings import Rule, Settings
from lexmap.spaces.encoder import is_installed

_USUAL = Settings()


class RunForm(ChooserForm, SpaceForm):
    chooser = "method"
    field_order = [
        *("method", "encoder", "train", "select", "rank", "weighting", "stopwords", "unit_terms"),
    ]
    method = forms.ChoiceField(label=_("Method"), initial="ranker", widget=forms.RadioSelect)
    encoder = EncoderField(
        help_text=_(
            "It reads each entry once, which takes minutes for a small study "
            "and an hour or more for a whole wordnet."
        )
    )
    train = forms.ChoiceField(label=_("Learn from"), required=False)
    select = forms.CharField(
        label=_("Selection"),
        required=False,
        widget=forms.TextInput({"list": "rules", "class": "short"}),
        help_text=_(
            "top:N takes the N best; mean, those above the mean; minmax:M, those above M per cent "
            "of the way from worst to best; threshold:T, those that score T or more. "
            "Empty: top:1, or the threshold that the ranker fits."
        ),
    )
    unit_terms = forms.BooleanField(
        label=_("Scale term vectors to unit length"),
        initial=_USUAL.unit_terms,
        required=False,
        help_text=_("This keeps frequent words from drowning the rest. The paper does not do it."),
    )
    fill = forms.IntegerField(
        label=_("Fill thin contexts"),
        required=False,
        min_value=1,
        help_text=_(
            "A term that the corpora lack is replaced by those that share at least this many of "
            "the lexicon's entries with it. Empty: it is left out."
        ),
    )
    name = NameField(
        label=_("Name"), required=False, help_text=_("Empty: the method and its settings.")
    )

    def __init__(self, study: Study, teachers: Iterable[Study], *args: Any) -> None:
        self.teachers = {str(one.pk): one for one in teachers if one != study}
        self.study, corpora = study, corpora_for(study)
        super().__init__(*args)
        self.initial = {"corpora": default_corpora(study)}
        self.fields["corpora"].queryset = corpora  # type: ignore[attr-defined]
        methods = [(name, f"{name}: {gettext(method.summary)}") for name, method in METHODS.items()]
        self.fields["method"].choices = methods  # type: ignore[attr-defined]
        if not is_installed():
            # It stays a valid choice, so that the API's refusal can say what to install.
            self.fields["method"].widget.choices = [
                choice for choice in methods if choice[0] != "encoder"
            ]
        self.fields["train"].choices = [  # type: ignore[attr-defined]
            ("", _("This study's judgements")),
            ("none", _("Nothing: use the starting weights")),
            *self.teachers.items(),
        ]
        # The page hides the settings that the chosen method does not read.
        for name, field in self.fields.items():
            if hasattr(_USUAL, name) or name in ("corpora", "train"):
                readers = [key for key, method in METHODS.items() if method.reads(name)]
                field.shown_for = " ".join(readers)  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        method = METHODS[data["method"]]
        if method.reads_corpus and not data["corpora"] and corpora_for(self.study, data["method"]):
            self.add_error("corpora", _("Choose at least one corpus."))
        with validating():
            self.settings = self.given(method.settings)

    def plan(self) -> Job:
        data = self.cleaned_data
        return plan_run(
            self.study,
            data["method"],
            self.settings,
            corpora=list(data["corpora"] & corpora_for(self.study, data["method"])),
            teacher=self.teachers.get(data["train"]) if data["train"] else "own",
            name=data["name"],
        )


class OutsideRunForm(forms.Form):
    name = NameField(label=_("Name"))
    file = forms.FileField(
        label=_("File"),
        help_text=_("A table with the columns synset and sense, and score or selected or both."),
    )
    select = forms.CharField(
        label=_("Selection"),
        required=False,
        widget=forms.TextInput({"class": "short"}),
        help_text=_("A rule such as top:3. Empty: the file's own selection, or else top:1."),
    )

    def clean_select(self) -> str:
        with validating():
            return str(self.cleaned_data["select"] and Rule.parse(self.cleaned_data["select"]))

    def plan(self, study: Study) -> Job:
        data = self.cleaned_data
        return plan_run_import(
            study, from_upload(data["file"]), name=data["name"], rule=data["select"]
        )
