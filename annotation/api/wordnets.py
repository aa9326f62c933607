"""New wordnets and their releases."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from ninja import Field, Query, Router, Schema, Status

from annotation.accounts.access import Request
from annotation.api.jobs import STARTED, started
from annotation.api.shared import Id, Page, Text, Window, answers, file_answer, valid
from annotation.api.studies import MEDIA_TYPES
from annotation.wordnets import shelves
from annotation.wordnets.access import require_maker, visitor_of, wordnets_of
from annotation.wordnets.exporting import release_download
from annotation.wordnets.forms import ReleaseForm, WordnetForm
from annotation.wordnets.models import Lemma, Rank, Wordnet
from annotation.wordnets.nodes import node_of, nodes_of
from annotation.wordnets.releasing import plan_release
from annotation.wordnets.sheets import WordEntry, sheet_of
from lexmap.publishing.exports import EXPORTS

router = Router(tags=["wordnets"])

ReleaseFormat = StrEnum("ReleaseFormat", {name: name for name in [*EXPORTS, "changes"]})  # type: ignore[misc]
Shelf = StrEnum("Shelf", {name: name for name in shelves.SHELVES if name})  # type: ignore[misc]


class WordnetOut(Schema):
    id: int
    name: str
    language: str
    source: str = Field(validation_alias="source.name")
    studies: list[int]

    @staticmethod
    def resolve_studies(wordnet: Wordnet) -> list[int]:
        return [study.pk for study in wordnet.studies.all()]


class WordnetIn(Schema):
    name: Text
    studies: list[Id]
    base: Id | None = Field(None, description="A wordnet to start from")
    keeps_unchecked: bool = False
    is_open: bool = False
    email: Text = ""
    url: Text = ""
    citation: str = Field("", max_length=2000)


class SynsetOut(Schema):
    id: str = Field(validation_alias="key")
    pos: str
    words: list[str]
    provisional_words: list[str] = Field(description="The judges still to come may overturn them")
    definition: str
    source_words: list[str]
    source_definition: str = Field(validation_alias="gloss")
    remark: str = Field(description="Why it is in the list that `only` names")


class SynsetPage(Page[SynsetOut]):
    is_behind: bool = Field(description="A worker is still bringing in the newest links")


class ReasonOut(Schema):
    origin: str = Field(
        description="A settled link's; provisional; editor; or the base's checked or unchecked"
    )
    relation: str
    study_id: int | None
    sense: str | None = Field(None, validation_alias="sense.key")
    votes: int
    judges: int = Field(description="Those who have answered")
    to_come: int = Field(description="Judges who have yet to answer")


class WordOut(Schema):
    text: str
    state: str = Field(description="member, provisional, other, unchecked, dropped or removed")
    reasons: list[ReasonOut]

    @staticmethod
    def resolve_reasons(word: WordEntry) -> list[Lemma]:
        return [reason.lemma for reason in word.reasons]


class SheetOut(Schema):
    synset: SynsetOut
    ili: str | None
    words: list[WordOut]
    examples: list[str]
    relations: dict[str, list[str]] = Field(description="“-” says that one does not apply")
    is_behind: bool = Field(description="A worker is still bringing in the newest links")


class ReleaseOut(Schema):
    number: int
    licence: str
    notes: str
    counts: dict[str, int]
    compared_with: int | None = Field(description="The release that its changes are since")
    has_dictionary_text: bool = Field(
        description="It holds definitions or examples of a dictionary"
    )
    is_withdrawn: bool
    created: datetime


class ReleaseIn(Schema):
    licence: Text = Field(examples=["CC BY 4.0"])
    notes: str = Field("", max_length=20_000)
    provisional: bool = Field(False, description="Also links that judges may still overturn")


@router.get("/wordnets", response=answers(list[WordnetOut]))
def list_wordnets(request: Request) -> Any:
    return wordnets_of(request.user).prefetch_related("studies")


@router.post("/wordnets", response=answers(WordnetOut, 201))
def make_wordnet(request: Request, data: WordnetIn) -> Any:
    """Of studies that you own."""
    require_maker(request.user)
    return Status(201, valid(lambda values: WordnetForm(request.user, values), data.dict()).store())


@router.get("/wordnets/{wordnet_id}", response=answers(WordnetOut))
def get_wordnet(request: Request, wordnet_id: Id) -> Wordnet:
    return visitor_of(request, wordnet_id).wordnet


@router.get("/wordnets/{wordnet_id}/synsets", response=answers(SynsetPage))
def list_wordnet_synsets(
    request: Request, wordnet_id: Id, window: Query[Window], q: Text = "", only: Shelf | None = None
) -> Any:
    """`q` is a word in either language, or an id."""
    visitor = visitor_of(request, wordnet_id)
    visitor.catch_up()
    found = shelves.listed(visitor, only or "", q.strip())
    nodes = nodes_of(visitor, list(found)[window.rows], found)
    return {"count": len(found), "items": list(nodes.values()), "is_behind": visitor.is_behind}


@router.get("/wordnets/{wordnet_id}/synset", response=answers(SheetOut))
def get_wordnet_synset(request: Request, wordnet_id: Id, id: Text) -> Any:
    """A synset that you may still have to judge is refused with 403."""
    visitor = visitor_of(request, wordnet_id)
    visitor.catch_up()
    node = node_of(visitor, id)
    if node.is_hidden:
        raise PermissionDenied
    return {"synset": node, "is_behind": visitor.is_behind, **sheet_of(visitor, node)}


@router.get("/wordnets/{wordnet_id}/releases", response=answers(list[ReleaseOut]))
def list_releases(request: Request, wordnet_id: Id) -> Any:
    return visitor_of(request, wordnet_id).wordnet.releases.filter(ready=True)


@router.post("/wordnets/{wordnet_id}/releases", response=STARTED)
def make_release(request: Request, wordnet_id: Id, data: ReleaseIn) -> Any:
    wordnet = visitor_of(request, wordnet_id, Rank.OWNER).wordnet
    return started(request, plan_release(wordnet, **valid(ReleaseForm, data.dict()).cleaned_data))


@router.get(
    "/wordnets/{wordnet_id}/releases/{number}/{format}",
    response=answers(None),
    openapi_extra=file_answer(*MEDIA_TYPES, "text/csv"),
    tags=["exports"],
)
def export_release(
    request: Request, wordnet_id: Id, number: Id, format: ReleaseFormat
) -> HttpResponse:
    return release_download(visitor_of(request, wordnet_id), number, format)
