"""Which synset a judge gets next. No synset gets more judges than the study asks for."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.judging.models import Assignment, State
from annotation.studies.models import Item, Member

HOLD = timedelta(hours=1)
MOST_HELD = 3  # the synset on screen, the prefetched one, and one whose answer is on its way


def assignments_of(member: Member) -> QuerySet[Assignment]:
    return Assignment.objects.filter(study_id=member.study_id, judge_id=member.user_id)


def next_assignment(member: Member, have: Collection[int] = ()) -> Assignment | None:
    """The judge's oldest reservation or a new one, leaving out items that their page has."""
    with transaction.atomic():
        reserved = assignments_of(member).filter(state=State.RESERVED)
        held = list(reserved.select_related("item__synset").order_by("expires"))
        if waiting := next((one for one in held if one.item_id not in have), None):
            if waiting.expires and waiting.expires < timezone.now() + HOLD / 2:
                reserved.update(expires=F("expires") + (timezone.now() + HOLD - waiting.expires))
            return waiting
        if len(held) >= MOST_HELD:
            return None
        found = _reserve(member, have)
        if found is None and release_expired():
            member.refresh_from_db(fields=["frontier"])
            found = _reserve(member, have)
        return found


def _reserve(member: Member, have: Collection[int]) -> Assignment | None:
    mine = Assignment.objects.filter(item=OuterRef("pk"), judge_id=member.user_id)
    candidates = Item.objects.filter(
        ~Exists(mine.exclude(state=State.RELEASED)),
        study_id=member.study_id,
        position__gte=member.frontier,
        taken__lt=F("wanted"),
    )
    for item in candidates.select_related("synset").order_by("position")[: len(have) + 1]:
        if item.pk not in have and take_place(item.pk):
            # Only if no release has moved the frontier back in the meantime.
            unmoved = Member.objects.filter(pk=member.pk, frontier=member.frontier)
            if unmoved.update(frontier=item.position):
                member.frontier = item.position
            assignment = Assignment(
                study_id=member.study_id,
                item=item,
                judge_id=member.user_id,
                expires=timezone.now() + HOLD,
            )
            Assignment.objects.bulk_create(
                [assignment],
                update_conflicts=True,
                unique_fields=["item", "judge"],
                update_fields=["state", "expires"],
            )
            return assignment
    return None


def take_place(item_id: int) -> bool:
    vacant = Item.objects.filter(pk=item_id, taken__lt=F("wanted"))
    return bool(vacant.update(taken=F("taken") + 1))


def give_up_place(item: Item) -> None:
    """To a late answer, if one is waiting; else back to the pool."""
    Item.objects.filter(pk=item.pk).update(taken=F("taken") - 1)
    late = item.assignments.filter(state=State.LATE).order_by("judgement").first()
    if late and take_place(item.pk):
        Assignment.objects.filter(pk=late.pk).update(state=State.ANSWERED)
        Item.objects.filter(pk=item.pk).update(answered=F("answered") + 1)
    else:
        ahead = Member.objects.filter(study_id=item.study_id, frontier__gt=item.position)
        ahead.update(frontier=item.position)


def release_expired(**signal: object) -> int:
    """Return abandoned reservations to the pool."""
    expired = Assignment.objects.filter(expires__lt=timezone.now())
    released = 0
    for assignment in list(expired.select_related("item")):
        with transaction.atomic():
            if expired.filter(pk=assignment.pk).update(state=State.RELEASED, expires=None):
                give_up_place(assignment.item)
                released += 1
    return released


def recount(items: QuerySet[Item]) -> None:
    """After a write in bulk."""

    def counted(*states: State) -> Coalesce:
        rows = Assignment.objects.filter(item=OuterRef("pk"), state__in=states)
        return Coalesce(Subquery(rows.values("item").annotate(n=Count("pk")).values("n")), 0)

    items.update(taken=counted(State.RESERVED, State.ANSWERED), answered=counted(State.ANSWERED))
