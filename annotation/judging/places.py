"""An item's places: one for each judge that the study wants on it. None is ever given twice."""

from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.common.bulk import execute
from annotation.judging.models import Assignment, State
from annotation.studies.models import Item, Member, Purpose

HOLDING = (State.RESERVED, State.ANSWERED)


# Building a query takes Django ten times as long as running it, so the few statements that
# every save needs are plain SQL.


def take_place(item_id: int) -> bool:
    sql = "UPDATE studies_item SET taken = taken + 1 WHERE id = %s AND taken < wanted"
    return bool(execute(sql, item_id))


def give_up_place(item: Item) -> None:
    """To a late answer, if one is waiting; else back to the pool."""
    Item.objects.filter(pk=item.pk).update(taken=F("taken") - 1)
    late = item.assignments.filter(state=State.LATE).order_by("judgement").first()
    if late and take_place(item.pk):
        Assignment.objects.filter(pk=late.pk).update(state=State.ANSWERED)
        note_change(item.pk, answers=1)
    else:
        reopen(item)


def reopen(item: Item) -> None:
    """Let judges who have passed this item find it again."""
    ahead = Member.objects.filter(study_id=item.study_id, frontier__gt=item.turn)
    ahead.update(frontier=item.turn)


def note_change(item_id: int, answers: int = 0) -> None:
    sql = "UPDATE studies_item SET answered = answered + %s, revision = revision + 1 WHERE id = %s"
    execute(sql, answers, item_id)


def release_expired(**signal: object) -> int:
    """Return abandoned reservations to the pool."""
    expired = Assignment.objects.filter(expires__lt=timezone.now())
    released = 0
    for assignment in list(expired.select_related("item")):
        with transaction.atomic():
            if expired.filter(pk=assignment.pk).update(state=State.RELEASED, expires=None):
                released += 1
                if assignment.purpose == Purpose.REAL:
                    give_up_place(assignment.item)
                else:
                    own = Member.objects.filter(study=assignment.study_id, user=assignment.judge_id)
                    own.update(has_practised=False)
    return released


def recount(items: QuerySet[Item]) -> None:
    """After a write in bulk."""

    def counted(*states: State) -> Coalesce:
        rows = Assignment.objects.filter(
            item=OuterRef("pk"), state__in=states, purpose=Purpose.REAL
        )
        return Coalesce(Subquery(rows.values("item").annotate(n=Count("pk")).values("n")), 0)

    items.update(
        taken=counted(*HOLDING), answered=counted(State.ANSWERED), revision=F("revision") + 1
    )
