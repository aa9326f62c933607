from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages, errors_on
from annotation.common.pages import download, posted
from annotation.common.stale import require_unchanged
from annotation.jobs.queue import enqueue
from annotation.jobs.views import active_jobs
from annotation.judging.blindness import may_still_judge, require_sight
from annotation.runs.forms import OutsideRunForm, RunForm
from annotation.runs.results import draws_of, write_scores
from annotation.runs.running import delete_run, plan_refit
from annotation.runs.signals import corpus_warnings
from annotation.studies.access import member_of, studies_with, study_page
from annotation.studies.models import Role


def runs(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    return study_page(
        request,
        member,
        "runs/list.html",
        runs=[(run, draws_of(run)) for run in member.study.runs.select_related("author")],
        stamp=member.study.stamp(),
        blind=may_still_judge(member),
        **active_jobs(request),
    )


def new_run(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    form = RunForm(member.study, studies_with(request.user, Role.RESEARCHER), *posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(enqueue(form.plan(), request.user, request.path))
    warnings = corpus_warnings(form.initial["corpora"])
    return study_page(request, member, "runs/new.html", form=form, corpus_warnings=warnings)


def import_run(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    form = OutsideRunForm(*posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(enqueue(form.plan(member.study), request.user, request.path))
    return study_page(request, member, "runs/import.html", form=form)


@require_POST
def refit(request: Request, study_id: int, run_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.RESEARCHER).study
    run = get_object_or_404(study.runs, pk=run_id, method="ranker")
    return redirect(enqueue(plan_refit(run), request.user, reverse("runs", args=[study_id])))


def scores(request: Request, study_id: int, run_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    run = get_object_or_404(member.study.runs, pk=run_id)
    require_sight(member)
    response = download(f"{run.study} {run}", "tsv", "text/tab-separated-values; charset=utf-8")
    write_scores(response, run)
    return response


@require_POST
def delete(request: Request, study_id: int, run_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.RESEARCHER).study
    with errors_as_messages(request), transaction.atomic():
        run = get_object_or_404(study.runs, pk=run_id)
        require_unchanged(request.POST, run.signature)  # a replaced run keeps its number
        delete_run(run)
        messages.success(request, _("“{name}” was deleted.").format(name=run))
    return redirect("runs", study_id)
