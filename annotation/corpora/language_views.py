"""Identifying pasted text, and the samples that teach further languages."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.common.array_files import NotStored
from annotation.common.forms import errors_on
from annotation.common.languages import language_label
from annotation.common.pages import posted
from annotation.corpora import identifying
from annotation.corpora.forms import IdentifyForm, SampleForm
from annotation.corpora.models import Sample
from annotation.corpora.samples import add_sample, teachers
from annotation.jobs.awaiting import awaited
from annotation.studies.research import require_researcher
from lexmap.errors import excerpt
from lexmap.formats import files

_RUNNERS_UP, _LINES = 5, 200


def languages(request: Request) -> HttpResponse:
    require_researcher(request.user)
    form = IdentifyForm(request.POST if "text" in request.POST else None)
    classifier = form.cleaned_data["classifier"] if form.is_valid() else "svm"
    sources = _sources()
    context: dict[str, Any] = {"form": form, "sources": sources}
    if len(sources) > 1:
        try:
            identifier = identifying.stored(identifying.identifier_key(classifier))
        except NotStored:
            context |= awaited(request, identifying.plan_training(classifier))
        else:
            if form.is_valid():
                text = form.cleaned_data["text"]
                lines = [line for line in text.split("\n") if line.strip()][:_LINES]
                whole, *each = identifier.verdicts([text, *lines])
                context |= {
                    "verdict": whole,
                    "ranked": whole.scores[:_RUNNERS_UP],
                    "lines": list(zip(lines, each, strict=True)) if len(lines) > 1 else [],
                }
    return render(request, "corpora/languages.html", context)


def _sources() -> list[tuple[str, list[Any], list[Sample]]]:
    """For each language: its name, and the resources and samples that it is learnt from."""
    found: dict[str, tuple[list[Any], list[Sample]]] = defaultdict(lambda: ([], []))
    for resource in teachers():
        for language in filter(None, resource.language_pair):
            found[language][0].append(resource)
    for sample in Sample.objects.defer("text"):
        found[sample.language][1].append(sample)
    return sorted((language_label(language), *own) for language, own in found.items())


def new_sample(request: Request) -> HttpResponse:
    require_admin(request)
    form = SampleForm(*posted(request))
    if form.is_valid():
        with errors_on(form):
            text, file = form.cleaned_data["text"], form.cleaned_data["file"]
            text = files.only(files.unpack(file.name, file)).text() if file else text
            add_sample(
                form.cleaned_data["language"], file.name if file else excerpt(text, 40), text
            )
            return redirect("languages")
    return render(request, "corpora/new_sample.html", {"form": form})


@require_POST
def delete_sample(request: Request, sample_id: int) -> HttpResponse:
    require_admin(request)
    if sample := Sample.objects.filter(pk=sample_id).first():
        sample.delete()
    else:
        messages.warning(request, _("That sample has already been deleted."))
    return redirect("languages")
