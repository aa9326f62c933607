"""Changing a study's rules."""

from django.db import transaction

from annotation.studies.making import require_free_name
from annotation.studies.models import Study


def save_rules(study: Study) -> None:
    """A lower number of judges removes no answer."""
    with transaction.atomic():
        require_free_name(study.name, study.pk)
        study.save()
        wanted = study.judges_per_synset
        if study.items.exclude(wanted=wanted).update(wanted=wanted):
            study.members.update(frontier=0)
