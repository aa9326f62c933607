from itertools import zip_longest

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from annotation.accounts.access import Request
from annotation.common.pages import download, page_of, search_text
from annotation.reports import evidence
from annotation.reports.charts import kappa_chart
from annotation.reports.tables import KappaTable, kappa_table
from annotation.resources.search import find_concepts
from annotation.runs.models import Run
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role, Study
from lexmap.evaluation.agreement import MIN_JUDGES
from lexmap.formats.writers import write_delimited


def _table(request: Request, study: Study, runs: list[Run] | None = None) -> KappaTable:
    runs = list(study.runs.all()) if runs is None else runs
    return kappa_table(study, runs, with_assisted="assisted" in request.GET)


def agreement(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    table = _table(request, member.study)
    return study_page(
        request,
        member,
        "reports/agreement.html",
        table=table,
        runs=table.systems[2:],
        judged=np.count_nonzero(table.judged.panel.judges),
        chart=kappa_chart(table),
    )


def agreement_table(request: Request, study_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.RESEARCHER).study
    response = download(f"{study} agreement", "tsv", "text/tab-separated-values; charset=utf-8")
    write_delimited(response, *_table(request, study).records())
    return response


def agreement_chart(request: Request, study_id: int) -> HttpResponse:
    study = member_of(request, study_id, Role.RESEARCHER).study
    response = download(f"{study} agreement", "svg", "image/svg+xml")
    response.write(kappa_chart(_table(request, study)))
    return response


def cell(request: Request, study_id: int, system: str, least: int) -> HttpResponse:
    """The synsets behind one cell, lowest kappa first and undefined ones last."""
    member = member_of(request, study_id, Role.RESEARCHER)
    study = member.study
    table = _table(request, study, [run for run in study.runs.all() if str(run.pk) == system])
    found = next((one for one in table.systems if one.key == system), None)
    if found is None or least not in (1, *MIN_JUDGES):
        raise Http404
    judged, kappas = table.judged, found.column.kappas
    within = np.flatnonzero(judged.panel.judges >= least)
    order = np.argsort(-kappas[within] if "best" in request.GET else kappas[within], kind="stable")
    page = page_of(request, within[order].tolist())
    items = study.items.select_related("synset").in_bulk(judged.items[list(page)].tolist())
    rows = [
        {
            "item": items[judged.items[at]],
            "judges": int(judged.panel.judges[at]),
            "alone": float(table.systems[0].column.kappas[at]),
            "kappa": float(kappas[at]),
        }
        for at in page
    ]
    summary = next((one for one in found.column.cells if one.min_judges == least), None)
    context = {"system": found, "least": least, "cell": summary, "page": page, "rows": rows}
    return study_page(request, member, "reports/cell.html", **context)


def synsets(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    items = member.study.items.select_related("synset").order_by("position")
    if text := search_text(request):
        items = items.filter(synset__in=find_concepts(member.study.source, text))
    return study_page(request, member, "reports/synsets.html", page=page_of(request, items), q=text)


def synset(request: Request, study_id: int, item_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.RESEARCHER)
    study = member.study
    item = get_object_or_404(study.items.select_related("synset"), pk=item_id)
    context = {"item": item, "synset": item.synset, "hypernyms": item.synset.hypernyms()}
    if not evidence.may_see_answers(member, item):
        return study_page(request, member, "reports/synset.html", blind=True, **context)
    runs, answers = list(study.runs.all()), evidence.answers_to(item)
    rows = evidence.sense_rows(item, answers, runs)
    explained = [run for run in runs if "terms" in run.facts]
    asked = [run for run in runs if str(run.pk) == request.GET.get("run")]
    focus = next(iter(asked or explained or runs), None)
    own = terms = None
    if focus:
        column = runs.index(focus)
        rows.sort(key=lambda row: -score.value if (score := row.scores[column]) else np.inf)
        own = evidence.contexts(focus, study.source.language, [item.synset])
        terms = evidence.contexts(focus, study.target.language, [row.sense for row in rows])
    return study_page(
        request,
        member,
        "reports/synset.html",
        runs=runs,
        answers=answers,
        focus=focus,
        own_terms=own and own[0],
        rows=list(zip_longest(rows, terms or [])),
        **context,
    )
