"""Which judgements a report counts."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.common.forms import validating
from annotation.common.tags import pos_name
from annotation.judging.models import Assignment
from annotation.judging.panels import counted_answers
from annotation.studies.models import Study
from lexmap.errors import require_one_of


@dataclass(frozen=True)
class Filters:
    pos: str = ""
    judges: tuple[str, ...] = ()  # by name
    since: str = ""  # ISO dates, both inclusive, in UTC
    until: str = ""
    assisted: bool = False  # whether assisted judgements count too

    def answers(self, study: Study) -> QuerySet[Assignment]:
        """Assisted ones included."""
        answers = counted_answers(study)
        if self.pos:
            answers = answers.filter(item__synset__pos=self.pos)
        if self.judges:
            answers = answers.filter(judge__username__in=self.judges)
        if self.since:
            answers = answers.filter(judgement__created__gte=_moment(self.since, time.min))
        if self.until:
            answers = answers.filter(judgement__created__lte=_moment(self.until, time.max))
        return answers

    @property
    def signature(self) -> list[str]:
        values = vars(self) | {"judges": "+".join(self.judges), "assisted": "yes" * self.assisted}
        return [f"{name}:{value}" for name, value in values.items() if value]


def _moment(day: str, at: time) -> datetime:
    return datetime.combine(date.fromisoformat(day), at, UTC)


def judge_names(study: Study) -> list[str]:
    answered = counted_answers(study).filter(judge=OuterRef("pk"))
    return list(User.objects.filter(Exists(answered)).values_list("username", flat=True))


class FilterForm(forms.Form):
    pos = forms.CharField(label=_("Word class"), required=False, max_length=40, widget=forms.Select)
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.TextInput({"type": "date"})
    )
    until = forms.DateField(
        label=_("Until"), required=False, widget=forms.TextInput({"type": "date"})
    )
    judge = forms.MultipleChoiceField(
        label=_("Only these judges"),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "inline"}),
    )
    assisted = forms.BooleanField(label=_("Count assisted judgements too"), required=False)

    def __init__(self, study: Study, data: Any) -> None:
        super().__init__(data)
        classes = (
            study.items.order_by("synset__pos").values_list("synset__pos", flat=True).distinct()
        )
        self.classes = [code for code in classes if code]
        self.fields["pos"].widget.choices = [
            ("", _("All")),
            *((code, pos_name(code)) for code in self.classes),
        ]
        self.fields["judge"].choices = [(name, name) for name in judge_names(study)]  # type: ignore[attr-defined]

    def clean_pos(self) -> str:
        """One of WordNet's four classes is accepted even where the study has no such synset."""
        code = str(self.cleaned_data["pos"])
        if code:
            with validating():
                require_one_of(code, list(dict.fromkeys(["n", "v", "a", "r", *self.classes])))
        return code

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("This is before the first day."))

    def filters(self) -> Filters:
        """Of the valid fields. The page shows what is wrong with the others."""
        self.is_valid()
        data = self.cleaned_data
        since, until = (str(data.get(name) or "") for name in ("since", "until"))
        judges = tuple(sorted(data.get("judge", ())))
        return Filters(data.get("pos", ""), judges, since, until, data["assisted"])
