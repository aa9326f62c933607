"""An item's places: one for each judge that the study wants on it. None is ever given twice."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.common.bulk import execute, raw_rows
from annotation.judging.models import Assignment, State
from annotation.studies.models import Item, Member, Purpose

HOLDING = (State.RESERVED, State.ANSWERED)
_NEVER_SPARE = 3  # the synset on screen, the next, and one whose answer is on its way


# Building a query takes Django ten times as long as running it, so the few statements that
# every save needs are plain SQL.


def take_place(item_id: int) -> bool:
    sql = "UPDATE studies_item SET taken = taken + 1 WHERE id = %s AND taken < wanted"
    return bool(execute(sql, item_id))


def spare_reservations(study_id: int) -> list[tuple[int, int]]:
    """Return the assignment and item of each spare, those that their judge would reach last first.

    A spare is a reservation beyond a judge's first few, held only in case their connection drops.
    """
    reserved = Assignment.objects.filter(
        expires__isnull=False,
        study=study_id,
        purpose=Purpose.REAL,
        item__taken__lte=F("item__wanted"),
    )
    queues: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for judge, *spare in raw_rows(
        reserved.order_by("item__turn").values_list("judge", "pk", "item")
    ):
        queues[judge].append(tuple(spare))
    ranked = [pair for queue in queues.values() for pair in enumerate(queue[_NEVER_SPARE:])]
    return [spare for _rank, spare in sorted(ranked, reverse=True)]


def hand_over(assignment_id: int) -> None:
    """End a reservation, but leave its place taken, for the caller to fill."""
    Assignment.objects.filter(pk=assignment_id).update(state=State.RELEASED, expires=None)


def take_spare_place(item: Item) -> bool:
    """Free a place for an answer, which is worth more than a spare that nobody has looked at."""
    spares = (assignment for assignment, of in spare_reservations(item.study_id) if of == item.pk)
    if assignment := next(spares, None):
        hand_over(assignment)
    return bool(assignment)


def give_up_place(item: Item) -> None:
    """To a late answer, if one is waiting; else back to the pool."""
    Item.objects.filter(pk=item.pk).update(taken=F("taken") - 1)
    if admit_late_answers(item):
        note_change(item.pk)
    else:
        reopen(item)


def admit_late_answers(item: Item) -> int:
    """Count late answers, oldest first, for as long as there is room. Return how many."""
    admitted = 0
    for late in item.assignments.filter(state=State.LATE).order_by("judgement"):
        if not take_place(item.pk):
            break
        Assignment.objects.filter(pk=late.pk).update(state=State.ANSWERED)
        Item.objects.filter(pk=item.pk).update(answered=F("answered") + 1)
        admitted += 1
    return admitted


def count_as_ordinary(item: Item, **signal: object) -> None:
    """Let the answers to a former practice or check item fill its places.

    Its judges cannot be asked again, so otherwise the item might never get its answers.
    """
    known = item.assignments.exclude(purpose=Purpose.REAL)
    # Practice shows the expected answer, so whatever a judge says after their first is assisted.
    practice = item.judgements.filter(purpose=Purpose.PRACTICE, skipped=False)
    earlier = practice.filter(judge=OuterRef("judge"), pk__lt=OuterRef("pk"))
    practice.filter(Exists(earlier)).update(assisted=True)
    known.filter(judge__in=practice.values("judge")).update(assisted=True)
    known.filter(state=State.RESERVED).update(state=State.RELEASED, expires=None)
    known.filter(state=State.ANSWERED).update(state=State.LATE)
    known.update(purpose=Purpose.REAL)
    admit_late_answers(item)


def count_stranded_answers(member: Member) -> None:
    """Count the judge's answers that are kept out of a synset which now has room for them.

    They are late ones, or imported answers to what was a practice or check item elsewhere. The
    judge cannot be asked again, so otherwise the synset might never get its answers.
    """
    uncounted = Q(state=State.LATE) | (Q(state=State.ANSWERED) & ~Q(purpose=Purpose.REAL))
    own = Assignment.objects.filter(uncounted, study=member.study_id, judge=member.user_id)
    for item in Item.objects.filter(pk__in=own.values("item"), taken__lt=F("wanted")):
        count_as_ordinary(item)
        note_change(item.pk)


def reopen(item: Item) -> None:
    """Let judges who have passed this item find it again."""
    ahead = Member.objects.filter(study_id=item.study_id, frontier__gt=item.turn)
    ahead.update(frontier=item.turn)


def note_change(item_id: int, answers: int = 0) -> None:
    sql = "UPDATE studies_item SET answered = answered + %s, revision = revision + 1 WHERE id = %s"
    execute(sql, answers, item_id)


def release(assignment: Assignment) -> None:
    """End a reservation, and return its item to the pool."""
    hand_over(assignment.pk)
    if assignment.purpose == Purpose.REAL:
        give_up_place(assignment.item)
    else:
        own = Member.objects.filter(study=assignment.study_id, user=assignment.judge_id)
        own.update(has_practised=False)


def release_expired(**signal: object) -> int:
    """Return abandoned reservations to the pool."""
    expired = Assignment.objects.filter(expires__lt=timezone.now())
    released = 0
    for pk in list(expired.values_list("pk", flat=True)):
        with transaction.atomic():
            if assignment := expired.filter(pk=pk).select_related("item").first():
                release(assignment)
                released += 1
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
