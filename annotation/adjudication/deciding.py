"""Making and withdrawing decisions."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from annotation.accounts.models import User
from annotation.adjudication.models import Case, Decision
from annotation.judging.models import Relation
from annotation.studies.models import Item, Purpose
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
) -> None:
    """No ticks decide that there is no link. For a practice or check item this is its answer."""
    if item.study.target.concepts.filter(pk__in=ticks).count() < len(ticks):
        raise InputError("A ticked sense is not in the study's dictionary.")
    with transaction.atomic():
        _advance(item, seen_revision)
        decision = Decision.objects.create(
            item=item,
            adjudicator=adjudicator,
            ticks=list(ticks.items()),
            note=note,
            revision=seen_revision + 1,
        )
        Case.objects.update_or_create(item=item, defaults={"decision": decision})
        purpose = purpose or item.purpose
        if purpose != Purpose.REAL:
            exact = [sense for sense, relation in ticks.items() if relation == Relation.EXACT]
            set_purpose(item, purpose, exact, note)
        elif item.purpose != Purpose.REAL:
            set_purpose(item, purpose, [], "")


def withdraw(item: Item, *, seen_revision: int) -> None:
    """The study's rule applies again. The decision stays on record."""
    if item.purpose != Purpose.REAL:
        raise InputError("A practice or check item needs its answer. Make it ordinary first.")
    with transaction.atomic():
        _advance(item, seen_revision)
        Case.objects.filter(item=item).update(decision=None)


def _advance(item: Item, seen: int) -> None:
    if not Item.objects.filter(pk=item.pk, revision=seen).update(revision=F("revision") + 1):
        raise InputError(
            "An answer or a decision for this synset came in meanwhile. Look again, then save."
        )
