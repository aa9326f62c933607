"""Loading a study's judgements as arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from annotation.judging.models import Assignment, Relation, State, Tick
from annotation.studies.models import Purpose, Study
from lexmap.arrays import Ints, fingerprint, positions
from lexmap.evaluation.panel import Panel
from lexmap.mapping.suggestions import Suggestions


@dataclass(frozen=True)
class StudyPanel:
    """A panel whose synsets are a study's items, and whose senses are primary keys."""

    panel: Panel
    items: Ints
    judges: Ints  # users' primary keys, by the panel's judge numbers

    @cached_property
    def keys(self) -> Ints:
        return pair_keys(self.items, self.panel.suggestions)

    @property
    def signature(self) -> str:
        """The same for the same votes, whoever cast them and in whatever order."""
        digest = fingerprint(self.panel.judges, self.panel.votes)
        return f"judgements:{len(self.panel.answer_synsets)}@{digest[:8]}"


def pair_keys(items: Ints, suggestions: Suggestions) -> Ints:
    """One number for each pair of an item and a sense."""
    return items[suggestions.synsets] << 32 | suggestions.senses


def counted_answers(study: Study) -> QuerySet[Assignment]:
    return study.assignments.filter(state=State.ANSWERED, judgement__purpose=Purpose.REAL)


def load_panel(study: Study, answers: QuerySet[Assignment]) -> StudyPanel:
    """Only exact ticks count, and only suggestions that all of a synset's judges were shown."""
    # Judgements never change, so once their ids are read, later saves cannot disturb the rest.
    judgements, answer_items, judges = _columns(answers, "judgement", "item", "judge")
    offered = dict(study.items.order_by("position").values_list("pk", "suggestions"))
    different = answers.exclude(judgement__shown=F("item__suggestions"))
    for item, shown in different.values_list("item", "judgement__shown"):
        seen = set(shown)
        offered[item] = [sense for sense in offered[item] if sense in seen]
    items = np.fromiter(offered, np.int64)
    suggestions = Suggestions.from_lists(list(offered.values()))

    exact = Tick.objects.filter(judgement__item__study=study, relation=Relation.EXACT)
    tick_judgements, senses = _columns(exact, "judgement", "sense")
    tick_answers = positions(judgements, tick_judgements)
    senses, tick_answers = senses[tick_answers >= 0], tick_answers[tick_answers >= 0]
    ticked = positions(pair_keys(items, suggestions), answer_items[tick_answers] << 32 | senses)
    users, judge_numbers = np.unique(judges, return_inverse=True)
    panel = Panel(
        suggestions,
        answer_synsets=positions(items, answer_items),
        answer_judges=judge_numbers,
        tick_answers=tick_answers[ticked >= 0],
        tick_suggestions=ticked[ticked >= 0],
    )
    return StudyPanel(panel, items, users)


def _columns(rows: QuerySet[Any], *fields: str) -> Ints:
    return np.array(list(rows.values_list(*fields)), np.int64).reshape(-1, len(fields)).T
