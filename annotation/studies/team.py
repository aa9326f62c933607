"""A study's people."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.studies.models import Invitation, Member, Role, Study
from lexmap.errors import InputError


def set_roles(study: Study, user: User, roles: Iterable[str]) -> None:
    """No roles take a person out of the study. What they judged stays."""
    ordered = [role for role in Role.values if role in set(roles)]
    Member.objects.update_or_create(study=study, user=user, defaults={"roles": ordered})


def add_roles(study: Study, user: User, roles: Iterable[str]) -> None:
    with transaction.atomic():
        held = study.members.filter(user=user).values_list("roles", flat=True).first()
        set_roles(study, user, [*(held or []), *roles])


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now(), places__gt=0, study__ready=True)


def accept(invitation: Invitation, user: User, *, new_account: bool = False) -> None:
    """Opening the same link again takes no second place."""
    with transaction.atomic():
        own = invitation.study.members.filter(user=user)
        if set(invitation.roles) <= set(own.values_list("roles", flat=True).first() or ()):
            return
        if not open_invitations().filter(pk=invitation.pk).update(places=F("places") - 1):
            raise InputError("This invitation has expired, or all its places are taken.")
        add_roles(invitation.study, user, invitation.roles)
        if new_account:
            own.update(joined_with_new_account=True)


def may_reset_password(owner: User, member: Member) -> bool:
    """A reset hands the account over, so an owner gets it only for accounts that are all theirs."""
    if owner.is_admin:
        return True
    owned = {one.study_id for one in owner.memberships.all() if Role.OWNER in one.roles}
    theirs = {one.study_id for one in member.user.memberships.all()}
    return member.joined_with_new_account and not member.user.is_admin and theirs <= owned
