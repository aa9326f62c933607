"""A study's overview, and the work report."""

from dataclasses import replace
from datetime import date

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format

from annotation.accounts.access import Request
from annotation.reports import progress
from annotation.reports.charts import pace_chart
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role
from lexmap.formats.results import Table


def overview(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id)
    if not (member.may(Role.RESEARCHER) or member.may(Role.ADJUDICATOR)):
        return redirect("judge", study_id)
    state = progress.progress_of(member.study)
    return study_page(
        request, member, "reports/overview.html", progress=state, chart=pace_chart(state)
    )


def judges(request: Request, study_id: int) -> HttpResponse:
    """The overview loads this part by itself, because agreement needs every judgement."""
    member = member_of(request, study_id, Role.RESEARCHER, Role.ADJUDICATOR)
    table = _with_written_dates(progress.team_table(member.study), "last_active", "j M Y")
    return study_page(request, member, "reports/judges.html", table=table)


def work(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    table = _with_written_dates(progress.work_table(member.study), "month", "M Y")
    return study_page(request, member, "reports/work.html", table=table)


def _with_written_dates(table: Table, key: str, style: str) -> Table:
    """Return the table with a column's ISO days or months as pages write them. Files keep ISO."""
    at, rows = [column.key for column in table.columns].index(key), []
    for row in table.rows:
        day = date.fromisoformat(f"{row[at]}-01"[:10]) if row[at] else None
        rows.append([*row[:at], date_format(day, style) if day else "—", *row[at + 1 :]])
    return replace(table, rows=rows)
