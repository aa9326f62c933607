"""Saving a judge's answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F

from annotation.judging.assigning import assignments_of, take_place
from annotation.judging.models import Assignment, Judgement, State, Tick
from annotation.studies.models import Item, Member
from lexmap.errors import InputError


@dataclass(frozen=True)
class Answer:
    token: UUID
    ticks: Mapping[int, str]  # a sense -> its relation; empty if none fits
    none_reason: str = ""
    seconds: float | None = None


def save_answer(member: Member, item_id: int, answer: Answer) -> Assignment:
    """Add a judgement and make it the current one. The same token again changes nothing."""
    with transaction.atomic():
        assignment = assignments_of(member).select_related("item").get(item_id=item_id)
        if Judgement.objects.filter(token=answer.token).exists():
            return assignment
        item = assignment.item
        if not set(answer.ticks) <= set(item.suggestions):
            raise InputError("A ticked sense is not one of this synset's suggestions.")
        judgement = Judgement.objects.create(
            item=item,
            judge_id=member.user_id,
            shown=item.suggestions,
            none_reason="" if answer.ticks else answer.none_reason,
            seconds=answer.seconds,
            assisted=assignment.informed,
            token=answer.token,
        )
        Tick.objects.bulk_create(
            Tick(judgement=judgement, sense_id=sense, relation=relation)
            for sense, relation in answer.ticks.items()
        )
        if assignment.state != State.ANSWERED:
            if assignment.state == State.RESERVED or take_place(item_id):
                assignment.state = State.ANSWERED
                Item.objects.filter(pk=item_id).update(answered=F("answered") + 1)
            else:
                assignment.state = State.LATE
        assignment.judgement, assignment.expires = judgement, None
        assignment.save(update_fields=["state", "judgement", "expires"])
        return assignment
