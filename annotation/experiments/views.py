"""Listing, designing, starting and stopping experiments."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.forms import errors_on
from annotation.common.pages import page_of, posted
from annotation.experiments import scheduling
from annotation.experiments.forms import GridForm, PaperForm
from annotation.experiments.models import Experiment
from annotation.jobs.models import ACTIVE, Worker
from annotation.runs.signals import corpus_warnings
from annotation.studies.access import studies_with
from annotation.studies.models import Role
from annotation.studies.research import chosen_scope, research_page, research_scopes

_FORMS = {"grid": GridForm, "paper": PaperForm}
_ACTIONS = {"resume": scheduling.start, "stop": scheduling.stop, "delete": scheduling.delete}


def visible(request: Request) -> QuerySet[Experiment]:
    """To everyone who could have made it."""
    experiments = Experiment.objects.select_related("author")
    if request.user.is_admin:
        return experiments
    studies = Q(study=None) | Q(study__in=studies_with(request.user, Role.RESEARCHER))
    return experiments.filter(studies, pair__in=research_scopes(request.user))


def experiments(request: Request) -> HttpResponse:
    scope, scopes = chosen_scope(request)
    counted = visible(request).annotate(
        total=Count("parts"),
        done=Count("parts", filter=Q(parts__is_done=True)),
        active=Count("parts", filter=Q(parts__job__state__in=ACTIVE)),
    )
    context = {"scope": scope, "scopes": scopes, "page": page_of(request, counted.order_by("-pk"))}
    return render(request, "experiments/list.html", context)


def new(request: Request, kind: str) -> HttpResponse:
    """An htmx request only asks how much work the form would be."""
    scope, scopes = chosen_scope(request)
    if kind not in _FORMS:
        raise Http404
    if not scope:
        return research_page(request, "", scope=None)
    form = _FORMS[kind](scope, request.user, *posted(request))
    if "usual" in request.POST:  # one click: the form as it would first be shown
        blank = _FORMS[kind](scope, request.user)
        form = _FORMS[kind](scope, request.user, {field.name: field.value() for field in blank})
    if request.headers.get("HX-Request"):
        workers = Worker.alive().count()
        return render(request, "experiments/workload.html", {"form": form, "workers": workers})
    if form.is_valid():
        with errors_on(form):
            scheduling.start(experiment := form.create())
            return redirect(experiment)
    return research_page(
        request,
        "experiments/new.html",
        form=form,
        kind=kind,
        scope=scope,
        scopes=scopes,
        corpus_warnings=corpus_warnings(scope.corpora),
    )


@require_POST
def change(request: Request, experiment_id: int, action: str) -> HttpResponse:
    experiment = get_object_or_404(visible(request), pk=experiment_id)
    if action not in _ACTIONS:
        raise Http404
    if not experiment.may_change(request.user):
        raise PermissionDenied
    _ACTIONS[action](experiment)
    if action != "delete":
        return redirect(experiment)
    messages.success(request, _("“{name}” was deleted.").format(name=experiment))
    return redirect("experiments")
