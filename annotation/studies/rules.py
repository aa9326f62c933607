"""Changing a study's rules and guidelines."""

from django.db import transaction
from django.db.models import Case, F, QuerySet, Value, When
from django.db.models.lookups import LessThan

from annotation.accounts.models import User
from annotation.common.rows import note
from annotation.studies.making import require_free_name
from annotation.studies.models import Item, Purpose, Study
from annotation.studies.signals import made_ordinary


def save_rules(study: Study, fields: list[str]) -> None:
    with transaction.atomic():
        require_free_name(study.name, study.pk)
        study.save(update_fields=fields)
        set_quotas(study, study.items.all())


def set_quotas(study: Study, items: QuerySet[Item]) -> None:
    """Give items the number of judges that the rules ask for. A lower one removes no answer."""
    # Steps of 37 visit all of 0 to 99, so the share is exact and even, and a larger one keeps
    # the synsets of a smaller one.
    overlaps = LessThan(F("position") * 37 % 100, study.overlap_percent)
    wanted = Case(
        When(purpose__in=[Purpose.PRACTICE, Purpose.CHECK], then=Value(0)),
        When(overlaps, then=Value(max(study.overlap_judges, study.judges_per_synset))),
        default=Value(study.judges_per_synset),
    )
    if items.exclude(wanted=wanted).update(wanted=wanted):
        study.members.update(frontier=0)


def set_purpose(item: Item, purpose: str, expected: list[int], explanation: str) -> None:
    """Make an item one for practice or a check, with its known answer, or ordinary again."""
    with transaction.atomic():
        own = Item.objects.filter(pk=item.pk)
        was_known = own.exclude(purpose=Purpose.REAL).exists()
        own.update(purpose=purpose, expected=expected, explanation=explanation)
        note(item.study, synset=item.synset.key, purpose=purpose)
        set_quotas(item.study, own)
        item.study.members.update(has_practised=False)
        if was_known and purpose == Purpose.REAL:
            made_ordinary.send(Item, item=item)


def revise_guidelines(study: Study, text: str, author: User | None) -> bool:
    """Add a version, unless the text is that of the last one."""
    with transaction.atomic():
        last = study.guidelines.first()
        if text == (last.text if last else ""):
            return False
        study.guideline_version = last.version + 1 if last else 1
        study.guidelines.create(version=study.guideline_version, text=text, author=author)
        study.save(update_fields=["guideline_version"])
        return True
