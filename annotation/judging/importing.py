"""Importing judgements that were made elsewhere."""

from django.db import transaction
from django.utils.translation import gettext_noop

from annotation.accounts.models import User
from annotation.accounts.people import add_user, find_user
from annotation.common import bulk
from annotation.common.messages import message
from annotation.common.names import clean_name
from annotation.jobs import inputs
from annotation.jobs.inputs import Input
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.judging.batches import carried_batch
from annotation.judging.models import Batch, State
from annotation.judging.proposals import proposed_sense
from annotation.judging.records import Record, make_current, records_of, write_records
from annotation.resources.models import Concept
from annotation.studies.models import Role, Study
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from lexmap.formats.judgements import Answer, Details, read_judgements, sense_digest


def plan_judgement_import(study: Study, source: Input, *, replace: bool = False) -> Job:
    title = gettext_noop("Import of judgements")
    return plan(
        import_judgements, title, study.name, study_id=study.pk, source=source, replace=replace
    )


def import_judgements(work: Work, *, study_id: int, source: Input, replace: bool) -> None:
    """An answer that differs from the judge's current one becomes a correction of it.

    One that the judge gave in the browser may well be newer, so it stands unless `replace` is set.
    """
    study = Study.objects.get(pk=study_id)
    work.report(gettext_noop("Reading the file"))
    file = inputs.read_one(source)
    answers = read_judgements(file, study.source.id_resolver(), study.target.id_resolver())
    items = {row[0]: row[1:] for row in study.items.values_list("synset", "pk", "suggestions")}
    for answer in answers:
        if answer.synset not in items:
            raise answer.row.error(
                "The synset “{id}” is not in the study.", id=answer.row.text("synset")
            )
    _require_same_senses(answers)
    batch = Batch(study=study, file=file.name[-300:], job=work.job)
    judges = _judges(answers, batch)
    given = records_of(study.assignments.exclude(judgement=None))
    current = {(one.item, one.judge): one for one in given}
    keyed = {
        (record.item, record.judge): record
        for one in answers
        for record in [_record(study, one, judges[one.judge], *items[one.synset])]
    }
    different = {key: one for key, one in keyed.items() if _is_news(one, current.get(key))}
    own = set() if replace else _answered_in_browser(study)
    fresh = [one for key, one in different.items() if key not in own]
    write_records(batch, fresh, work.counter(gettext_noop("Saving"), len(fresh)))

    offered = dict(items.values())
    corrected = sum((one.item, one.judge) in current for one in fresh)
    unoffered = sum(len(set(one.ticks) - set(offered[one.item])) for one in fresh)
    said = [message("Judgements imported: {count:,}.", count=len(fresh))]
    for template, count in [
        (gettext_noop("Of these, corrections of earlier answers: {count:,}."), corrected),
        (gettext_noop("Already there: {count:,}."), len(keyed) - len(different)),
        (
            gettext_noop(
                "Left out, because the judge answered otherwise in the browser: {count:,}."
            ),
            len(different) - len(fresh),
        ),
        (gettext_noop("New judges, who have no login yet: {count:,}."), len(batch.new_judges)),
        (gettext_noop("Ticks outside the suggestions, kept out of kappa: {count:,}."), unoffered),
    ]:
        if count:
            said.append(message(template, count=count))
    with work.finishing(study.get_absolute_url(), *said):
        make_current(batch, fresh, replace=replace)
        for judge in set(judges.values()):
            if not study.members.filter(user=judge).exists():
                add_roles(study, judge, [Role.JUDGE])


def _answered_in_browser(study: Study) -> set[tuple[int, int]]:
    """Return the item and judge of each such answer, here or before the study was carried over."""
    given = set(study.assignments.exclude(answered_at=None).values_list("item", "judge"))
    if study.predecessor and (batch := carried_batch(study)):
        synsets = dict(study.predecessor.items.values_list("pk", "synset"))
        before = {(synsets[item], judge) for item, judge in _answered_in_browser(study.predecessor)}
        carried = study.assignments.filter(judgement__batch=batch)
        rows = carried.values_list("item", "item__synset", "judge")
        given.update((item, judge) for item, synset, judge in rows if (synset, judge) in before)
    return given


def _record(
    study: Study, answer: Answer[int], judge: User, item: int, offered: list[int]
) -> Record:
    ticks = dict(answer.senses)
    for proposal, relation in answer.proposals.items():
        synset = Concept.objects.get(pk=answer.synset)
        ticks[proposed_sense(study.target_id, synset, judge.pk, proposal)] = relation
    if answer.details.answer_state == State.SKIPPED:
        ticks = {}
    return Record(
        item, judge.pk, ticks, offered if answer.shown is None else answer.shown, answer.details
    )


def _is_news(record: Record, current: Record | None) -> bool:
    """A skip never takes the place of an answer. Details count where the file gives any."""
    if not current:
        return True
    skips = [one.details.answer_state == State.SKIPPED for one in (record, current)]
    if skips[0] != skips[1]:
        return skips[1]
    old, new = (one.details._replace(answered_at=None, seconds=None) for one in (current, record))
    new = new._replace(comment=new.comment or old.comment)  # exports under pseudonyms have none
    return record.ticks != current.ticks or (record.details != Details() and new != old)


def _require_same_senses(answers: list[Answer[int]]) -> None:
    """Editions renumber their senses, so an id alone may name another one here."""
    digests = {
        pk: sense_digest(definition)
        for ids in bulk.id_lists({sense for one in answers for sense in one.digests})
        for pk, definition in Concept.objects.filter(pk__in=ids).values_list("pk", "definition")
    }
    for answer in answers:
        if any(digests[sense] != digest for sense, digest in answer.digests.items()):
            raise answer.row.error(
                "A ticked sense is defined otherwise here. If the file is from another edition, "
                "import it there and carry the study over. Else empty the column sense_digest."
            )


def _judges(answers: list[Answer[int]], batch: Batch) -> dict[str, User]:
    """Find or add each judge, and save the batch with those that it added."""
    judges = {}
    # Only for the study's own people, or an owner could unmask those of any other study.
    members = batch.study.members.select_related("user")
    unmasked = {member.user.pseudonym: member.user for member in members}
    with transaction.atomic():
        for answer in answers:
            if answer.judge not in judges:
                try:
                    judge = unmasked.get(answer.judge.lower()) or find_user(
                        clean_name(answer.judge)
                    )
                except InputError as error:
                    raise error.at(answer.row.file, answer.row.number) from None
                if judge is None:
                    judge = add_user(answer.judge)
                    batch.new_judges.append(judge.pk)
                judges[answer.judge] = judge
        batch.save()
    return judges
