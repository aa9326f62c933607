"""Resources, which are for admins."""

from typing import Any

from ninja import Field, File, Form, Query, Router, Schema, Status, UploadedFile

from annotation.accounts.access import Request, require_admin
from annotation.api.jobs import STARTED, started
from annotation.api.shared import ConceptOut, Id, Page, Text, Window, answers, valid
from annotation.common.messages import shown
from annotation.resources import bad_rows
from annotation.resources.contents import column_corrections
from annotation.resources.deleting import delete_resource
from annotation.resources.forms import FORMS
from annotation.resources.importing import plan_import
from annotation.resources.models import Kind, Resource
from annotation.resources.search import find_entries
from annotation.resources.views import resource_of
from lexmap.errors import InputError

router = Router(tags=["resources"])


class ResourceOut(Schema):
    id: int
    kind: Kind
    name: str
    language: str
    other_language: str
    version: str
    licence: str
    size: int
    checksum: str
    previous_id: int | None = Field(description="Its previous edition")
    report: list[str] = Field(description="Its format, and what the import left out")

    @staticmethod
    def resolve_report(resource: Resource) -> list[str]:
        return list(map(shown, resource.report))


class PairOut(Schema):
    source: str
    target: str
    document: str = ""


class BadRowOut(Schema):
    file: str
    row: int
    word: str
    problem: str

    @staticmethod
    def resolve_problem(error: InputError) -> str:
        return bad_rows.cause_of(error)


class ResourceIn(Schema):
    kind: Kind
    name: Text = ""
    language: Text = ""
    other_language: Text = Field("", description="Of translations and corpora")
    version: Text = ""
    project: Text = Field("", description="A wn project, such as omw-en:1.4, in place of files")
    previous: Id | None = Field(None, description="The dictionary that it is a new edition of")
    column: list[Text] = Field([], description="FIELD=COLUMN, by heading or number")
    has_header: bool | None = None
    header_row: int | None = Field(None, ge=1, description="From 1; by default it is found")
    skip_bad_rows: bool = False
    splits: bool = Field(False, description="Whole documents: align their sentences afterwards")
    encoder: Text = Field("", description="That helps with the alignment; by default none")


@router.get("/resources", response=answers(list[ResourceOut]))
def list_resources(request: Request) -> Any:
    require_admin(request)
    return Resource.objects.ready()


@router.post("/resources", response=STARTED)
def import_resource(
    request: Request,
    data: Form[ResourceIn],
    file: File[list[UploadedFile] | None] = None,
    other_file: File[UploadedFile | None] = None,
    documents: File[UploadedFile | None] = None,
) -> Any:
    """It is imported at once, with no preview."""
    require_admin(request)
    columns = column_corrections(data.column)
    order = valid(FORMS[data.kind], data.dict(), request).order()
    order.columns, order.has_header = columns, data.has_header
    order.header_row, order.skips_bad_rows = data.header_row, data.skip_bad_rows
    return started(request, plan_import(order))


@router.get("/resources/{resource_id}", response=answers(ResourceOut))
def get_resource(request: Request, resource_id: Id) -> Resource:
    return resource_of(request, resource_id)


@router.delete("/resources/{resource_id}", response=answers(None, 204))
def remove_resource(request: Request, resource_id: Id) -> Any:
    delete_resource(resource_of(request, resource_id))
    return Status(204, None)


@router.get("/resources/{resource_id}/entries", response=answers(Page[ConceptOut | PairOut]))
def list_entries(request: Request, resource_id: Id, window: Query[Window], q: Text = "") -> Any:
    """Its synsets, senses, word pairs or passages. `q` searches as on the resource's page."""
    found = find_entries(resource_of(request, resource_id), q.strip())
    return {"count": found.count(), "items": found[window.rows]}


@router.get("/resources/{resource_id}/bad-rows", response=answers(Page[BadRowOut]))
def list_bad_rows(request: Request, resource_id: Id, window: Query[Window]) -> Any:
    """Every row that its import left out. Its report names only the first."""
    errors = bad_rows.load(resource_of(request, resource_id).bad_rows)
    return {"count": len(errors), "items": errors[window.rows]}
