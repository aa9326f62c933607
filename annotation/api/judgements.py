"""Giving, reading and importing judgements."""

import json
import uuid
from datetime import datetime
from typing import Any, Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from ninja import Field, File, Form, Query, Router, Schema, Status, UploadedFile

from annotation.accounts.access import Request
from annotation.api.jobs import STARTED, started
from annotation.api.shared import ConceptOut, Id, Page, Text, Window, answers, valid
from annotation.jobs.inputs import from_upload
from annotation.judging.answers import save_answer
from annotation.judging.assigning import assignments_of, next_assignment, why_nothing
from annotation.judging.entries import in_dictionary_order, senses_of
from annotation.judging.exporting import exported_records, require_answers_access
from annotation.judging.forms import AnswerForm
from annotation.judging.importing import plan_judgement_import
from annotation.judging.models import Assignment, Relation
from annotation.judging.panels import counted_answers
from annotation.resources.reading import concept_keys
from annotation.studies.access import member_of
from annotation.studies.models import Item, Role
from lexmap.errors import InputError, excerpt

router = Router(tags=["judgements"])


class Tick(Schema):
    sense: Text
    relation: Relation = Relation.EXACT


class Proposal(Schema):
    word: Text
    definition: str = Field("", max_length=1000)


class AnswerOut(Schema):
    synset: str
    ticks: list[Tick] = Field(description="Empty if none fits, or if it was skipped")
    shown: list[str]
    seconds: float | None
    answered_at: datetime | None = Field(description="Null under pseudonyms, without `details`")
    flagged: bool
    comment: str
    none_reason: str
    answer_state: Literal["answered", "skipped", "late"]


class JudgementOut(AnswerOut):
    judge: str
    assisted: bool
    guideline_version: int
    item_purpose: Literal["real", "practice", "check"]


class NextOut(Schema):
    synset: ConceptOut | None
    suggestions: list[ConceptOut] = []
    why: Literal["paused", "held", "finished"] | None = Field(None, description="There is none")


class AnswerIn(Schema):
    synset: Text = Field(description="One that you were given")
    ticks: list[Tick] = Field([], max_length=5000)
    proposals: list[Proposal] = Field(
        [], max_length=100, description="Words that the dictionary lacks"
    )
    none: Literal["none", "gap", "missing"] | None = Field(
        None, description="That none fits, or why"
    )
    skip: bool = False
    flagged: bool = False
    comment: str = Field("", max_length=5000)
    seconds: float | None = None
    token: uuid.UUID | None = Field(None, description="Sending the same one again changes nothing")


def _page(
    assignments: QuerySet[Assignment], window: Window, *, names: bool, details: bool = False
) -> dict[str, Any]:
    rows = assignments.order_by("pk")[window.rows]
    records, judges = exported_records(rows, names=names, details=details)
    synsets = dict(
        Item.objects.filter(pk__in=[one.item for one in records]).values_list("pk", "synset__key")
    )
    keys = concept_keys(sense for one in records for sense in (*one.ticks, *one.shown))
    items = [
        {
            "judge": judges[judge],
            "synset": synsets[item],
            "ticks": [{"sense": keys[sense], "relation": name} for sense, name in ticks.items()],
            "shown": sorted(keys[sense] for sense in shown),  # the study's order may tell of scores
            **about._asdict(),
        }
        for item, judge, ticks, shown, about in records
    ]
    return {"count": assignments.count(), "items": items}


@router.get("/studies/{study_id}/judgements", response=answers(Page[JudgementOut]))
def list_judgements(
    request: Request,
    study_id: Id,
    window: Query[Window],
    names: bool = False,
    all: bool = False,
    details: bool = False,
) -> Any:
    """Everyone's current answers, for researchers who have nothing left to judge themselves.

    Judges' `names` are for owners. `all` adds skips, late answers, practice and checks. Under
    pseudonyms, comments and the times of answers are given only with `details`.
    """
    member = member_of(request, study_id)
    require_answers_access(member, names=names)
    given = (
        member.study.assignments.exclude(judgement=None) if all else counted_answers(member.study)
    )
    return _page(given, window, names=names, details=details)


@router.post("/studies/{study_id}/judgements", response=STARTED)
def import_judgements(
    request: Request, study_id: Id, file: File[UploadedFile], replace: Form[bool] = False
) -> Any:
    """A table, as for `lexmap import judgements`. For owners."""
    study = member_of(request, study_id, Role.OWNER).study
    return started(request, plan_judgement_import(study, from_upload(file), replace=replace))


@router.post("/studies/{study_id}/next", response=answers(NextOut))
def next_synset(request: Request, study_id: Id) -> Any:
    """For judges. It is reserved for you, and given again until you answer it."""
    member = member_of(request, study_id, Role.JUDGE)
    if not (assignment := next_assignment(member)):
        return {"synset": None, "why": why_nothing(member)}
    item = assignment.item
    offered = member.study.target.concepts.filter(pk__in=item.suggestions)
    senses, order = offered.in_bulk(), in_dictionary_order(senses_of(offered), item.synset.pos)
    return {"synset": item.synset, "suggestions": [senses[one.pk] for one in order]}


@router.get("/studies/{study_id}/answers", response=answers(Page[AnswerOut]))
def list_own_answers(request: Request, study_id: Id, window: Query[Window]) -> Any:
    own = assignments_of(member_of(request, study_id, Role.JUDGE)).exclude(judgement=None)
    return _page(own, window, names=True)


@router.post("/studies/{study_id}/answers", response=answers(None, 204))
def give_answer(request: Request, study_id: Id, data: AnswerIn) -> Any:
    """A further answer for the same synset is a correction."""
    member = member_of(request, study_id, Role.JUDGE)
    study = member.study
    synset = study.source.concepts.filter(key=data.synset)
    assignment = get_object_or_404(assignments_of(member), item__synset__in=synset)
    ids = dict(
        study.target.concepts.filter(key__in=[one.sense for one in data.ticks]).values_list(
            "key", "pk"
        )
    )
    if unknown := [one.sense for one in data.ticks if one.sense not in ids]:
        raise InputError("“{id}” is not in the study's dictionary.", id=excerpt(unknown[0]))
    values = {
        **data.dict(),
        **{f"relation-{ids[one.sense]}": one.relation.value for one in data.ticks},
        "token": str(data.token or uuid.uuid4()),
        "sense": [str(ids[one.sense]) for one in data.ticks],
        "proposal": [json.dumps([one.word, one.definition]) for one in data.proposals],
        "guideline": study.guideline_version,
    }
    save_answer(member, assignment.item_id, valid(AnswerForm, values).answer())
    return Status(204, None)
