"""The forms that design an experiment."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common.choosers import ChooserForm
from annotation.common.forms import NameField, validating
from annotation.experiments.designs import Design, listed_sources, with_levels
from annotation.experiments.models import Experiment
from annotation.resources.models import Kind
from annotation.resources.scope import Scope
from annotation.resources.space_fields import (
    GRANULARITY_HELP,
    CorporaField,
    lines_field,
    sample_field,
)
from annotation.studies.access import studies_with
from annotation.studies.models import Role, Study
from lexmap.experiments.grid import MAX_SOURCES, TASKS, Grid
from lexmap.experiments.pivot import value_label
from lexmap.experiments.variables import VARIABLES, split_values
from lexmap.formats import files

_HELP = {
    "method": _("alignment learns word translations from the collection's lines."),
    "source": _(
        "They are drawn from the smallest collection: at random, the most frequent, or your list."
    ),
    "size": _(
        "Documents, such as 100 500 1000, or all. A smaller collection lies in a larger one."
    ),
    "rank": _("Numbers, or percentages of the documents, such as 10% 25% 50%."),
    "unit_terms": _("This keeps frequent words from drowning the rest. The paper does not do it."),
    "granularity": GRANULARITY_HELP,
    "select": _(
        "Such as top:1 top:10. In a study also mean, minmax:M and threshold:T. Empty: the usual."
    ),
    "seed": _("Several seeds draw several collections."),
}


class DesignForm(forms.Form):
    name = NameField(label=_("Name"), required=False)
    study = forms.ModelChoiceField(Study.objects.none(), label=_("Study"), required=False)
    corpora = CorporaField()
    lines = lines_field()
    translations = CorporaField(_("Score against"))

    def __init__(self, scope: Scope, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.scope, self.user = scope, user
        own = [one.pk for one in studies_with(user, Role.RESEARCHER)]
        studies = Study.objects.filter(
            pk__in=own, source=scope.lexicons[0], target=scope.lexicons[1]
        )
        self.offer("study", studies, studies.filter(items__answered__gt=0).first())
        self.offer("corpora", scope.available(Kind.CORPUS), scope.corpora)
        self.offer("translations", scope.imported_lists(), list(scope.imported_lists()))

    def offer(self, name: str, choices: Any, initial: Any) -> None:
        self.fields[name].queryset = choices  # type: ignore[attr-defined]
        self.initial[name] = initial

    def designed(self, scope: Scope) -> Design:
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            with validating():
                self.design = self.designed(self.scope.reading(self.cleaned_data["corpora"]))
                self.workload = self.design.workload()

    def create(self) -> Experiment:
        base = (
            gettext("The paper's experiments")
            if self.design.is_paper
            else gettext(self.design.plans[0].name)
        )
        taken = set(map(str.casefold, Experiment.objects.values_list("name", flat=True)))
        names = (f"{base} {number}".removesuffix(" 1") for number in range(1, len(taken) + 2))
        free = next(name for name in names if name.casefold() not in taken)
        return self.design.create(self.cleaned_data["name"] or free, self.user)


class PaperForm(DesignForm):
    field_order = ["name", "corpora", "lines", "second", "translations", "study"]
    corpora = CorporaField(_("Corpus 1"), _("The paper's was news articles, drawn at random."))
    second = CorporaField(
        _("Corpus 2"), _("The paper's was the Bible's first verses. It may be left out.")
    )

    def __init__(self, scope: Scope, *args: Any) -> None:
        super().__init__(scope, *args)
        self.fields["lines"].help_text = _(
            "For corpus 1. Empty: single sentences are joined, up to 24, to be like articles."
        )
        second = with_levels(scope)
        self.offer("second", scope.available(Kind.CORPUS), second)
        self.initial["corpora"] = [one for one in scope.corpora if one not in second] or second

    def designed(self, scope: Scope) -> Design:
        data = self.cleaned_data
        return Design.of_paper(
            scope, data["second"], data["lines"], data["translations"], data["study"]
        )


class GridForm(ChooserForm, DesignForm):
    chooser = "task"
    task = forms.ChoiceField(label=_("Task"), initial="terms", widget=forms.RadioSelect)
    sample = sample_field()
    sources = forms.IntegerField(
        label=_("How many to draw"), initial=Grid.sources, min_value=1, max_value=MAX_SOURCES
    )
    listed = forms.FileField(
        label=_("List"),
        required=False,
        help_text=_("Words, or synsets such as a core list: one a line."),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["task"].choices = [  # type: ignore[attr-defined]
            (name, f"{gettext(task.label)}: {gettext(task.summary)}")
            for name, task in TASKS.items()
        ]
        for name, variable in VARIABLES.items():
            options: dict[str, Any] = {
                "label": gettext(variable.label),
                "help_text": _HELP.get(name, ""),
            }
            if variable.choices:
                self.fields[name] = forms.MultipleChoiceField(
                    choices=[(one, value_label(one, gettext)) for one in variable.choices],
                    initial=variable.default,
                    widget=forms.CheckboxSelectMultiple({"class": "inline"}),
                    **options,
                )
            else:
                initial = " ".join(variable.default)
                self.fields[name] = forms.CharField(required=False, initial=initial, **options)
        # The page hides what the chosen task does not read.
        readers = {
            name: [key for key, task in TASKS.items() if name not in task.unused]
            for name in VARIABLES
        }
        readers |= dict.fromkeys(["sources", "listed", "translations"], readers["source"])
        for name, tasks in (readers | {"study": ["study"]}).items():
            self.fields[name].shown_for = " ".join(tasks)  # type: ignore[attr-defined]
        self.order_fields(
            [
                *("name", "task", "study", "translations", "corpora", "lines", "sample", "size"),
                *("granularity", "method", "rank", "weighting", "stopwords", "unit_terms"),
                *("source", "sources", "listed"),
            ]
        )

    def designed(self, scope: Scope) -> Design:
        data, listed = self.cleaned_data, []
        if upload := data["listed"]:
            listed = listed_sources(
                files.only(files.unpack(upload.name, upload)), data["task"], scope
            )
        values = {
            name: data[name] if variable.choices else split_values(data[name])
            for name, variable in VARIABLES.items()
        }
        grid = Grid(
            data["task"], values, data["sample"] or "random", data["lines"], data["sources"], listed
        )
        return Design.of_grid(grid, scope, list(data["translations"]), data["study"])
