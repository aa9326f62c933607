"""Importing judgements that were made elsewhere."""

from collections import defaultdict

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
from annotation.judging.models import Batch, Judgement, State, Tick
from annotation.judging.places import recount
from annotation.studies.models import Role, Study
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from lexmap.formats.study_files import Answer, read_judgements

# One statement, so that the write lock is held for a moment however large the file is.
_MAKE_CURRENT = """
    INSERT INTO judging_assignment
        (study_id, item_id, judge_id, state, judgement_id, purpose, assisted)
    SELECT %s, item_id, judge_id, %s, id, purpose, assisted
    FROM judging_judgement WHERE batch_id = %s
    ON CONFLICT (item_id, judge_id) DO UPDATE SET
        state = excluded.state, judgement_id = excluded.judgement_id,
        purpose = excluded.purpose, expires = NULL
    WHERE %s OR judging_assignment.answered_at IS NULL
"""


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
    batch = Batch(study=study, file=file.name[-300:], job=work.job)
    judges = _judges(answers, batch)
    current = _current_ticks(study)
    keyed = {(items[one.synset][0], judges[one.judge].pk): one for one in answers}
    different = {key: one for key, one in keyed.items() if current.get(key) != one.senses}
    own = (
        set()
        if replace
        else set(study.assignments.exclude(answered_at=None).values_list("item", "judge"))
    )
    fresh = {key: one for key, one in different.items() if key not in own}

    bulk.insert(
        Judgement,
        ("item", "judge", "shown"),
        ((*key, items[answer.synset][1]) for key, answer in fresh.items()),
        work.counter(gettext_noop("Saving"), len(fresh)),
        batch=batch,
    )
    written = batch.judgements.values_list("pk", "item", "judge")
    ticks = [
        (pk, *tick) for pk, item, judge in written for tick in fresh[item, judge].senses.items()
    ]
    bulk.insert(Tick, ("judgement", "sense", "relation"), ticks)

    corrected = sum(key in current for key in fresh)
    unoffered = sum(len(set(one.senses) - set(items[one.synset][1])) for one in fresh.values())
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
        bulk.execute(_MAKE_CURRENT, study.pk, State.ANSWERED, batch.pk, replace)
        recount(study.items.filter(pk__in=batch.judgements.values("item")))
        for judge in set(judges.values()):
            if not study.members.filter(user=judge).exists():
                add_roles(study, judge, [Role.JUDGE])
        batch.publish()


def _judges(answers: list[Answer[int]], batch: Batch) -> dict[str, User]:
    """Find or add each judge, and save the batch with those that it added."""
    judges = {}
    with transaction.atomic():
        for answer in answers:
            if answer.judge not in judges:
                try:
                    judge = find_user(clean_name(answer.judge))
                except InputError as error:
                    raise error.at(answer.row.file, answer.row.number) from None
                if judge is None:
                    judge = add_user(answer.judge)
                    batch.new_judges.append(judge.pk)
                judges[answer.judge] = judge
        batch.save()
    return judges


def _current_ticks(study: Study) -> dict[tuple[int, int], dict[int, str]]:
    """By item and judge. An answer of none is empty."""
    rows = study.assignments.filter(state=State.ANSWERED).values_list(
        "item", "judge", "judgement__ticks__sense", "judgement__ticks__relation"
    )
    current: dict[tuple[int, int], dict[int, str]] = defaultdict(dict)
    for item, judge, sense, relation in rows:
        current[item, judge].update({sense: relation} if sense else {})
    return current
