"""The Links page."""

from collections import Counter

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from annotation.accounts.access import Request
from annotation.adjudication import queue
from annotation.adjudication.links import ORIGIN_NAMES, Link, standing_decisions, study_links
from annotation.common.pages import page_of, search_text
from annotation.judging.blindness import hidden_from, note_sight
from annotation.resources.search import find_concepts
from annotation.studies.access import member_of, study_page
from annotation.studies.models import Role, Study

_FILTERS = {"": _("All"), "settled": _("Settled"), "provisional": _("Provisional")}


def links(request: Request, study_id: int) -> HttpResponse:
    member = member_of(request, study_id, Role.ADJUDICATOR, Role.RESEARCHER)
    study, every = member.study, study_links(member.study, provisional=True)
    settled = [link for link in every if not link.provisional]
    provisional = [link for link in every if link.provisional]
    only = name if (name := request.GET.get("only", "")) in _FILTERS else ""
    listed = {"": every, "settled": settled, "provisional": provisional}[only]

    note_sight(request.user, study.source_id, study.target_language)
    hidden = set(hidden_from(member).values_list("pk", flat=True))
    own = standing_decisions(study).filter(adjudicator=request.user).values_list("item", flat=True)
    left_out = hidden.difference(own)  # a judge's own decision is listed, without its votes
    listed = [link for link in listed if link.item not in left_out]
    if text := search_text(request):
        matching = study.items.filter(synset__in=find_concepts(study.source, text))
        found = set(matching.values_list("pk", flat=True))
        listed = [link for link in listed if link.item in found]

    page = page_of(request, listed)
    items = study.items.select_related("synset").in_bulk({link.item for link in page})
    senses = study.target.concepts.in_bulk({link.sense for link in page})
    origins = Counter(link.origin for link in settled)
    return study_page(
        request,
        member,
        "adjudication/links.html",
        page=page,
        rows=[
            (link, items[link.item], senses[link.sense], ORIGIN_NAMES[link.origin]) for link in page
        ],
        origins=[(ORIGIN_NAMES[origin], count) for origin, count in origins.most_common()],
        totals={
            "links": len(settled),
            "synsets": len({link.item for link in settled}),
            "provisional": len(provisional),
            "stuck": _count_stuck(study, provisional),
        },
        hidden=hidden,
        filters=_FILTERS,
        only=only,
        q=text,
    )


def _count_stuck(study: Study, provisional: list[Link]) -> int:
    """Return how many of the links wait for a judge when the team has none left to give."""
    if not provisional:
        return 0
    stuck = set(study.items.filter(queue.NO_JUDGE_LEFT).values_list("pk", flat=True))
    return sum(link.item in stuck for link in provisional)
