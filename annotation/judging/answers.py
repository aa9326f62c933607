"""Saving a judge's answer, and undoing it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from annotation.judging import places
from annotation.judging.assigning import HOLD, assignments_of
from annotation.judging.models import GIVEN, Assignment, Judgement, Relation, State, Tick
from annotation.judging.proposals import proposed_sense, single_words
from annotation.judging.signals import answered_while_paused
from annotation.resources.models import Concept
from annotation.studies.models import Item, Member, Purpose
from lexmap.errors import InputError, translatable
from lexmap.formats.judgements import Proposal


@dataclass(frozen=True)
class Seen:
    """Which of the judge's answers to a synset a page knew of when it made another."""

    versions: Collection[str] = ()  # see `Judgement.version`
    until: datetime | None = None  # and any that were saved before this time

    def includes(self, judgement: Judgement) -> bool:
        is_older = self.until is not None and judgement.created < self.until
        return is_older or judgement.version in self.versions


@dataclass(frozen=True)
class Answer:
    token: UUID
    ticks: Mapping[int, str] = field(default_factory=dict)  # a sense -> its relation
    unseen: Collection[int] = ()
    proposals: Sequence[Proposal] = ()
    none_reason: str = ""
    skipped: bool = False
    flagged: bool = False
    comment: str = ""
    seconds: float | None = None
    guideline_version: int = 0
    seen: Seen | None = None  # None: it replaces whatever is there


class AnsweredElsewhere(InputError):
    """The judge's current answer is one that the page did not know of, so it stands."""

    def __init__(self) -> None:
        super().__init__(
            translatable("You answered this synset elsewhere in the meantime. That answer stands.")
        )


def save_answer(member: Member, item_id: int, answer: Answer) -> None:
    """Add a judgement and make it the current one. The same token again changes nothing."""
    with transaction.atomic(savepoint=False):
        assignment = _locked(member, item_id)
        if Judgement.objects.filter(token=answer.token).exists():
            return
        item, current = assignment.item, assignment.judgement
        if answer.skipped and assignment.state in GIVEN:  # from a page that did not know of it
            if answer.seen and (answer.flagged or answer.comment):
                raise AnsweredElsewhere
            return
        ticks = {} if answer.skipped else _checked_ticks(member, item, answer)
        judgement = Judgement(
            item=item,
            judge_id=member.user_id,
            shown=[sense for sense in item.suggestions if sense not in answer.unseen],
            none_reason="" if Relation.EXACT in ticks.values() else answer.none_reason,
            seconds=answer.seconds,
            assisted=assignment.assisted,
            purpose=assignment.purpose,
            guideline_version=min(answer.guideline_version, member.study.guideline_version),
            skipped=answer.skipped,
            flagged=answer.flagged,
            comment=answer.comment,
            replaces=current,
            token=answer.token,
        )
        if current:
            old_ticks = None if current.skipped else ticks_of(current)
            # A skip without a flag or a comment holds nothing that could be lost.
            is_bare_skip = current.skipped and not (current.flagged or current.comment)
            if not (is_bare_skip or (old_ticks == ticks and _notes(current) == _notes(judgement))):
                _require_seen(current, answer.seen)
            if old_ticks == ticks:  # they were made before whatever the judge has seen since
                judgement.assisted = current.assisted
        judgement.save()
        add_ticks(judgement, ticks)
        if answer.seconds is not None:
            assignment.seconds = round((assignment.seconds or 0) + answer.seconds, 6)
        _change_answer(assignment, judgement)


def undo_answer(member: Member, item_id: int, token: UUID, seen: Seen | None = None) -> None:
    """Go back to what was current before this judgement, if it still is the current one."""
    with transaction.atomic(savepoint=False):
        assignment = _locked(member, item_id)
        if (current := assignment.judgement) and current.token == token:
            _change_answer(assignment, current.earlier())
        elif current:
            _require_seen(current, seen)


def ticks_of(judgement: Judgement) -> dict[int, str]:
    return dict(judgement.ticks.values_list("sense", "relation"))


def add_ticks(judgement: Judgement, ticks: Mapping[int, str]) -> None:
    Tick.objects.bulk_create(
        Tick(judgement=judgement, sense_id=sense, relation=relation)
        for sense, relation in ticks.items()
    )


def _locked(member: Member, item_id: int) -> Assignment:
    """Read the study's pause again with it: a carry-over may have ended since the request began."""
    own = assignments_of(member).select_related("item").select_for_update(of=["self"])
    return own.annotate(is_paused=F("study__is_paused")).get(item_id=item_id)


def _change_answer(assignment: Assignment, judgement: Judgement | None) -> None:
    set_current(assignment, judgement)
    if vars(assignment)["is_paused"]:
        answered_while_paused.send(Assignment, assignment=assignment)


def _notes(judgement: Judgement) -> tuple[str, bool, str]:
    return judgement.none_reason, judgement.flagged, judgement.comment


def _require_seen(current: Judgement, seen: Seen | None) -> None:
    if seen and not seen.includes(current):
        raise AnsweredElsewhere


def _checked_ticks(member: Member, item: Item, answer: Answer) -> dict[int, str]:
    if added := set(answer.ticks) - set(item.suggestions):
        visible = Q(author=None) | Q(ticks__judgement__judge=member.user_id)
        senses = Concept.objects.filter(visible, resource=member.study.target_id, pk__in=added)
        if senses.distinct().count() < len(added):
            raise InputError("A ticked sense is not in the study's dictionary.")
    proposed = (
        proposed_sense(member.study.target_id, item.synset, member.user_id, proposal)
        for typed in answer.proposals
        for proposal in single_words(typed, member.study, item)
    )
    return {**answer.ticks, **dict.fromkeys(proposed, Relation.EXACT)}


def set_current(assignment: Assignment, judgement: Judgement | None) -> None:
    """Move the assignment to the state that goes with the judgement, and keep the counts right."""
    before, real = assignment.state, assignment.purpose == Purpose.REAL
    held = before in places.HOLDING
    if judgement and judgement.skipped:
        after = State.SKIPPED
    elif (
        held
        or not real
        or places.take_place(assignment.item_id)
        or (judgement and places.take_spare_place(assignment.item))
    ):
        after = State.ANSWERED if judgement else State.RESERVED
    else:
        after = State.LATE if judgement else State.RELEASED
    if not judgement or judgement.skipped:
        assignment.answered_at = None
    elif not judgement.batch_id:
        assignment.answered_at = assignment.answered_at or timezone.now()
    assignment.state, assignment.judgement = after, judgement
    Assignment.objects.filter(pk=assignment.pk).update(
        state=after,
        judgement=judgement,
        expires=timezone.now() + HOLD if after == State.RESERVED else None,
        answered_at=assignment.answered_at,
        seconds=assignment.seconds,
    )
    gained = (after == State.ANSWERED) - (before == State.ANSWERED)
    places.note_change(assignment.item_id, answers=gained if real else 0)
    if real and held and after not in places.HOLDING:
        places.give_up_place(assignment.item)
