"""What lies behind one synset's figures: who ticked what, and what each run had to go on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from django.db.models import F

from annotation.judging.models import Assignment, State
from annotation.resources.models import Concept
from annotation.runs.models import Run
from annotation.runs.results import Results, evidence_of
from annotation.studies.models import Item, Member, Role
from lexmap.arrays import Bools

if TYPE_CHECKING:
    from lexmap.text.terms import Vocabulary


@dataclass(frozen=True)
class Score:
    value: float
    selected: bool


@dataclass(frozen=True)
class SenseRow:
    sense: Concept
    offered: bool
    ticks: list[str]  # a judge: the relation, or nothing
    scores: list[Score | None]  # a run


def may_see_answers(member: Member, item: Item) -> bool:
    """Someone who also judges sees a synset's results only once they cannot be asked about it.

    If they correct their own answer after that, it counts as assisted.
    """
    if not member.may(Role.JUDGE):
        return True
    own = item.assignments.filter(judge_id=member.user_id)
    if own.filter(state=State.RESERVED).exists():
        return False
    full = Item.objects.filter(pk=item.pk, answered__gte=F("wanted"))
    if not (own.exclude(judgement=None).exists() or full.exists()):
        return False
    defaults = {"study_id": item.study_id, "state": State.RELEASED, "informed": True}
    Assignment.objects.update_or_create(
        item=item, judge_id=member.user_id, defaults={"informed": True}, create_defaults=defaults
    )
    return True


def answers_to(item: Item) -> list[Assignment]:
    answered = item.assignments.exclude(judgement=None).order_by("judge__username")
    return list(answered.select_related("judge", "judgement").prefetch_related("judgement__ticks"))


def sense_rows(item: Item, answers: Sequence[Assignment], runs: Sequence[Run]) -> list[SenseRow]:
    """The suggestions in the study's order, then any other sense that somebody ticked."""
    ticks = [
        {tick.sense_id: tick.relation for tick in answer.judgement.ticks.all()}
        for answer in answers
        if answer.judgement
    ]
    ids = list(dict.fromkeys([*item.suggestions, *(sense for one in ticks for sense in one)]))
    senses = Concept.objects.in_bulk(ids)
    keys = item.pk << 32 | np.array(ids, np.int64)
    results = [Results.of(run).for_item(item.pk).at(keys) for run in runs]
    return [
        SenseRow(
            senses[id],
            offered=at < len(item.suggestions),
            ticks=[one.get(id, "") for one in ticks],
            scores=[
                Score(float(one.scores[0, at]), bool(one.selected[0, at]))
                if np.isfinite(one.scores[0, at])
                else None
                for one in results
            ],
        )
        for at, id in enumerate(ids)
    ]


def contexts(run: Run, language: str, concepts: Sequence[Concept]) -> list[list[list[str]]] | None:
    """For each concept's words, definition and examples: the terms that had a vector in the run."""
    from lexmap.mapping.contexts import context_parts  # scipy

    known = _vocabulary(run.file, language)
    if known is None:
        return None
    vocabulary, usable = known
    parts = context_parts(concepts, vocabulary)
    return [
        [[vocabulary.terms[at] for at in part[[row]].indices if usable[at]] for part in parts]
        for row in range(len(concepts))
    ]


@lru_cache(maxsize=4)
def _vocabulary(file: str, language: str) -> "tuple[Vocabulary, Bools] | None":
    from lexmap.text.terms import Vocabulary

    evidence = evidence_of(file, language)
    return (Vocabulary(evidence.terms), evidence.usable) if evidence else None
