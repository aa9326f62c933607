"""A study's overview, and the work report."""

from django.http import HttpResponse
from django.shortcuts import redirect

from annotation.accounts.access import Request
from annotation.reports import progress
from annotation.reports.charts import pace_chart
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role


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
    return study_page(
        request, member, "reports/judges.html", table=progress.team_table(member.study)
    )


def work(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.OWNER)
    return study_page(request, member, "reports/work.html", table=progress.work_table(member.study))
