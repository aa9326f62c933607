import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.accounts.people import find_user
from annotation.common.forms import NameField, validating
from annotation.common.stale import StaleCheck
from annotation.common.tags import pos_name
from annotation.resources.models import Kind, Resource
from annotation.studies.access import studies_with
from annotation.studies.models import Role, Study
from annotation.wordnets.making import save_wordnet
from annotation.wordnets.models import Rank, Wordnet
from annotation.wordnets.releasing import licence_address
from lexmap.lexicon import MAX_NAME_LENGTH


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        # Joiners and their kin belong in some scripts' words, but are no word by themselves.
        kinds = set(map(unicodedata.category, text))
        if "Cc" in kinds or (text and kinds <= {"Cf", "Zs"}):
            raise forms.ValidationError(
                _("It holds a control character, or nothing that can be seen.")
            )
        return text


class WordnetForm(StaleCheck, forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name"))
    studies = forms.ModelMultipleChoiceField(
        Study.objects.none(),
        label=_("Studies"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Their links become its words, and follow as judges answer."),
    )
    base = forms.ModelChoiceField(
        Resource.objects.ready(Kind.WORDNET),
        label=_("Start from a wordnet"),
        required=False,
        empty_label="—",
        help_text=_(
            "Each release then shows which of its words were confirmed, dropped and added."
        ),
    )
    keeps_unchecked = forms.BooleanField(
        label=_("Keep that wordnet's words until they are checked"),
        required=False,
        help_text=_("They are then released too, marked as unchecked. Mind its licence."),
    )
    is_open = forms.BooleanField(label=_("Everyone with a login may read it"), required=False)
    email = forms.EmailField(label=_("Contact address"), required=False)
    url = forms.URLField(
        label=_("Web page"),
        required=False,
        assume_scheme="https",
        help_text=_("The IRIs in exports start with it."),
    )
    citation = LineField(label=_("How to cite it"), required=False, max_length=2000)

    class Meta:
        model = Wordnet
        fields = ["name", "base", "keeps_unchecked", "is_open", "email", "url", "citation"]

    field_order = ["name", "studies"]

    def __init__(self, user: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user
        ids = {study.pk for study in studies_with(user, Role.OWNER)}
        studies = Study.objects.filter(pk__in=ids)
        bases = self.fields["base"].queryset  # type: ignore[attr-defined]
        if wordnet := self.instance.pk and self.instance:
            self.initial["studies"] = list(wordnet.studies.values_list("pk", flat=True))
            studies = Study.objects.filter(
                pk__in=[*ids, *self.initial["studies"]],
                source=wordnet.source,
                target_language=wordnet.language,
            )
        bases = bases.filter(language__in=studies.values("target_language"))
        if not user.is_admin:  # only admins may read any resource
            bases = bases.filter(
                pk__in=[self.instance.base_id, *studies.values_list("base", flat=True)]
            )
        self.fields["studies"].queryset = studies  # type: ignore[attr-defined]
        self.fields["base"].queryset = bases  # type: ignore[attr-defined]
        if not bases.exists():
            del self.fields["base"], self.fields["keeps_unchecked"]

    def store(self) -> Wordnet:
        wordnet: Wordnet = self.instance
        save_wordnet(wordnet, list(self.cleaned_data["studies"]), self.user)
        return wordnet


class CollaboratorForm(forms.Form):
    username = NameField(label=_("User name"))
    rank = forms.TypedChoiceField(
        label=_("Role"),
        choices=[*Rank.choices, (0, _("Not in the team"))],
        coerce=int,
        initial=Rank.EDITOR,
    )

    def clean_username(self) -> User:
        if not (user := find_user(self.cleaned_data["username"])):
            raise forms.ValidationError(_("Nobody has this name. An admin can add them."))
        return user


class ReleaseForm(forms.Form):
    licence = forms.CharField(
        label=_("Licence"),
        max_length=200,
        widget=forms.TextInput({"list": "licences"}),
        help_text=_("A name from the list, or the licence's web address."),
    )
    notes = forms.CharField(
        label=_("Notes"), required=False, max_length=20_000, widget=forms.Textarea({"rows": 3})
    )
    provisional = forms.BooleanField(
        label=_("Include provisional links"),
        required=False,
        help_text=_("The judges still to come may overturn them. They are marked as provisional."),
    )

    def clean_licence(self) -> str:
        with validating():
            return licence_address(self.cleaned_data["licence"])


class ConceptForm(forms.Form):
    word = LineField(
        label=_("Word"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocapitalize": "none"}),
        help_text=_("Put a comma between several words."),
    )
    pos = forms.ChoiceField(
        label=_("Word class"), choices=lambda: [(code, pos_name(code)) for code in "nvar"]
    )
    definition = LineField(label=_("Definition"), max_length=2000)
    hypernym = forms.CharField(required=False, max_length=MAX_NAME_LENGTH, widget=forms.HiddenInput)


class EditForm(forms.Form):
    """One button on a synset's page."""

    action = forms.CharField(max_length=30)
    id = forms.CharField(max_length=MAX_NAME_LENGTH, strip=False)
    word = LineField(required=False, max_length=MAX_NAME_LENGTH)
    text = LineField(required=False, max_length=2000)
    relation = forms.CharField(required=False, max_length=30)
    target = forms.CharField(required=False, max_length=MAX_NAME_LENGTH, strip=False)
