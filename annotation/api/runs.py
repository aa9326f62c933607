"""Runs, which are for researchers."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from annotation.accounts.access import Request
from annotation.api.jobs import STARTED, started
from annotation.api.shared import Id, Text, answers, file_answer, valid
from annotation.runs import views
from annotation.runs.forms import RunForm
from annotation.runs.running import delete_run
from annotation.studies.access import member_of, studies_with
from annotation.studies.models import Role
from lexmap.mapping.methods import METHODS
from lexmap.publishing.exports import TSV

router = Router(tags=["runs"])

Method = StrEnum("Method", {name: name for name in METHODS})  # type: ignore[misc]


class RunOut(Schema):
    id: int
    name: str
    method: str
    signature: str
    created: datetime


class RunIn(Schema):
    """What is left out is as on the page. See `lexmap run --help`."""

    method: Method
    name: Text | None = None
    select: Text | None = Field(None, examples=["top:3"])
    rank: Text | int | None = None
    weighting: Text | None = None
    stopwords: bool | None = None
    unit_terms: bool | None = None
    fill: int | None = None
    corpora: list[Id] | None = None
    size: Id | None = None
    sample: Text | None = None
    lines: Id | None = None
    granularity: Text | None = None
    seed: Id | None = None
    encoder: Text | None = None
    train: Id | Text | None = Field(None, description="A study's id, or none")


@router.get("/studies/{study_id}/runs", response=answers(list[RunOut]))
def list_runs(request: Request, study_id: Id) -> Any:
    return member_of(request, study_id, Role.RESEARCHER).study.runs.all()


@router.post("/studies/{study_id}/runs", response=STARTED)
def start_run(request: Request, study_id: Id, data: RunIn) -> Any:
    study = member_of(request, study_id, Role.RESEARCHER).study
    teachers = studies_with(request.user, Role.RESEARCHER)
    return started(
        request, valid(lambda values: RunForm(study, teachers, values), data.dict()).plan()
    )


@router.get(
    "/studies/{study_id}/runs/{run_id}/scores",
    response=answers(None),
    openapi_extra=file_answer(TSV),
)
def get_scores(request: Request, study_id: Id, run_id: Id) -> HttpResponse:
    """synset, sense, score and selected, as `lexmap run` writes them.

    For random, those are the first draw's. `draws` and the later draws' selections follow.
    """
    return views.scores(request, study_id, run_id)


@router.delete("/studies/{study_id}/runs/{run_id}", response=answers(None, 204))
def remove_run(request: Request, study_id: Id, run_id: Id) -> Any:
    delete_run(get_object_or_404(list_runs(request, study_id), pk=run_id))
    return Status(204, None)
