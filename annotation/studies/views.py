from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.accounts.models import User
from annotation.accounts.people import add_user, find_user
from annotation.accounts.views import link_page
from annotation.common.forms import errors_on
from annotation.common.pages import posted
from annotation.jobs.queue import enqueue
from annotation.resources.models import LEXICONS, Resource
from annotation.studies.access import member_of, study_page
from annotation.studies.forms import NewMemberForm, NewStudyForm, RulesForm
from annotation.studies.models import Role, Study
from annotation.studies.rules import save_rules
from annotation.studies.team import add_roles, set_roles


def new_study(request: Request) -> HttpResponse:
    require_admin(request)
    form = NewStudyForm(*posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(enqueue(form.plan(), request.user, request.path))
    context = {"form": form, "possible": Resource.objects.ready(*LEXICONS).exists()}
    return render(request, "studies/new.html", context)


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
            form.add_error("username", _("Nobody has this name."))
    members = member.study.members.exclude(roles=[]).select_related("user").order_by("user")
    known = User.objects.filter(is_active=True) if request.user.is_admin else []
    return study_page(
        request,
        member,
        "studies/team.html",
        form=form,
        members=members,
        roles=list(Role),
        known=known,
    )


@require_POST
def change_member(request: Request, study_id: int, user_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.OWNER).study
    person = get_object_or_404(study.members, user_id=user_id).user
    roles = request.POST.getlist("roles")
    if person == request.user and not person.is_admin:
        roles.append(Role.OWNER)  # nobody locks themselves out
    set_roles(study, person, roles)
    messages.success(request, _("The roles of {name} were saved.").format(name=person))
    return redirect("team", study_id)


def rules(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    form = RulesForm(*posted(request), instance=Study.objects.get(pk=study_id))
    if form.is_valid():
        with errors_on(form):
            save_rules(form.instance)
            messages.success(request, _("The settings were saved."))
            return redirect("rules", study_id)
    return study_page(request, member, "studies/rules.html", form=form)
