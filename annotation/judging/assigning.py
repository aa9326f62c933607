"""Which synset a judge gets next: practice first, then real ones with a check now and then."""

import random
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.judging.models import Assignment, State
from annotation.judging.places import release_expired, take_place
from annotation.studies.models import Item, Member, Purpose

HOLD = timedelta(hours=1)
MOST_HELD = 3  # the synset on screen, the prefetched one, and one whose answer is on its way


def assignments_of(member: Member) -> QuerySet[Assignment]:
    return Assignment.objects.filter(study_id=member.study_id, judge_id=member.user_id)


def next_assignment(member: Member, have: Collection[int] = ()) -> Assignment | None:
    """The judge's oldest reservation or a new one, leaving out items that their page has."""
    with transaction.atomic(savepoint=False):
        reserved = assignments_of(member).filter(state=State.RESERVED)
        held = list(reserved.order_by("pk").values_list("item_id", flat=True))
        if waiting := [item for item in held if item not in have]:
            reserved.update(expires=timezone.now() + HOLD)
            return reserved.select_related("item__synset").get(item_id=waiting[0])
        if len(held) >= MOST_HELD or member.study.is_paused:
            return None
        item = _practice(member, have) or _check(member, have) or _real(member, have)
        if item is None and release_expired():
            member.refresh_from_db(fields=["frontier"])
            item = _real(member, have)
        return _reserve(member, item) if item else None


def why_nothing(member: Member) -> str:
    """Why `next_assignment` gave none: paused, held by other judges, or finished."""
    if member.study.is_paused:
        return "paused"
    held = "id IN (SELECT item_id FROM judging_assignment WHERE expires IS NOT NULL)"
    return "held" if _unseen(member, (), f"answered < wanted AND {held}") else "finished"


def _unseen(member: Member, have: Collection[int], condition: str, *values: object) -> Item | None:
    """The first item that meets an SQL condition, and that the judge has not had."""
    sql = f"""
        SELECT * FROM studies_item item WHERE study_id = %s AND {condition} AND NOT EXISTS (
            SELECT 1 FROM judging_assignment
            WHERE item_id = item.id AND judge_id = %s AND state <> 'released'
        ) ORDER BY turn LIMIT %s
    """
    found = Item.objects.raw(sql, [member.study_id, *values, member.user_id, len(have) + 1])
    return next((item for item in found if item.pk not in have), None)


def _practice(member: Member, have: Collection[int]) -> Item | None:
    if member.has_practised:
        return None
    item = _unseen(member, have, "wanted = 0 AND purpose = %s", Purpose.PRACTICE)
    if item is None:
        _update(member, has_practised=True)
    return item


def _check(member: Member, have: Collection[int]) -> Item | None:
    """After half to one and a half times the usual gap, so that it cannot be counted out."""
    usual = member.study.check_every
    shortest = (usual + 1) // 2
    longest = 2 * usual - shortest
    if member.since_check < shortest or random.randint(0, max(longest - member.since_check, 0)):
        return None
    _update(member, since_check=0)
    return _unseen(member, have, "wanted = 0 AND purpose = %s", Purpose.CHECK)


def _real(member: Member, have: Collection[int]) -> Item | None:
    while item := _unseen(member, have, "turn >= %s AND taken < wanted", member.frontier):
        if take_place(item.pk):
            _update(member, frontier=item.turn, since_check=member.since_check + 1)
            break
    return item


def _update(member: Member, **changes: object) -> None:
    """Unless a release has moved the frontier back since the member was read."""
    if Member.objects.filter(pk=member.pk, frontier=member.frontier).update(**changes):
        vars(member).update(changes)


def _reserve(member: Member, item: Item) -> Assignment:
    assignment = Assignment(
        study_id=member.study_id,
        item=item,
        judge_id=member.user_id,
        purpose=item.purpose,
        expires=timezone.now() + HOLD,
    )
    Assignment.objects.bulk_create(
        [assignment],
        update_conflicts=True,  # a reservation of theirs that ran out
        unique_fields=["item", "judge"],
        update_fields=["state", "purpose", "expires"],
    )
    return assignment
