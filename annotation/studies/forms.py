from typing import Any

from django import forms
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common.forms import NameField, validating
from annotation.common.stale import StaleCheck
from annotation.jobs.inputs import from_upload
from annotation.jobs.models import Job
from annotation.resources.forms import EncoderField
from annotation.resources.models import LEXICONS, Kind, Resource
from annotation.studies.making import Wider, plan_study, require_free_name
from annotation.studies.models import MAX_JUDGES_PER_SYNSET, LinkRule, Role, Study
from lexmap.spaces.encoder import is_installed


def _judges_per_synset() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Judges per synset"),
        min_value=1,
        max_value=MAX_JUDGES_PER_SYNSET,
        initial=3,
        help_text=_("Agreement needs two. With three, a majority decides."),
    )


class LexiconField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, kind: Kind, **options: Any) -> None:
        first = "-kind" if kind == Kind.WORDNET else "kind"
        # The first is preselected, so an edition that has a later one comes after it.
        later = Resource.objects.ready().filter(previous=OuterRef("pk"))
        lexicons = Resource.objects.ready(*LEXICONS).order_by(first, Exists(later), "-size")
        if not options.get("required", True):
            lexicons = lexicons.filter(kind=kind)
        super().__init__(
            lexicons, empty_label=None if options.get("required", True) else "—", **options
        )

    def label_from_instance(self, obj: Resource) -> str:
        return f"{obj.name} ({obj.language})"


class NewStudyForm(forms.Form):
    name = NameField(label=_("Name"))
    source = LexiconField(Kind.WORDNET, label=_("Wordnet"))
    target = LexiconField(Kind.DICTIONARY, label=_("Dictionary"))
    content = forms.ChoiceField(
        label=_("Synsets"),
        initial="synsets",
        widget=forms.RadioSelect,
        choices=[
            ("synsets", _("From a list, one id a line. The translations give the suggestions.")),
            ("suggestions", _("From a table of suggestions, with the columns synset and sense.")),
            ("all", _("Every synset for which the translations give a suggestion.")),
        ],
    )
    file = forms.FileField(label=_("The list or the table"), required=False)
    base = LexiconField(
        Kind.WORDNET,
        label=_("Start from a wordnet"),
        required=False,
        help_text=_(
            "One in the dictionary's language. Its words are suggested too, to be verified."
        ),
    )
    wider = forms.BooleanField(
        label=_("Wider suggestions"),
        required=False,
        help_text=_(
            "Also from the corpora, spelling, synonyms and similar definitions, pruned by score to "
            "the same length. They miss the right word less often, but a score has then shaped "
            "the lists."
        ),
    )
    encoder = EncoderField(
        initial="none",
        required=False,
        help_text=_("For wider suggestions. It has to read the whole dictionary once."),
    )
    encoder.shown_for = "wider"  # type: ignore[attr-defined]
    judges_per_synset = _judges_per_synset()
    judges = forms.ModelMultipleChoiceField(
        User.objects.filter(is_active=True),
        label=_("Judges"),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "inline"}),
        help_text=_("You can add more later."),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not is_installed():
            del self.fields["encoder"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        with validating():
            require_free_name(name)
        return name

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("content") == "suggestions" and data.get("wider"):
            self.add_error(
                "wider", _("A file of suggestions cannot be widened. Give a list of synsets.")
            )
        if data.get("content") == "all" and data.get("file"):
            self.add_error("content", _("You chose a file. Say what it holds."))
        elif data.get("content") != "all" and not data.get("file") and "file" not in self.errors:
            self.add_error("file", _("Choose a file."))

    def plan(self) -> Job:
        data = self.cleaned_data
        file = from_upload(data["file"]) if data["file"] else None
        return plan_study(
            data["name"],
            data["source"],
            data["target"],
            synsets=file if data["content"] == "synsets" else None,
            suggestions=file if data["content"] == "suggestions" else None,
            base=data["base"],
            judges_per_synset=data["judges_per_synset"],
            wider=Wider(length=0, encoder=data.get("encoder") or "none") if data["wider"] else None,
            judges=[judge.pk for judge in data["judges"]],
        )


class RulesForm(StaleCheck, forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name"))
    judges_per_synset = _judges_per_synset()
    overlap_percent = forms.IntegerField(
        label=_("Share of synsets that get more judges, in per cent"),
        min_value=0,
        max_value=100,
        help_text=_("One judge a synset and three on a tenth measure agreement at little cost."),
    )
    overlap_judges = forms.IntegerField(
        label=_("Judges for that share"), min_value=2, max_value=MAX_JUDGES_PER_SYNSET
    )
    ranking = forms.ChoiceField(
        label=_("Order of the suggestions"),
        required=False,
        help_text=_(
            "Assisted judgements stay out of the tables that compare judges with systems. "
            "A run of the ranker also folds unlikely senses away, serves the synsets that "
            "it is least sure of first, and is refitted as answers come in."
        ),
    )
    allows_relations = forms.BooleanField(
        label=_("Judges may also mark senses as broader, narrower or related"), required=False
    )
    check_every = forms.IntegerField(
        label=_("Synsets between check items"),
        min_value=1,
        max_value=1000,
        help_text=_("On average. Choose practice and check items under Adjudication."),
    )
    link_rule = forms.ChoiceField(
        label=_("Links come from"),
        choices=LinkRule.choices,
        widget=forms.RadioSelect,
        help_text=_("An adjudicator's decision overrides the rule."),
    )
    publishes_definitions = forms.BooleanField(
        label=_("The dictionary's definitions and examples may be published"),
        required=False,
        help_text=_("Only if its licence allows that. They then go into exports and releases."),
    )
    is_paused = forms.BooleanField(label=_("Paused: judges get no new synsets"), required=False)

    class Meta:
        model = Study
        fields = [
            *("name", "judges_per_synset", "overlap_percent", "overlap_judges", "ranking"),
            *("allows_relations", "check_every", "link_rule", "publishes_definitions", "is_paused"),
        ]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        assisted = _("Assisted: ranked by {run}")
        self.fields["ranking"].choices = [  # type: ignore[attr-defined]
            ("", _("Blind: as in the dictionary")),
            *((run.pk, assisted.format(run=run)) for run in self.instance.runs.all()),
        ]
        current = self.instance.runs.filter(file=self.instance.ranking).first()
        self.initial = {**self.initial, "ranking": current.pk if current else ""}
        if self.instance.successor:  # or its judges' work would go to two studies
            self.fields["is_paused"].disabled = True

    def clean_ranking(self) -> str:
        """By the run and not its file, which each refit replaces."""
        chosen = self.instance.runs.filter(pk=self.cleaned_data["ranking"] or 0).first()
        return str(chosen.file) if chosen else ""

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not data["overlap_percent"]:
            return
        if data["overlap_judges"] <= data["judges_per_synset"]:
            self.add_error("overlap_judges", _("This must be more than the judges per synset."))


class GuidelinesForm(StaleCheck, forms.Form):
    text = forms.CharField(
        label=_("Guidelines"),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 16}),
        help_text=_(
            "Markdown. Each change is a new version, and each judgement names its version."
        ),
    )

    def clean_text(self) -> str:
        return str(self.cleaned_data["text"]).replace("\r\n", "\n")


class RolesField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        widget = forms.CheckboxSelectMultiple({"class": "inline"})
        super().__init__(
            choices=Role.choices, label=_("Roles"), initial=[Role.JUDGE], widget=widget, **options
        )


class NewMemberForm(forms.Form):
    username = NameField(
        label=_("User name"),
        widget=forms.TextInput({"list": "known-people", "autocomplete": "off"}),
    )
    roles = RolesField()


class InvitationForm(forms.Form):
    roles = RolesField()
    places = forms.IntegerField(
        label=_("For how many people"), initial=1, min_value=1, max_value=1000
    )
    days = forms.IntegerField(
        label=_("Days until it expires"), initial=7, min_value=1, max_value=90
    )
