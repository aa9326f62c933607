"""Making and withdrawing decisions."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from annotation.accounts.models import User
from annotation.adjudication.models import Case, Decision
from annotation.judging.models import Relation
from annotation.studies.models import Item, Purpose, Role
from annotation.studies.rules import set_purpose
from lexmap.errors import InputError


def decide(
    item: Item,
    adjudicator: User,
    ticks: Mapping[int, str],
    *,
    seen_revision: int,
    note: str = "",
    purpose: str = "",
    saw_answers: bool = True,
) -> None:
    """Make the ticks the item's links, or with no ticks decide that it has none.

    For a practice or check item they are also the known answer, which only an owner may set.
    """
    if item.study.target.concepts.filter(pk__in=ticks).count() < len(ticks):
        raise InputError("A ticked sense is not in the study's dictionary.")
    purpose = purpose or item.purpose
    involves_known_answer = {purpose, item.purpose} != {Purpose.REAL}
    if involves_known_answer and not _is_owner(adjudicator, item):
        raise InputError(
            "Nothing was saved: only an owner can change the answer of a practice or check item."
        )
    with transaction.atomic():
        _advance(item, seen_revision)
        decision = Decision.objects.create(
            item=item,
            adjudicator=adjudicator,
            ticks=list(ticks.items()),
            note=note,
            # One behind the item keeps it in the queue, for somebody who may read the answers.
            revision=seen_revision + 1 if saw_answers else seen_revision,
        )
        Case.objects.update_or_create(item=item, defaults={"decision": decision})
        if purpose != Purpose.REAL:
            exact = [sense for sense, relation in ticks.items() if relation == Relation.EXACT]
            set_purpose(item, purpose, exact, note)
        elif item.purpose != Purpose.REAL:
            set_purpose(item, purpose, [], "")


def withdraw(item: Item, *, seen_revision: int) -> None:
    """Let the study's rule apply again. The decision stays on record."""
    with transaction.atomic():
        if not Case.objects.filter(item=item).exclude(decision=None).exists():
            raise InputError("The decision has already been withdrawn.")
        _advance(item, seen_revision)
        if item.purpose != Purpose.REAL:
            raise InputError("A practice or check item needs its answer. Make it ordinary first.")
        Case.objects.filter(item=item).update(decision=None)


def _is_owner(user: User, item: Item) -> bool:
    member = user.memberships.filter(study=item.study_id).first()
    return member.may(Role.OWNER) if member else user.is_admin


def _advance(item: Item, seen: int) -> None:
    """Raise the item's revision, or refuse if it has changed since the page was shown."""
    if Item.objects.filter(pk=item.pk, revision=seen).update(revision=F("revision") + 1):
        return
    if newer := Decision.objects.filter(case__item=item, revision__gt=seen).first():
        raise InputError(
            "A decision by {name} came in meanwhile, so nothing was saved. It is shown beside your "
            "ticks. Deciding again replaces it.",
            name=newer.adjudicator.username,
        )
    raise InputError(
        "An answer or another change to this synset came in meanwhile, so nothing was saved. "
        "Your ticks are still here. Look again, then decide."
    )
