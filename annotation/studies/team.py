"""A study's people."""

from collections.abc import Iterable

from django.db import transaction

from annotation.accounts.models import User
from annotation.studies.models import Member, Role, Study


def set_roles(study: Study, user: User, roles: Iterable[str]) -> None:
    """No roles take a person out of the study. What they judged stays."""
    ordered = [role for role in Role.values if role in set(roles)]
    Member.objects.update_or_create(study=study, user=user, defaults={"roles": ordered})


def add_roles(study: Study, user: User, roles: Iterable[str]) -> None:
    with transaction.atomic():
        held = study.members.filter(user=user).values_list("roles", flat=True).first()
        set_roles(study, user, [*(held or []), *roles])
