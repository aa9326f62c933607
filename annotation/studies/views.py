from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation.accounts.access import Request, require_admin
from annotation.common.forms import errors_on
from annotation.common.pages import posted
from annotation.common.stale import atomic_if_posted
from annotation.jobs.queue import enqueue
from annotation.resources.models import LEXICONS, Resource
from annotation.studies.access import member_of, study_page
from annotation.studies.forms import GuidelinesForm, NewStudyForm, RulesForm
from annotation.studies.models import Role, Study
from annotation.studies.rules import revise_guidelines, save_rules


def new_study(request: Request) -> HttpResponse:
    require_admin(request)
    form = NewStudyForm(*posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(enqueue(form.plan(), request.user, request.path))
    context = {"form": form, "possible": Resource.objects.ready(*LEXICONS).exists()}
    return render(request, "studies/new.html", context)


def rules(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    with atomic_if_posted(request):
        form = RulesForm(*posted(request), instance=Study.objects.get(pk=study_id))
        if form.is_valid():
            with errors_on(form):
                save_rules(form.instance, list(form.fields))
                messages.success(request, _("The settings were saved."))
                return redirect("rules", study_id)
    return study_page(request, member, "studies/rules.html", form=form)


def guidelines(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id)
    if request.method == "POST" and not member.may(Role.OWNER):
        raise PermissionDenied
    with atomic_if_posted(request):
        versions = list(member.study.guidelines.select_related("author"))
        text = versions[0].text if versions else ""
        form = GuidelinesForm(*posted(request), initial={"text": text})
        if form.is_valid():
            if revise_guidelines(member.study, form.cleaned_data["text"], request.user):
                messages.success(request, _("Judges get the new version with their next synset."))
            return redirect("guidelines", study_id)
    return study_page(request, member, "studies/guidelines.html", form=form, versions=versions)
