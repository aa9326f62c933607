"""Carrying a study over: a new study on the new edition, with the work that still holds."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from annotation.adjudication.links import standing_decisions
from annotation.adjudication.models import Case, Decision
from annotation.common import bulk
from annotation.common.messages import message
from annotation.common.names import MAX_LENGTH, clean_name
from annotation.common.rows import change
from annotation.editions.forwarding import forward_answer
from annotation.editions.succession import Succession, editions_since
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.judging.models import Batch
from annotation.judging.places import count_as_ordinary
from annotation.judging.records import Record, make_current, records_of, write_records
from annotation.resources.choosing import require_present
from annotation.resources.models import Resource
from annotation.studies.making import require_free_name, suggestions_checksum
from annotation.studies.models import Item, Purpose, Study
from annotation.studies.rules import set_quotas
from annotation.studies.team import set_roles
from lexmap.errors import InputError

_RULES = (
    *("source_id", "base_id", "source_language", "target_language", "size", "judges_per_synset"),
    *("overlap_percent", "overlap_judges", "allows_relations", "check_every", "link_rule"),
    "guideline_version",
)


def plan_carry(study: Study, edition: Resource, name: str = "") -> Job:
    editions_since(study.target, edition)
    _require_no_successor(study)
    name = clean_name(name or f"{study} ({edition})"[:MAX_LENGTH])
    require_free_name(name)
    title = gettext_noop("Carrying over")
    return plan(carry, title, study.name, study_id=study.pk, edition_id=edition.pk, name=name)


def _require_no_successor(study: Study) -> None:
    if successor := study.successors.filter(ready=True).first():
        raise InputError("It has been carried over already, as “{name}”.", name=successor.name)


def carry(work: Work, *, study_id: int, edition_id: int, name: str) -> None:
    """An answer that ticks a sense which is gone stays behind, and its judge is asked again."""
    old, [edition] = Study.objects.get(pk=study_id), require_present([edition_id])
    work.report(gettext_noop("Reading the study"))
    stamp, senses = old.stamp(), Succession(old.target, edition)
    senses.add_proposals(old)
    items = list(old.items.order_by("position"))
    answers = list(records_of(old.assignments.exclude(judgement=None).order_by("pk")))
    decisions = {one.item_id: one for one in standing_decisions(old)}
    ticked: dict[int, set[int]] = defaultdict(set)
    for answer in answers:
        ticked[answer.item].update(answer.ticks)
    rows = [_item_fields(item, ticked[item.pk], decisions.get(item.pk), senses) for item in items]

    new = _copy(work, old, edition, name, {row["synset"]: row["suggestions"] for row in rows})
    values = (list(row.values()) for row in rows)
    bulk.insert(Item, list(rows[0]), values, study=new, wanted=new.judges_per_synset)
    new_ids = new.items.order_by("position").values_list("pk", flat=True)
    twins = {item.pk: pk for item, pk in zip(items, new_ids, strict=True)}
    records = [
        Record(
            twins[one.item],
            one.judge,
            {senses.same[sense]: relation for sense, relation in one.ticks.items()},
            senses.kept(one.shown),
            one.details,
        )
        for one in answers
        if senses.keeps(one.ticks)
    ]
    batch = Batch.objects.create(study=new, file=old.name, job=work.job)
    write_records(batch, records, work.counter(gettext_noop("Saving"), len(records)))
    said = message(
        "Made “{name}”, and paused “{old}”. Answers carried over: {answers:,} of {total:,}. "
        "Synsets whose senses changed, and so go to adjudication: {changed:,}.",
        name=name,
        old=old.name,
        answers=len(records),
        total=len(answers),
        changed=sum(row["needs_review"] for row in rows),
    )
    with work.finishing(new.get_absolute_url(), said):
        changed = _changed_since(old, items, decisions) if old.stamp() != stamp else []
        require_free_name(name)
        _require_no_successor(old)
        change(old, is_paused=True)
        set_quotas(new, new.items.all())
        make_current(batch, records, replace=True)
        for item, row in zip(items, rows, strict=True):
            if item.purpose != row["purpose"]:
                count_as_ordinary(new.items.get(pk=twins[item.pk]))
        _copy_people(old, new)
        _copy_decisions(
            new,
            {twins[item.pk]: (item, decisions[item.pk]) for item in items if item.pk in decisions},
            senses,
        )
        for assignment in old.assignments.filter(
            item__in=changed, item__judgements__judge=F("judge")
        ).distinct():
            forward_answer(assignment, new)
        new.publish()


def _changed_since(old: Study, items: list[Item], decisions: Mapping[int, Decision]) -> list[int]:
    """Return the items that judges answered while the study was being copied."""
    if set(standing_decisions(old)) != set(decisions.values()):
        raise InputError("An adjudicator decided a synset meanwhile. Carry the study over again.")
    revisions = dict(old.items.values_list("pk", "revision"))
    return [item.pk for item in items if revisions[item.pk] != item.revision]


def _item_fields(
    item: Item, ticked: set[int], decision: Decision | None, senses: Succession
) -> dict[str, Any]:
    added = senses.added_beside(item.suggestions)
    decided = [sense for sense, _ in decision.ticks] if decision else []
    is_pending = item.needs_review and not (decision and decision.revision >= item.revision)
    changed = [*added, *senses.reworded(sorted({*ticked, *decided}))] if item.revision else []
    changed += senses.kept(item.changed_senses) if is_pending else []
    origins = zip(item.suggestions, item.origins, strict=False)
    # A practice or check item whose answer is gone becomes an ordinary one.
    is_whole = senses.keeps(item.expected)
    return {
        "position": item.position,
        "turn": item.position,
        "synset": item.synset_id,
        "suggestions": senses.kept(item.suggestions) + added,
        "origins": [bits for sense, bits in origins if sense in senses.same],
        "changed_senses": changed,
        "needs_review": bool(changed) or is_pending or not senses.keeps(decided),
        "purpose": item.purpose if is_whole else Purpose.REAL.value,
        "expected": senses.kept(item.expected) if is_whole else [],
        "explanation": item.explanation if is_whole else "",
    }


def _copy(
    work: Work, old: Study, edition: Resource, name: str, offered: dict[int, list[int]]
) -> Study:
    """Leave to publish the dictionary's texts is not copied: an edition has its own licence."""
    with transaction.atomic():
        require_present([edition.pk])
        return Study.objects.create(
            name=name,
            target=edition,
            predecessor=old,
            checksum=suggestions_checksum(old.source, edition, offered),
            suggestions=sum(map(len, offered.values())),
            job=work.job,
            **{field: getattr(old, field) for field in _RULES},
        )


def _copy_people(old: Study, new: Study) -> None:
    for member in old.members.select_related("user"):
        set_roles(new, member.user, member.roles)
    old.invitations.update(study=new)  # so that links which were sent lead to the work
    for one in old.guidelines.all():
        new.guidelines.create(
            version=one.version, text=one.text, author=one.author, created=one.created
        )


def _copy_decisions(
    new: Study, decided: Mapping[int, tuple[Item, Decision]], senses: Succession
) -> None:
    """Even one that lost a sense: without it, what it rejected would be linked again."""
    for ids in bulk.id_lists(decided):
        new.items.filter(pk__in=ids).update(revision=F("revision") + 1)
    states = {pk: rest for pk, *rest in new.items.values_list("pk", "revision", "needs_review")}
    copies = Decision.objects.bulk_create(
        Decision(
            item_id=pk,
            adjudicator_id=one.adjudicator_id,
            ticks=[[senses.same[sense], name] for sense, name in one.ticks if sense in senses.same],
            note=one.note,
            # It is open again if its item's revision is beyond its own.
            revision=states[pk][0] - (states[pk][1] or one.revision < item.revision),
            created=one.created,
        )
        for pk, (item, one) in decided.items()
    )
    Case.objects.bulk_create(Case(item_id=one.item_id, decision=one) for one in copies)
