"""Who may do what in a study. Every study page starts here."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.accounts.access import Request
from annotation.accounts.models import User
from annotation.studies.models import Member, Role, Study


def member_of(request: Request, study_id: int, *roles: str) -> Member:
    """The user's place in the study, if they have one of the roles. Outsiders get a 404."""
    members = Member.objects.select_related("study").filter(study__ready=True)
    member = members.filter(study_id=study_id, user=request.user).first()
    if not (request.user.is_admin or (member and member.roles)):
        raise Http404
    member = member or Member(study=get_object_or_404(Study, pk=study_id, ready=True))
    member.user = request.user
    if roles and not any(map(member.may, roles)):
        raise PermissionDenied
    return member


def study_page(request: Request, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"member": member, "study": member.study, **context})


def memberships(user: User) -> list[Member]:
    """The user's place in each study that they may open. Paused studies come last."""
    own = {member.study_id: member for member in user.memberships.exclude(roles=[])}
    studies = Study.objects.filter(ready=True).select_related("source", "target")
    studies = studies.order_by("is_paused", "name")
    members = []
    for study in studies if user.is_admin else studies.filter(pk__in=own):
        member = own.get(study.pk) or Member()
        member.study, member.user = study, user
        members.append(member)
    return members


def studies_with(user: User, role: str) -> list[Study]:
    if user.is_admin:
        return list(Study.objects.filter(ready=True))
    members = user.memberships.filter(study__ready=True).select_related("study")
    return [member.study for member in members if member.may(role)]


def navigation(request: Request) -> dict[str, Any]:
    """A callable, so that only a page which shows the menu asks the database."""

    def is_researcher() -> bool:
        return request.user.is_admin or bool(studies_with(request.user, Role.RESEARCHER))

    return {
        "is_researcher": is_researcher,
        # For the scripts that keep a judge's answers in the browser, and send them.
        "installation": settings.INSTALLATION,
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
    }
