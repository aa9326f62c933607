"""The Team page and invitations."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.accounts.forms import AccountForm
from annotation.accounts.models import User
from annotation.accounts.people import add_user, find_user, new_user, save_new
from annotation.accounts.views import BACKEND, link_page
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import posted
from annotation.common.rows import change
from annotation.common.stale import require_unchanged
from annotation.studies.access import member_of, study_page
from annotation.studies.forms import InvitationForm, NewMemberForm
from annotation.studies.models import Member, Role
from annotation.studies.team import (
    accept,
    add_roles,
    may_reset_password,
    open_invitations,
    set_roles,
)


def team(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form = NewMemberForm(*posted(request))
    if form.is_valid():
        name, roles = form.cleaned_data["username"], form.cleaned_data["roles"]
        if person := find_user(name):
            add_roles(member.study, person, roles)
            return redirect("team", study_id)
        if request.user.is_admin:
            with errors_on(form):
                person = add_user(name)
                add_roles(member.study, person, roles)
                return link_page(request, person, back=request.path)
        else:
            form.add_error("username", _("Nobody has this name. Send them an invitation."))
    return _team_page(request, member, form=form)


def _team_page(request: Request, member: Member, **forms: Any) -> HttpResponse:
    members = member.study.members.exclude(roles=[]).select_related("user").order_by("user")
    members = members.prefetch_related("user__memberships")
    prefetch_related_objects([request.user], "memberships")
    context = {
        "form": NewMemberForm(),
        "invitation_form": InvitationForm(prefix="invite"),
        "members": [(one, may_reset_password(request.user, one)) for one in members],
        "roles": list(Role),
        "known": User.objects.filter(is_active=True) if request.user.is_admin else [],
        "invitations": [
            (one, request.build_absolute_uri(one.get_absolute_url()))
            for one in open_invitations().filter(study=member.study).order_by("-pk")
        ],
    }
    return study_page(request, member, "studies/team.html", **context | forms)


@require_POST
def change_member(request: Request, study_id: int, user_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.OWNER).study
    changed = get_object_or_404(study.members, user_id=user_id)
    person, roles = changed.user, request.POST.getlist("roles")
    if "reset" in request.POST:
        if not may_reset_password(request.user, changed):
            raise PermissionDenied
        return link_page(request, person, back=reverse("team", args=[study_id]))
    if person == request.user and not person.is_admin:
        roles.append(Role.OWNER)  # nobody locks themselves out
    with errors_as_messages(request), transaction.atomic():
        changed.refresh_from_db(fields=["roles"])
        require_unchanged(request.POST, changed.roles)
        set_roles(study, person, roles)
        messages.success(request, _("The roles of {name} were saved.").format(name=person))
    return redirect("team", study_id)


@require_POST
def invite(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form = InvitationForm(request.POST, prefix="invite")
    if not form.is_valid():
        return _team_page(request, member, invitation_form=form)
    data = form.cleaned_data
    member.study.invitations.create(
        roles=data["roles"],
        places=data["places"],
        expires=timezone.now() + timedelta(days=data["days"]),
        author=request.user,
    )
    return redirect(reverse("team", args=[study_id]) + "#invitations")


@require_POST
def revoke(request: Request, study_id: int, invitation_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.OWNER).study
    if invitation := open_invitations().filter(study=study, pk=invitation_id).first():
        change(invitation, places=0)
        messages.success(request, _("The invitation was revoked."))
    else:
        messages.warning(
            request, _("That invitation is no longer open here. Check who has joined.")
        )
    return redirect("team", study_id)


@login_not_required
def join(request: HttpRequest, invitation_id: int, token: str) -> HttpResponse:
    invitation = open_invitations().filter(pk=invitation_id).first()
    if not (invitation and constant_time_compare(token, invitation.token)):
        return render(request, "studies/join.html", status=410)
    known = request.user if isinstance(request.user, User) else None
    form = (Form if known else AccountForm)(*posted(request))
    if form.is_valid():
        with errors_on(form):
            user = known or new_user(form.cleaned_data["username"], form.cleaned_data["password"])
            with transaction.atomic():  # no account is made if the last place has just gone
                accept(invitation, known or save_new(user), new_account=not known)
            login(request, user, BACKEND)
            return redirect(invitation.study)
    return render(request, "studies/join.html", {"invitation": invitation, "form": form})
