"""From a figure to its synsets, and from a synset to who ticked what."""

from itertools import zip_longest

import numpy as np
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from annotation.accounts.access import Request
from annotation.common.pages import page_of, search_text
from annotation.judging.blindness import may_open, open_to
from annotation.judging.sheets import sheet_of
from annotation.reports import evidence
from annotation.reports.filters import FilterForm
from annotation.reports.report import filtered_panel
from annotation.resources.search import find_concepts
from annotation.runs.results import choices_of, draws_of
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role
from lexmap.evaluation.agreement import JUDGES_ONLY, MIN_JUDGES, SELECTS_NOTHING, Agreement


def cell(request: Request, study_id: int, system: str, least: int) -> HttpResponse:
    """The synsets behind one cell, lowest kappa first and undefined ones last."""
    member = member_of(request, study_id, Role.RESEARCHER)
    study = member.study
    run = study.runs.filter(pk=system).first() if system.isdecimal() else None
    names = {"judges": JUDGES_ONLY, "nothing": SELECTS_NOTHING}
    if not (run or system in names) or least not in MIN_JUDGES:
        raise Http404
    form = FilterForm(study, request.GET)
    judged = filtered_panel(study, form.filters())
    agreement = Agreement(judged.panel)
    column = alone = agreement.column()
    selected = choices_of(run, judged).selected
    if system != "judges":
        column = agreement.column(selected)

    visible = np.isin(judged.items, list(open_to(member).values_list("pk", flat=True)))
    within = np.flatnonzero((judged.panel.judges >= least) & visible)
    kappas = column.kappas[within] * (-1 if "best" in request.GET else 1)
    page = page_of(request, within[np.argsort(kappas, kind="stable")].tolist())
    items = study.items.select_related("synset").in_bulk(judged.items[list(page)].tolist())
    rows = [
        {
            "item": items[judged.items[at]],
            "judges": int(judged.panel.judges[at]),
            "alone": float(alone.kappas[at]),
            "kappa": float(column.kappas[at]),
        }
        for at in page
    ]
    return study_page(
        request,
        member,
        "reports/cell.html",
        system={"key": system, "run": run, "label": run.name if run else gettext(names[system])},
        draws=len(selected),
        form=form,
        left_out=judged.left_out,
        least=least,
        cell=next((one for one in column.cells if one.min_judges == least), None),
        page=page,
        rows=rows,
    )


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
    if not may_open(member, item):
        return study_page(request, member, "reports/synset.html", blind=True, **context)
    runs, sheet = list(study.runs.all()), sheet_of(item)
    rows = list(zip(sheet.rows, evidence.scores_of(item, sheet.rows, runs), strict=True))
    explained = [run for run in runs if run.method == "ranker"] + [
        run for run in runs if "terms" in run.facts
    ]
    asked = [run for run in runs if str(run.pk) == request.GET.get("run")]
    focus = next(iter(asked or explained or runs), None)
    own = terms = None
    reasons = evidence.reasons_of(focus, item) if focus else {}
    if focus:
        column = runs.index(focus)
        rows.sort(key=lambda row: -score.value if (score := row[1][column]) else np.inf)
        own = evidence.contexts(focus, study.source_language, [item.synset])
        terms = evidence.contexts(focus, study.target_language, [row.sense for row, _ in rows])
    return study_page(
        request,
        member,
        "reports/synset.html",
        runs=runs,
        drawn=[(run, draws) for run in runs if (draws := draws_of(run)) > 1],
        sheet=sheet,
        focus=focus,
        own_terms=own and own[0],
        rows=[
            (*row, found, reasons.get(row[0].sense.pk))
            for row, found in zip_longest(rows, terms or [])
        ],
        **context,
    )
