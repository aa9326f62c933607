from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.accounts.access import Request
from annotation.common.pages import listed_words, page_of, posted, search_text, wanted_download
from annotation.jobs.queue import enqueue
from annotation.jobs.views import active_jobs
from annotation.studies.research import require_researcher, research_corpora
from annotation.thesauri import charts, tables
from annotation.thesauri.forms import ListForm, ThesaurusForm
from annotation.thesauri.making import opened
from annotation.thesauri.models import Thesaurus
from lexmap.formats.results import Table

_TERMS = 60


def _visible(request: Request) -> QuerySet[Thesaurus]:
    """One may quote documents that only its author has."""
    require_researcher(request.user)
    every = Thesaurus.objects.select_related("author")
    return every if request.user.is_admin else every.filter(author=request.user)


def thesauri(request: Request) -> HttpResponse:
    context = {"page": page_of(request, _visible(request)), **active_jobs(request)}
    return render(request, "thesauri/list.html", context)


def new(request: Request) -> HttpResponse:
    corpora = research_corpora(request.user)
    initial = {"language": corpora[0].other_language} if corpora else {}
    form = ThesaurusForm(corpora, *posted(request), initial=initial)
    if form.is_valid():
        return redirect(enqueue(form.plan(), request.user, request.path))
    return render(request, "thesauri/new.html", {"form": form})


def _page(
    request: Request, row: Thesaurus, template: str, own: dict[str, Table], **context: Any
) -> HttpResponse:
    signed = {name: replace(table, signature=row.signature) for name, table in own.items()}
    file = wanted_download(request, row.name, signed, {"chart": context.get("chart", "")})
    return file or render(request, f"thesauri/{template}.html", {"thesaurus": row, **context})


def thesaurus(request: Request, thesaurus_id: int) -> HttpResponse:
    row = get_object_or_404(_visible(request), pk=thesaurus_id)
    found = opened(row.file)
    files = {"topics": tables.topics(found)}
    if "download" in request.GET:
        every = range(len(found.topics))
        files |= {"documents": tables.memberships(found), "terms": tables.terms(found, every)}
    return _page(
        request,
        row,
        "topics",
        files,
        topics=[
            (cells, tables.best_terms(found, at)) for at, cells in enumerate(files["topics"].rows)
        ],
        shared=int(((found.members > 0).sum(axis=1) > 1).sum()),
        chart=charts.topic_map(found),
        narrow_chart=charts.topic_map(found, narrow=True),
    )


def topic(request: Request, thesaurus_id: int, number: int) -> HttpResponse:
    row = get_object_or_404(_visible(request), pk=thesaurus_id)
    found, at = opened(row.file), number - 1
    if not 0 <= at < len(found.topics):
        raise Http404
    files = {"terms": tables.terms(found, [at], 1000), "documents": tables.members(found, at)}
    form = ListForm(request.GET if "words" in request.GET else None)
    if form.is_valid():
        words = listed_words(form.cleaned_data["words"])
        files["list"] = tables.comparison(found, at, words, form.cleaned_data["top"])
    return _page(
        request,
        row,
        "topic",
        files,
        number=number,
        name=found.topics[at],
        terms=tables.best_terms(found, at, _TERMS),
        page=page_of(request, files["documents"].rows, 15),
        form=form,
        comparison=files.get("list"),
    )


def words(request: Request, thesaurus_id: int) -> HttpResponse:
    row = get_object_or_404(_visible(request), pk=thesaurus_id)
    found, text = opened(row.file), search_text(request)
    if not (terms := found.terms_in(text)[:1]):
        starts = [
            word for at in range(len(found.topics)) for word in tables.best_terms(found, at, 4)
        ]
        return _page(request, row, "words", {}, q=text, starts=dict.fromkeys(starts))
    table = tables.related(found, {found.labels[terms[0]]: terms[0]})
    chart = charts.word_web(found, terms[0]) if table.rows else ""
    page = page_of(request, table.rows, 20)
    return _page(
        request,
        row,
        "words",
        {"related": table},
        q=text,
        is_known=True,
        theta=found.theta,
        page=page,
        chart=chart,
        narrow_chart=chart and charts.word_web(found, terms[0], narrow=True),
    )


@require_POST
def delete(request: Request, thesaurus_id: int) -> HttpResponse:
    get_object_or_404(_visible(request), pk=thesaurus_id).delete()
    return redirect("thesauri")
