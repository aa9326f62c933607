"""A study's imports of judgements, and withdrawing one."""

from django.db import transaction
from django.db.models import QuerySet

from annotation.common.rows import change, note
from annotation.judging import places
from annotation.judging.models import Assignment, Batch, State
from annotation.studies.models import Study
from lexmap.errors import InputError


def carried_batch(study: Study) -> Batch | None:
    """Return the answers that a study got from the one that it was carried over from."""
    return study.batches.order_by("pk").first() if study.predecessor_id else None


def imported_batches(study: Study) -> QuerySet[Batch]:
    batches = study.batches.filter(ready=True).order_by("-pk")
    carried = carried_batch(study)
    return batches.exclude(pk=carried.pk) if carried else batches


def withdraw_batch(batch: Batch) -> int:
    """Stop counting an import's answers, and return how many were current.

    What they replaced counts again. An answer that a judge has corrected since is left as it is.
    """
    study = batch.study
    with transaction.atomic():
        if study.batches.filter(pk=batch.pk, is_withdrawn=True).exists():
            raise InputError("This import has been withdrawn already.")
        change(batch, is_withdrawn=True)
        note(batch, is_withdrawn=True)
        current = Assignment.objects.filter(judgement__batch=batch)
        count = current.count()
        corrected = current.exclude(judgement__replaces=None)
        for assignment in corrected.select_related("judgement__replaces__batch"):
            _restore_earlier(assignment)
        current.update(state=State.RELEASED, judgement=None, answered_at=None, seconds=None)

        items = study.items.filter(pk__in=batch.judgements.values("item"))
        places.recount(items)
        for item in items.filter(assignments__state=State.LATE).distinct():
            places.admit_late_answers(item)
        study.members.update(frontier=0, has_practised=False)
        # Judges who came with the file, and never logged in, leave with it.
        active = study.assignments.exclude(judgement=None).values("judge")
        added = study.members.filter(user__in=batch.new_judges, user__last_login=None)
        for member in added.exclude(user__in=active):
            if not member.user.has_usable_password():
                member.delete()
    return count


def _restore_earlier(assignment: Assignment) -> None:
    if not (earlier := assignment.judgement and assignment.judgement.earlier()):
        return
    if earlier.skipped:
        assignment.state = State.SKIPPED
    assignment.judgement = earlier
    assignment.save(update_fields=["state", "judgement"])
