"""Which synsets a judge gets next: practice first, then real ones with a check now and then.

The judge's page reserves about twenty synsets ahead, so that they can work without a connection.
Those beyond the first few are spares, which give way to a judge who has nothing to do.
"""

import random
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.judging import places
from annotation.judging.models import Assignment, State
from annotation.studies.models import Item, Member, Purpose

HOLD = timedelta(hours=1)  # from the judge's last request
_RENEWED_EVERY = timedelta(minutes=1)
MOST_HELD = 25  # the synset on screen, twenty ahead, and a few whose answers are on their way
_IN_HAND = 2  # the synset on screen, and the next


def assignments_of(member: Member) -> QuerySet[Assignment]:
    return Assignment.objects.filter(study_id=member.study_id, judge_id=member.user_id)


def next_assignment(member: Member, have: Collection[int] = ()) -> Assignment | None:
    """The judge's first reservation or a new one, leaving out items that their page has."""
    with transaction.atomic(savepoint=False):
        return JudgeQueue(member, have).next()


def why_nothing(member: Member) -> str:
    """Why `next_assignment` gave none: paused, held by other judges, or finished."""
    if member.study.is_paused:
        return "paused"
    held = "id IN (SELECT item_id FROM judging_assignment WHERE expires IS NOT NULL)"
    return "held" if _unseen(member, (), f"answered < wanted AND {held}") else "finished"


class _Reservation(NamedTuple):
    item: int
    purpose: str
    turn: int
    is_obsolete: bool = False  # the item has another purpose now, or needs fewer judges
    needs_renewal: bool = False


# Plain SQL, because every save runs it.
_RESERVATIONS = """
    SELECT item.id, own.purpose, item.turn,
        own.purpose <> item.purpose OR (own.purpose = 'real' AND item.taken > item.wanted),
        own.expires < %s
    FROM judging_assignment own JOIN studies_item item ON item.id = own.item_id
    WHERE own.study_id = %s AND own.judge_id = %s AND own.state = 'reserved' ORDER BY own.id
"""


class JudgeQueue:
    """One judge's reservations, brought up to date. Use it inside a transaction.

    `have` are the items that the judge's page shows or has answered, which are left alone. `ahead`
    are those that it holds for later, in its order.
    """

    def __init__(
        self, member: Member, have: Collection[int] = (), ahead: Sequence[int] = ()
    ) -> None:
        self.member, self.have, self.ahead = member, have, ahead
        now = timezone.now()
        renew_before = connection.ops.adapt_datetimefield_value(now + HOLD - _RENEWED_EVERY)
        with connection.cursor() as cursor:
            cursor.execute(_RESERVATIONS, [renew_before, member.study_id, member.user_id])
            self.held = {row[0]: _Reservation(*row) for row in cursor.fetchall()}
        self._release_unwanted()
        if any(reservation.needs_renewal for reservation in self.held.values()):
            assignments_of(member).filter(state=State.RESERVED).update(expires=now + HOLD)

    def order(self) -> list[int]:
        """Return the items still to come: practice, then real ones by turn, checks in their places.

        So an audit or a refit, which changes the turns, does not wait for twenty synsets.
        """
        items = dict.fromkeys([*self.ahead, *self.held])
        waiting = [self.held[item] for item in items if item in self.held and item not in self.have]
        waiting.sort(key=lambda reservation: reservation.purpose != Purpose.PRACTICE)
        real = [reservation for reservation in waiting if reservation.purpose == Purpose.REAL]
        by_turn = iter(sorted(real, key=lambda reservation: reservation.turn))
        return [(next(by_turn) if slot.purpose == Purpose.REAL else slot).item for slot in waiting]

    def next(self) -> Assignment | None:
        """Return the first reservation that the page lacks, or else a new one."""
        member = self.member
        if missing := [item for item in self.order() if item not in self.ahead]:
            return assignments_of(member).select_related("item__synset").get(item_id=missing[0])
        if len(self.held) >= MOST_HELD or member.study.is_paused:
            return None
        have = set(self.have) - set(self.held)
        item = _practice(member, have) or _check_if_due(member, have) or _real(member, have)
        if item is None and places.release_expired():
            member.refresh_from_db(fields=["frontier"])
            item = _real(member, have)
        if item is None and len(self.held) < _IN_HAND:
            places.count_stranded_answers(member)
            item = _from_another_judge(member, have)
        if (item := item or _check(member, have)) is None:
            return None
        self.held[item.pk] = _Reservation(item.pk, item.purpose, item.turn)
        return _reserve(member, item)

    def _release_unwanted(self) -> None:
        """Give back what the study no longer asks for. In a paused one, a judge may finish two."""
        waiting = self.order()
        unwanted = {item for item in waiting if self.held[item].is_obsolete}
        if self.member.study.is_paused:
            begun = len(self.held) - len(waiting)
            unwanted.update(waiting[max(0, _IN_HAND - begun) :])
        if not unwanted:
            return
        for assignment in assignments_of(self.member).filter(item__in=unwanted):
            places.release(assignment)
            del self.held[assignment.item_id]
        self.member.refresh_from_db(fields=["frontier", "has_practised"])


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


def _check_if_due(member: Member, have: Collection[int]) -> Item | None:
    """After half to one and a half times the usual gap, so that it cannot be counted out."""
    usual = member.study.check_every
    shortest = (usual + 1) // 2
    longest = 2 * usual - shortest
    if member.since_check < shortest or random.randint(0, max(longest - member.since_check, 0)):
        return None
    _update(member, since_check=0)
    return _check(member, have)


def _check(member: Member, have: Collection[int]) -> Item | None:
    return _unseen(member, have, "wanted = 0 AND purpose = %s", Purpose.CHECK)


def _real(member: Member, have: Collection[int]) -> Item | None:
    while item := _unseen(member, have, "turn >= %s AND taken < wanted", member.frontier):
        if places.take_place(item.pk):
            _update(member, frontier=item.turn, since_check=member.since_check + 1)
            break
    return item


def _from_another_judge(member: Member, have: Collection[int]) -> Item | None:
    """Take over the place of the spare that is furthest from its judge's screen."""
    spares = places.spare_reservations(member.study_id)
    had = assignments_of(member).filter(item__in={item for _, item in spares})
    closed = {*have, *had.exclude(state=State.RELEASED).values_list("item", flat=True)}
    for assignment, item in spares:
        if item not in closed:
            places.hand_over(assignment)
            _update(member, since_check=member.since_check + 1)
            return Item.objects.get(pk=item)
    return None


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
