"""Studies, with their tables and exports."""

import math
from enum import StrEnum
from typing import Any, Literal

from django.http import HttpResponse
from ninja import Field, File, Form, Query, Router, Schema, UploadedFile

from annotation.accounts.access import Request, require_admin
from annotation.accounts.people import find_user
from annotation.api.jobs import STARTED, started
from annotation.api.shared import ConceptOut, Id, Page, Text, Window, answers, file_answer, valid
from annotation.reports.downloads import TABLE_NAMES, study_table
from annotation.reports.filters import FilterForm, Filters
from annotation.resources.reading import concept_keys
from annotation.studies.access import member_of, memberships
from annotation.studies.forms import NewStudyForm
from annotation.studies.models import LinkRule, Member, Role
from annotation.wordnets.exporting import STUDY_FORMATS, study_download
from lexmap.publishing.exports import EXPORTS

router = Router(tags=["studies"])

TableName = StrEnum("TableName", {name: name for name in TABLE_NAMES})  # type: ignore[misc]
StudyFormat = StrEnum("StudyFormat", {name: name for name in STUDY_FORMATS})  # type: ignore[misc]
MEDIA_TYPES = [one.media_type for one in EXPORTS.values()]


class StudyOut(Schema):
    id: int = Field(validation_alias="study.pk")
    name: str = Field(validation_alias="study.name")
    wordnet: str = Field(validation_alias="study.source.name")
    dictionary: str = Field(validation_alias="study.target.name")
    synsets: int = Field(validation_alias="study.size")
    judges_per_synset: int = Field(validation_alias="study.judges_per_synset")
    link_rule: LinkRule = Field(validation_alias="study.link_rule")
    is_paused: bool = Field(validation_alias="study.is_paused")
    continued_in: int | None = Field(description="The study that it was carried over to")
    roles: list[Role] = Field(description="Yours")

    @staticmethod
    def resolve_continued_in(member: Member) -> int | None:
        return study.pk if (study := member.study.continuation) else None

    @staticmethod
    def resolve_roles(member: Member) -> list[str]:
        return [role for role in Role.values if member.may(role)]


class StudyIn(Schema):
    name: Text
    source: Id = Field(description="The wordnet")
    target: Id = Field(description="The dictionary")
    content: Literal["synsets", "suggestions", "all"] = Field(
        "all", description="What the file holds"
    )
    base: Id | None = Field(None, description="A wordnet to start from")
    wider: bool = False
    judges_per_synset: int = 3
    judges: list[Text] = Field([], description="User names")


class ItemOut(Schema):
    synset: ConceptOut
    suggestions: list[str]


class TableOut(Schema):
    title: str
    note: str
    signature: str
    rows: list[dict[str, str | int | float | None]]


class Filter(Schema):
    pos: Text = ""
    judge: list[Text] = []
    since: Text = Field("", description="A date")
    until: Text = ""
    assisted: bool = False


@router.get("/studies", response=answers(list[StudyOut]))
def list_studies(request: Request) -> Any:
    return memberships(request.user)


@router.post("/studies", response=STARTED)
def make_study(
    request: Request, data: Form[StudyIn], file: File[UploadedFile | None] = None
) -> Any:
    require_admin(request)
    judges = [getattr(find_user(name), "pk", name) for name in data.judges]
    return started(request, valid(NewStudyForm, data.dict() | {"judges": judges}, request).plan())


@router.get("/studies/{study_id}", response=answers(StudyOut))
def get_study(request: Request, study_id: Id) -> Member:
    return member_of(request, study_id)


@router.get("/studies/{study_id}/synsets", response=answers(Page[ItemOut]))
def list_synsets(request: Request, study_id: Id, window: Query[Window]) -> Any:
    """For researchers. The suggestions are in the order of their ids."""
    study = member_of(request, study_id, Role.RESEARCHER).study
    items = list(study.items.order_by("position").select_related("synset")[window.rows])
    keys = concept_keys(sense for item in items for sense in item.suggestions)
    rows = [
        {"synset": one.synset, "suggestions": sorted(map(keys.__getitem__, one.suggestions))}
        for one in items
    ]
    return {"count": study.size, "items": rows}


@router.get("/studies/{study_id}/tables/{name}", response=answers(TableOut), tags=["tables"])
def get_table(
    request: Request,
    study_id: Id,
    name: TableName,
    filter: Query[Filter],
    provisional: bool = False,
) -> Any:
    """The columns are those of `lexmap agreement` and `lexmap export`. Undefined is null.

    `provisional` adds the links that judges still to come could overturn to the table `links`.
    """
    member = member_of(request, study_id)

    def filters() -> Filters:
        return valid(lambda data: FilterForm(member.study, data), filter.dict()).filters()

    table = study_table(member, name, filters, provisional=provisional)
    columns, rows = table.flat()
    return {
        **{key: str(getattr(table, key)) for key in ("title", "note", "signature")},
        "rows": [
            {
                column.key: None if isinstance(value, float) and not math.isfinite(value) else value
                for column, value in zip(columns, row, strict=True)
            }
            for row in rows
        ],
    }


@router.get(
    "/studies/{study_id}/exports/{format}",
    response=answers(None),
    openapi_extra=file_answer(*MEDIA_TYPES),
    tags=["exports"],
)
def export_study(
    request: Request,
    study_id: Id,
    format: StudyFormat,
    names: bool = False,
    all: bool = False,
    details: bool = False,
    provisional: bool = False,
) -> HttpResponse:
    """As `lexmap export`. Judges' `names` are for owners.

    Under pseudonyms, comments and the times of answers are given only with `details`.
    """
    member = member_of(request, study_id)
    return study_download(
        member, format, names=names, everything=all, details=details, provisional=provisional
    )
