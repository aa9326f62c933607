"""A study's tables that are not part of a report, with the roles that may have them."""

from collections.abc import Callable
from typing import NamedTuple

from annotation.adjudication.links import links_table
from annotation.reports.progress import team_table, work_table
from annotation.studies.models import Role, Study
from lexmap.formats.results import Table


class StudyTable(NamedTuple):
    build: Callable[[Study], Table]
    roles: list[Role]


STUDY_TABLES = {
    "links": StudyTable(links_table, [Role.RESEARCHER, Role.ADJUDICATOR]),
    "team": StudyTable(team_table, [Role.RESEARCHER, Role.ADJUDICATOR]),
    "work": StudyTable(work_table, [Role.OWNER]),
}
