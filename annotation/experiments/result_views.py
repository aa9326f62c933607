"""An experiment's page, and its downloads."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode

from annotation.accounts.access import Request
from annotation.common.pages import download, table_download
from annotation.experiments.charts import pivot_chart
from annotation.experiments.findings import (
    Findings,
    Numbered,
    cells_table,
    findings_of,
    paper_tables,
)
from annotation.experiments.models import Experiment
from annotation.experiments.pivot_form import PivotForm, view_query
from annotation.experiments.views import visible
from annotation.jobs.models import ACTIVE, State, Worker
from annotation.judging.blindness import judges_blind


def experiment(request: Request, experiment_id: int) -> HttpResponse:
    found = get_object_or_404(visible(request), pk=experiment_id)
    context = {"experiment": found, "files": ("experiment-", found.pk), **_progress(request, found)}
    if request.headers.get("HX-Trigger") == "progress":
        response = render(request, "experiments/progress.html", context)
        if request.GET.get("seen") != context["stage"]:  # there are new tables, or it has ended
            response["HX-Refresh"] = "true"
        return response
    every = context["grids"] = findings_of(found)
    if found.design["is_paper"] and "grid" not in request.GET:
        context["tables"] = [
            (one, _name(one), view_query(one.findings, one.paper.view), *_charts(one))
            for one in paper_tables(every)
        ]
    elif (findings := _grid(request, every)).is_complete:
        context |= _pivoted(request, found, findings)
    return render(request, "experiments/experiment.html", context)


def _progress(request: Request, experiment: Experiment) -> dict[str, Any]:
    parts = list(experiment.parts.select_related("job").defer("results"))
    left = [part for part in parts if not part.is_done]
    jobs = [part.job for part in left if part.job]
    active = [job for job in jobs if job.state in ACTIVE]
    is_running = bool(left and (active or experiment.is_queued))
    return {
        "total": len(parts),
        "done": len(parts) - len(left),
        "active": active,
        "is_running": is_running,
        "stage": f"{len({part.grid for part in left} - {None})}-{is_running:d}",
        "causes": list(
            {str(job.outcome): job.outcome[0] for job in jobs if job.state == State.FAILED}.values()
        ),
        "may_change": experiment.may_change(request.user),
        "workers": Worker.alive().count(),
    }


def _grid(request: Request, every: list[Findings]) -> Findings:
    return {str(one.number): one for one in every}.get(request.GET.get("grid", ""), every[0])


def _pivoted(request: Request, experiment: Experiment, findings: Findings) -> dict[str, Any]:
    form = PivotForm(findings, request.GET)
    if form.unticked:
        return {"findings": findings, "form": form}
    query, pivot = view_query(findings, form.view), findings.pivot(form.view)
    sources, example = _examples(request, experiment, findings)
    return {
        "findings": findings,
        "form": form,
        "table": findings.table(form.view),
        "chart": pivot_chart(pivot),
        "narrow_chart": pivot_chart(pivot, narrow=True),
        "query": query,
        "example_query": f"{query}&{urlencode({'example': example})}",
        "sources": sources,
        "example": example,
        "example_table": example and findings.table(form.view, example),
    }


def _examples(
    request: Request, experiment: Experiment, findings: Findings
) -> tuple[list[str], str]:
    """The sources that have any, and the chosen one."""
    wordnet = experiment.design["plans"][findings.number]["scope"]["lexicons"][0]
    if findings.grid.task == "concepts" and judges_blind(request.user, wordnet):
        return [], ""
    sources, wanted = findings.example_sources, request.GET.get("example")
    return sources, wanted if wanted in sources else "".join(sources[:1])


def _name(table: Numbered) -> str:
    return table.paper.number.replace(".", "-")


def _charts(table: Numbered) -> tuple[str, str]:
    """Return its chart for a wide screen and for a narrow one. An example has none."""
    if table.paper.is_example:
        return "", ""
    pivot = table.findings.pivot(table.paper.view)
    return pivot_chart(pivot), pivot_chart(pivot, narrow=True)


def _numbered(every: list[Findings], name: str) -> Numbered:
    for table in paper_tables(every):
        if _name(table) == name:
            return table
    raise Http404


def _complete(request: Request, every: list[Findings]) -> Findings:
    if not (findings := _grid(request, every)).is_complete:
        raise Http404
    return findings


def table_file(request: Request, experiment_id: int, name: str, extension: str) -> HttpResponse:
    found = get_object_or_404(visible(request), pk=experiment_id)
    every = findings_of(found)
    if name == "cells":
        table = cells_table(found.name, every)
    elif name in ("pivot", "example"):
        findings = _complete(request, every)
        example = _examples(request, found, findings)[1] if name == "example" else ""
        table = findings.table(PivotForm(findings, request.GET).view, example)
    else:
        table = _numbered(every, name).table
    return table_download(f"{found} {name}", table, extension)


def chart_file(request: Request, experiment_id: int, name: str) -> HttpResponse:
    found = get_object_or_404(visible(request), pk=experiment_id)
    findings = _complete(request, findings_of(found))
    response = download(f"{found} {name}", "svg", "image/svg+xml")
    response.write(pivot_chart(findings.pivot(PivotForm(findings, request.GET).view)))
    return response
