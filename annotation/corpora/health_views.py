"""A corpus's health report."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation.accounts.access import Request
from annotation.common.forms import errors_as_messages
from annotation.common.pages import numbers_in, page_of, table_download
from annotation.common.stale import require_unchanged
from annotation.corpora.checking import fault_table, plan_check, plan_cleaning
from annotation.corpora.models import FAULTS, Alignment, Health, SoundPair
from annotation.corpora.overruling import declare_sound
from annotation.jobs.awaiting import awaited
from annotation.jobs.models import ACTIVE, Job
from annotation.jobs.queue import enqueue
from annotation.resources.models import Kind, Resource
from annotation.resources.views import resource_of


def _report(request: Request, corpus: Resource) -> dict[str, Any]:
    if not (found := Health.objects.filter(corpus=corpus).first()):
        return {"corpus": corpus, **awaited(request, plan_check(corpus))}
    faults = [(one.code, *texts, len(found.faults[one.code])) for one, texts in FAULTS.items()]
    return {
        "corpus": corpus,
        "health": found,
        "faults": faults,
        "total": sum(one[-1] for one in faults),
        "unknown": [one for one in corpus.language_pair if one not in found.known],
    }


def summary(request: Request, resource_id: int) -> HttpResponse:
    """The panel on a corpus's own page."""
    corpus = resource_of(request, resource_id, Kind.CORPUS)
    context = _report(request, corpus)
    if request.method == "POST":
        return redirect(corpus)
    context["alignment"] = Alignment.of_corpus(corpus).first()
    context["made_from"] = Alignment.objects.filter(used_as=corpus, ready=True).first()
    aligning = Job.objects.filter(state__in=ACTIVE, title="Alignment").given("corpus_id", corpus.pk)
    return render(request, "corpora/summary.html", context | {"aligning": aligning.first()})


def health(request: Request, resource_id: int) -> HttpResponse:
    corpus = resource_of(request, resource_id, Kind.CORPUS)
    if "sound" in request.POST:
        for pk in numbers_in(request.POST.getlist("sound")):
            declare_sound(corpus, pk)
        messages.success(request, _("The pair counts as sound."))
        return redirect(request.get_full_path())
    if "check" in request.POST:
        if request.POST["check"] == "all":
            SoundPair.objects.filter(corpus=corpus).delete()
        return redirect(enqueue(plan_check(corpus), request.user, request.path))
    context = _report(request, corpus)
    if not (found := context.get("health")):
        return render(request, "corpora/health.html", context)
    context["sound_count"] = SoundPair.objects.filter(corpus=corpus).count()
    context["chosen"] = list(found.faults)
    if request.method == "POST":
        chosen = [code for code in found.faults if code in request.POST.getlist("fault")]
        context["chosen"] = chosen
        with errors_as_messages(request):
            require_unchanged(request.POST, found.faults)
            return redirect(enqueue(plan_cleaning(found, chosen), request.user, request.path))
    if extension := request.GET.get("format"):
        return table_download(f"{corpus.name}-faults", fault_table(found), extension)
    present = [code for code, ids in found.faults.items() if ids]
    only = next((code for code in present if code == request.GET.get("only")), "".join(present[:1]))
    page = page_of(request, found.faults.get(only, []), 25)
    passages = corpus.passages.filter(pk__in=page.object_list).order_by("pk")
    return render(
        request, "corpora/health.html", context | {"only": only, "page": page, "passages": passages}
    )
