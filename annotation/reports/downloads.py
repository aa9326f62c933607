"""A study's tables for a download or the API, with who may have them."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import Http404

from annotation.adjudication.links import links_table
from annotation.judging.blindness import require_sight
from annotation.reports.filters import Filters
from annotation.reports.models import Snapshot
from annotation.reports.report import Report, make_report
from annotation.reports.snapshots import ready_snapshot, stored_report
from annotation.reports.study_tables import STUDY_TABLES
from annotation.reports.tables import KAPPA_TABLES, SUMMARY_TABLES, report_table
from annotation.studies.models import Member, Role, Study
from lexmap.evaluation.intervals import RESAMPLES
from lexmap.formats.results import Table

TABLE_NAMES = [*KAPPA_TABLES, *SUMMARY_TABLES, *STUDY_TABLES]


def report_to_download(
    study: Study, filters: Filters, shown: Snapshot | None, *, full: bool
) -> Report:
    """What the page showed; else that of now, which a download may wait for."""
    stored = stored_report(shown or ready_snapshot(study, filters))
    return stored or make_report(study, filters, resamples=RESAMPLES if full else None)


def study_table(
    member: Member,
    name: str,
    filters: Callable[[], Filters],
    shown: Snapshot | None = None,
    *,
    provisional: bool = False,
) -> Table:
    """The filters are read only for a member who is let in: refusing one could name a judge."""
    build, roles = STUDY_TABLES.get(name, (None, [Role.RESEARCHER]))
    if not any(map(member.may, roles)):
        raise PermissionDenied
    if name == "links":
        require_sight(member)
        return links_table(member.study, provisional=provisional)
    if name not in TABLE_NAMES:
        raise Http404
    if build:
        return build(member.study)
    return report_table(
        name, report_to_download(member.study, filters(), shown, full=name in SUMMARY_TABLES)
    )
