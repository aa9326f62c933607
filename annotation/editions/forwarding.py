"""Passing on answers that reach a study after it was carried over, from a page that was open."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from django.db import transaction
from django.db.migrations import Migration

from annotation.editions.succession import Succession
from annotation.judging.answers import add_ticks, set_current, ticks_of
from annotation.judging.batches import carried_batch
from annotation.judging.models import Assignment, State
from annotation.studies.models import Item, Purpose, Study
from lexmap.errors import InputError

# The first release forwarded nothing. Its data gets this migration, and no later data does.
_UPGRADE = "judging.0003_fill_time_and_places"


def forward_if_carried(assignment: Assignment, **signal: object) -> None:
    if successor := assignment.study.successor:
        forward_if_carried(forward_answer(assignment, successor))


def forward_answer(old: Assignment, study: Study) -> Assignment:
    """Give the judge the same answer in the next study, as the carry-over would have.

    If it was undone, or ticks a sense that is gone, they have none there and are asked again.
    """
    item, batch = study.items.get(synset=old.item.synset_id), carried_batch(study)
    purpose = Purpose.REAL if item.purpose == Purpose.REAL else old.purpose
    new, _ = study.assignments.get_or_create(
        item=item, judge_id=old.judge_id, defaults={"state": State.RELEASED, "purpose": purpose}
    )
    if new.judgement and new.judgement.batch != batch:
        raise InputError(
            "You have answered this synset in “{name}” since. That answer stands.", name=study.name
        )
    ticks = ticks_of(old.judgement) if old.judgement else {}
    senses = Succession(old.study.target, study.target, only={*old.item.suggestions, *ticks})
    senses.add_proposals(old.study)
    judgement = copy(old.judgement) if senses.keeps(ticks) else None
    if judgement:
        judgement.pk = judgement.token = None
        judgement.item, judgement.batch, judgement.replaces = item, batch, new.judgement
        judgement.shown = senses.kept(judgement.shown)
        judgement.save(force_insert=True)
        add_ticks(judgement, {senses.same[sense]: relation for sense, relation in ticks.items()})
        carried = set(senses.kept(old.item.suggestions))
        added = [sense for sense in item.suggestions if sense not in carried]
        _ask_for_review(item, added + senses.reworded(ticks))
    if old.assisted:
        Assignment.objects.filter(pk=new.pk).update(assisted=True)
    new.seconds = old.seconds
    set_current(new, judgement)
    return new


def _ask_for_review(item: Item, changed: list[int]) -> None:
    """Send the synset to adjudication if the judge saw some of its senses otherwise, or not."""
    if changed:
        senses = list(dict.fromkeys([*item.changed_senses, *changed]))
        Item.objects.filter(pk=item.pk).update(changed_senses=senses, needs_review=True)


def forward_after_upgrade(plan: Sequence[tuple[Migration, bool]] = (), **signal: object) -> None:
    """Forward what the first release left in carried studies, once its data has been migrated.

    It is no migration itself, because forwarding needs the models' own code.
    """
    if not any(str(migration) == _UPGRADE and not backwards for migration, backwards in plan):
        return
    with transaction.atomic():
        for study in Study.objects.filter(ready=True, predecessor__is_paused=True).order_by("pk"):
            for assignment in _left_behind(study):
                with suppress(InputError):  # the judge has answered in a later study since
                    forward_if_carried(assignment)


def _left_behind(study: Study) -> list[Assignment]:
    """Return the predecessor's answers that were given, corrected or undone since the carry."""
    copies = study.assignments.filter(judgement__batch=carried_batch(study)).exclude(judgement=None)
    rows = copies.values_list("item__synset", "judge", "judgement__created")
    copied = {(synset, judge): created for synset, judge, created in rows}  # a copy keeps its time
    left = []
    earlier = Assignment.objects.filter(study=study.predecessor_id).order_by("judgement")
    for old in earlier.select_related("item", "judgement").defer("item__suggestions").iterator():
        given = old.judgement.created if old.judgement else None
        carried = copied.get((old.item.synset_id, old.judge_id))
        if given != carried and (carried or (given and given > study.created)):
            left.append(old)
    return left
