"""Who may do what with a wordnet. Every one of its pages starts here."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.accounts.access import Request
from annotation.accounts.models import User
from annotation.jobs.models import Worker
from annotation.judging.blindness import note_sight, still_to_judge
from annotation.studies.access import studies_with
from annotation.studies.models import Role
from annotation.wordnets.lemmas import catch_up
from annotation.wordnets.models import Rank, Wordnet


@dataclass
class Visitor:
    user: User
    wordnet: Wordnet
    rank: int
    is_behind: bool = False  # a worker is still bringing in the newest links

    def catch_up(self) -> None:
        """Call it before reading the wordnet's words."""
        self.is_behind = catch_up(self.wordnet, self.user)

    @property
    def may_edit(self) -> bool:
        return self.rank >= Rank.EDITOR

    @property
    def is_owner(self) -> bool:
        return self.rank >= Rank.OWNER

    @cached_property
    def hidden(self) -> QuerySet[Any]:
        """The ids of the synsets that they may still be asked about as a judge."""
        items = still_to_judge(self.user, self.wordnet.source_id, self.wordnet.language)
        return items.values_list("synset__key", flat=True)

    @cached_property
    def is_blind(self) -> bool:
        return self.hidden.exists()

    def require_sight(self) -> None:
        """For a file or a list that cannot leave those synsets out."""
        if self.is_blind:
            raise PermissionDenied


def wordnets_of(user: User) -> QuerySet[Wordnet]:
    wordnets = Wordnet.objects.select_related("source")
    own = Q(is_open=True) | Q(pk__in=user.collaborations.values("wordnet"))
    return wordnets if user.is_admin else wordnets.filter(own)


def require_maker(user: User) -> None:
    if not (user.is_admin or studies_with(user, Role.OWNER)):
        raise PermissionDenied


def visitor_of(request: Request, wordnet_id: int, needed: Rank = Rank.READER) -> Visitor:
    """Outsiders get a 404."""
    user = request.user
    wordnet = get_object_or_404(wordnets_of(user), pk=wordnet_id)
    own = wordnet.collaborators.filter(user=user).values_list("rank", flat=True)
    rank = Rank.OWNER if user.is_admin else own.first() or Rank.READER
    if rank < needed:
        raise PermissionDenied
    note_sight(user, wordnet.source_id, wordnet.language)
    return Visitor(user, wordnet, rank)


def wordnet_page(request: Request, visitor: Visitor, template: str, **context: Any) -> HttpResponse:
    common = {"visitor": visitor, "wordnet": visitor.wordnet, "workers": Worker.alive().count}
    return render(request, template, common | context)


def navigation(request: Request) -> dict[str, Any]:
    def has_wordnets() -> bool:
        user = request.user
        return user.is_admin or wordnets_of(user).exists() or bool(studies_with(user, Role.OWNER))

    return {"has_wordnets": has_wordnets}
