"""Aligning a corpus, and correcting the groups side by side."""

from typing import Any

import numpy as np
from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request, require_admin
from annotation.common.forms import errors_as_messages
from annotation.common.pages import download, numbers_in, page_of, posted, wanted_download
from annotation.common.rows import change
from annotation.corpora import groups
from annotation.corpora.aligning import (
    pair_groups,
    plan_alignment,
    plan_finer_corpus,
    sentence_pairs,
    totals,
)
from annotation.corpora.forms import AlignmentForm
from annotation.corpora.models import Alignment, Document
from annotation.corpora.overruling import use_whole_document
from annotation.corpora.plot import bitext_plot
from annotation.jobs.queue import enqueue
from annotation.jobs.views import active_jobs
from annotation.resources.models import Kind
from annotation.resources.views import resource_of
from lexmap.bitext.corrections import CORRECTIONS
from lexmap.errors import InputError
from lexmap.formats.tmx import write_tmx

_GROUPS = 25  # a page


def _alignment(request: Request, alignment_id: int) -> Alignment:
    require_admin(request)
    ready = Alignment.objects.filter(ready=True, corpus__ready=True).select_related("corpus")
    return get_object_or_404(ready, pk=alignment_id)


def align(request: Request, resource_id: int) -> HttpResponse:
    corpus, form = resource_of(request, resource_id, Kind.CORPUS), AlignmentForm(*posted(request))
    if form.is_valid():
        job = plan_alignment(corpus, **form.cleaned_data)
        return redirect(enqueue(job, request.user, request.path))
    context = {"corpus": corpus, "form": form, "alignments": Alignment.of_corpus(corpus)}
    return render(request, "corpora/align.html", context | active_jobs(request))


def alignment(request: Request, alignment_id: int) -> HttpResponse:
    """Its documents, those that need a look first. A POST makes the finer corpus."""
    found = _alignment(request, alignment_id)
    if request.method == "POST":
        with errors_as_messages(request):
            job = plan_finer_corpus(found, doubtful=_takes_doubtful(request, found))
            return redirect(enqueue(job, request.user, request.path))
        return redirect(found)
    documents = found.documents.defer("points").order_by(-F("doubtful") - F("omitted"), "pk")
    page = page_of(request, documents)
    if page.paginator.count == 1:
        return redirect(page[0])
    return render(request, "corpora/alignment.html", _about(found) | {"page": page})


def _about(found: Alignment) -> dict[str, Any]:
    newer = Alignment.of_corpus(found.corpus).filter(pk__gt=found.pk).first()
    return {"alignment": found, "corpus": found.corpus, "sums": totals(found), "newer": newer}


def _takes_doubtful(request: Request, found: Alignment) -> bool:
    """Whether the form asks for the doubtful pairs too. Refuses a choice that leaves no pair."""
    doubtful = "sure" not in request.POST
    if not pair_groups(found, doubtful=doubtful).exists():
        raise InputError(
            "There is no pair to use. Confirm some groups, or use a faulty document anyway."
        )
    return doubtful


def document(request: Request, alignment_id: int, document_id: int) -> HttpResponse:
    found = _alignment(request, alignment_id)
    own = get_object_or_404(found.documents, pk=document_id)
    if request.method == "POST":
        had_unused_changes = found.has_unused_changes
        _change(request, own)
        _say_who_misses_it(request, Alignment.objects.get(pk=found.pk), had_unused_changes)
        return redirect(request.get_full_path())
    course, languages = groups.Course.of(own), found.corpus.language_pair
    plot = bitext_plot(own, course, languages)
    if file := wanted_download(request, own.name, charts={"map": plot}):
        return file
    others = found.documents.exclude(pk=own.pk)
    context = {
        "document": own,
        "plot": plot,
        "languages": languages,
        "has_others": others.exists(),
        "following": _following(own),
        "omissions": [
            (one, languages[one.side], one.first // _GROUPS + 1) for one in course.omissions
        ],
    }
    return render(
        request, "corpora/document.html", context | _about(found) | _rows(request, own, course)
    )


def _following(own: Document) -> Document | None:
    """The next that needs a look, going round."""
    wanting = own.alignment.documents.filter(Q(doubtful__gt=0) | Q(omitted__gt=0)).order_by("pk")
    return (
        wanting.filter(pk__gt=own.pk).first()
        or wanting.filter(pk__lt=own.pk, doubtful__gt=0).first()
    )


def _change(request: Request, own: Document) -> None:
    action, ids = request.POST.get("action", ""), numbers_in(request.POST.getlist("group"))
    with errors_as_messages(request):
        if action == "confirm":
            groups.confirm(own, ids)
        elif action == "overrule":
            use_whole_document(own)
        elif action in CORRECTIONS and ids:
            groups.correct(own, ids[0], action, numbers_in(request.POST.getlist("neighbour")))


def _say_who_misses_it(request: Request, found: Alignment, was_said: bool) -> None:
    """Tell the user, in view, of a change that does not reach the runs or the newest alignment."""
    if not found.is_newest:
        notice = _("A newer alignment exists. It gets changes made here only if you align again.")
        messages.warning(request, notice)
    elif found.has_unused_changes and not was_said:
        notice = _("Runs do not have this change yet. When you are done, choose “Update the runs”.")
        messages.warning(request, notice)


def _rows(request: Request, own: Document, course: groups.Course) -> dict[str, Any]:
    """All groups, or the doubtful ones between their neighbours."""
    shows_all, every = "all" in request.GET, np.arange(len(course.ids))
    page = page_of(request, every if shows_all else every[course.is_doubtful], _GROUPS)
    steps = (0,) if shows_all else (-1, 0, 1)
    places = sorted({at + step for at in page.object_list for step in steps} - {-1, len(every)})
    shown = own.groups.in_bulk(course.ids[places].tolist())
    omitted = {at for one in course.omissions for at in range(one.first, one.end)}
    rows: list[dict[str, Any]] = [
        {
            "group": group,
            "neighbours": [int(course.ids[by]) for by in (at - 1, at + 1) if 0 <= by < len(every)],
            "number": at + 1,
            "is_last": at == len(every) - 1,
            "is_omitted": at in omitted,
            "is_apart": at > last + 1,
        }
        for last, at in zip([len(every), *places], places, strict=False)
        if (group := shown.get(course.ids[at]))
    ]
    for turn, row in enumerate(row for row in rows if row["group"].is_doubtful):
        row["turn"] = turn  # the keyboard's focus passes to the button that takes this one's id
    return {"page": page, "rows": rows, "shows_all": shows_all}


def tmx(request: Request, alignment_id: int) -> HttpResponse:
    found = _alignment(request, alignment_id)
    with errors_as_messages(request):
        pairs = sentence_pairs(found, doubtful=_takes_doubtful(request, found))
        response = download(found.corpus.name, "tmx", "application/x-tmx+xml; charset=utf-8")
        write_tmx(response, pairs, found.corpus.language_pair)
        return response
    return redirect(found)


@require_POST
def delete(request: Request, alignment_id: int) -> HttpResponse:
    require_admin(request)
    if not (found := Alignment.objects.filter(pk=alignment_id, ready=True).first()):
        messages.warning(request, _("That alignment has already been deleted."))
        return redirect("resources")
    change(found, ready=False)  # the sweeper removes its rows
    return redirect("align", found.corpus_id)
