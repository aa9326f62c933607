"""The Agreement and Statistics pages, and every download of a table or a chart."""

from typing import Any

from django.db.models import Sum
from django.http import Http404, HttpResponse

from annotation.accounts.access import Request
from annotation.common.pages import download, table_download
from annotation.jobs.models import Worker
from annotation.reports import charts, progress
from annotation.reports.agreement_table import agreement_rows
from annotation.reports.downloads import report_to_download, study_table
from annotation.reports.filters import FilterForm
from annotation.reports.models import Snapshot
from annotation.reports.report import Report, make_report
from annotation.reports.snapshots import snapshot_for, stored_report
from annotation.reports.tables import SUMMARY_TABLES, draws_note, report_table
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role, Study
from lexmap.errors import InputError

_SMALL = 20_000  # judgements whose statistics a page can compute while it is asked for


def _named_snapshot(request: Request, study: Study) -> Snapshot | None:
    wanted = request.GET.get("snapshot", "")
    return study.snapshots.filter(pk=wanted).first() if wanted.isdecimal() else None


def _report_page(request: Request, study_id: int, template: str, *, full: bool) -> HttpResponse:
    """Never waits for intervals: it shows the values, and asks again until a worker is done."""
    member = member_of(request, study_id, Role.RESEARCHER)
    study, polled = member.study, _named_snapshot(request, member.study)
    if polled and polled.job and polled.job.is_active:
        return study_page(request, member, "reports/pending.html", **_pending(polled))
    form, answers = FilterForm(study, request.GET), study.items.aggregate(n=Sum("answered"))["n"]
    snapshot = polled or (snapshot_for(study, form.filters(), request.user) if answers else None)
    report = stored_report(snapshot)
    query = request.GET.copy()
    query.pop("snapshot", None)
    if snapshot and report:
        query["snapshot"] = str(snapshot.pk)  # so that a download holds what the page shows
    elif not full or answers <= _SMALL:
        report = make_report(study, form.filters(), resamples=0 if full else None)
    context = {"form": form, "report": report, "query": query.urlencode()}
    if snapshot and not snapshot.report:
        context |= _pending(snapshot)
    if report and report.synsets:
        context |= _statistics(report) if full else _agreement(report)
    response = study_page(request, member, template, **context)
    if polled:
        response["HX-Retarget"] = response["HX-Reselect"] = "#report"
    return response


def _pending(snapshot: Snapshot) -> dict[str, Any]:
    return {"pending": snapshot, "workers": Worker.alive().count()}


def _agreement(report: Report) -> dict[str, Any]:
    return {
        "rows": agreement_rows(report),
        "draws_note": draws_note("paper", report),
        "chart": charts.kappa_chart(report),
        "narrow_chart": charts.kappa_chart(report, narrow=True),
    }


def _statistics(report: Report) -> dict[str, Any]:
    return {
        "tables": {name.replace("-", "_"): report_table(name, report) for name in SUMMARY_TABLES},
        "heat_map": charts.pairs_chart(report),
        "accuracy_chart": charts.accuracy_chart(report),
        "narrow_chart": charts.accuracy_chart(report, narrow=True),
    }


def agreement(request: Request, study_id: int) -> HttpResponse:
    return _report_page(request, study_id, "reports/agreement.html", full=False)


def statistics(request: Request, study_id: int) -> HttpResponse:
    return _report_page(request, study_id, "reports/statistics.html", full=True)


def table_file(request: Request, study_id: int, name: str, extension: str) -> HttpResponse:
    member = member_of(request, study_id)
    study = member.study
    try:
        table = study_table(
            member,
            name,
            lambda: FilterForm(study, request.GET).filters(),
            _named_snapshot(request, study),
            provisional="provisional" in request.GET,
        )
    except InputError:
        raise Http404 from None
    return table_download(f"{study} {name}", table, extension)


def chart_file(request: Request, study_id: int, name: str) -> HttpResponse:
    roles = [Role.RESEARCHER, Role.ADJUDICATOR] if name == "pace" else [Role.RESEARCHER]
    study = member_of(request, study_id, *roles).study
    response = download(f"{study} {name}", "svg", "image/svg+xml")
    if name == "pace":
        response.write(charts.pace_chart(progress.progress_of(study)))
    elif name in charts.REPORT_CHARTS:
        filters, shown = FilterForm(study, request.GET).filters(), _named_snapshot(request, study)
        report = report_to_download(study, filters, shown, full=name != "kappa")
        response.write(charts.REPORT_CHARTS[name](report))
    else:
        raise Http404
    return response
