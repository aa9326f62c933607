"""The synsets that need an adjudicator, sharpest disagreement first."""

from collections import defaultdict

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext_lazy as _

from annotation.adjudication.models import Case
from annotation.adjudication.visibility import decidable_unseen
from annotation.common import bulk
from annotation.judging.blindness import open_to
from annotation.judging.models import GIVEN, Assignment, State
from annotation.studies.models import Item, Member, Purpose, Role, Study
from lexmap.evaluation.sets import disagreements

_DISPUTED = (
    Q(case__disagreement__gt=0)
    # Once all have answered, a sense that each of them added is a link, and any other is disputed.
    | Q(case__has_added=True, answered__lt=F("wanted"))
    | Q(case__is_flagged=True)
    | Q(needs_review=True)
)
_CHANGED = Q(case__decision__revision__lt=F("revision"))
# A flag is how a judge says that the known answer of a practice or check item is wrong.
_OPEN = (_DISPUTED & Q(case__decision=None)) | (
    _CHANGED & (Q(purpose=Purpose.REAL) | Q(case__is_flagged=True))
)
_HAS_HAD_IT = Assignment.objects.filter(
    item=OuterRef(OuterRef("pk")), judge=OuterRef("user"), state__in=[*GIVEN, State.SKIPPED]
)
_JUDGES_LEFT = (
    Member.objects.filter(study=OuterRef("study"), roles__icontains=f'"{Role.JUDGE}"')
    .filter(~Exists(_HAS_HAD_IT), user__is_active=True)
    .exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)  # imported, with no login
    .exclude(study__successors__ready=True)
)
# Begun and undecided, but everybody on the team who could answer has answered or skipped it.
NO_JUDGE_LEFT = Q(revision__gt=0, answered__lt=F("wanted"), case__decision=None) & ~Exists(
    _JUDGES_LEFT
)
SHELVES = {
    "": (_("Open"), _OPEN),
    "complete": (_("Open, with all their judges"), _OPEN & Q(answered__gte=F("wanted"))),
    "stuck": (_("No judge left"), NO_JUDGE_LEFT),
    "flagged": (_("Flagged"), Q(case__is_flagged=True)),
    "decided": (_("Decided"), Q(case__decision__isnull=False)),
    "known": (_("Practice and checks"), ~Q(purpose=Purpose.REAL)),
    "all": (_("All"), Q()),
}
_TIES = "-answered", "position"


def shelf(items: QuerySet[Item], name: str) -> QuerySet[Item]:
    sharpest_first = F("case__disagreement").desc(nulls_last=True)
    return items.filter(SHELVES[name][1]).order_by(sharpest_first, *_TIES)


def shelf_for(member: Member, name: str) -> QuerySet[Item]:
    """Return a shelf as the member may see it. Items whose answers they may not see `is_hidden`."""
    items = open_to(member)
    if name in ("", "complete") and not member.may(Role.OWNER):
        items = items.filter(purpose=Purpose.REAL)  # only an owner can change a known answer
    if name not in ("all", "decided") or not member.may(Role.JUDGE):
        return shelf(items, name)
    is_open = Q(pk__in=items.values("pk"))
    listed = member.study.items.filter(is_open | Q(pk__in=decidable_unseen(member).values("pk")))
    # Not even the order may tell how far the others disagree on a hidden one.
    sharpest_first = models.Case(When(is_open, "case__disagreement")).desc(nulls_last=True)
    return shelf(listed, name).annotate(is_hidden=~is_open).order_by(sharpest_first, *_TIES)


def after(ordered: QuerySet[Item], item: Item) -> Item | None:
    """The next on a shelf, whether or not this item is still on it."""
    own = Case.objects.filter(item=item).values_list("disagreement", flat=True).first()
    level = Q(case=None) if own is None else Q(case__disagreement=own)
    later = level & (
        Q(answered__lt=item.answered) | Q(answered=item.answered, position__gt=item.position)
    )
    if own is not None:
        later |= Q(case__disagreement__lt=own) | Q(case=None)
    return ordered.filter(later).first()


def assess(study: Study) -> None:
    """Bring the cases up to date with the answers."""
    stale = study.items.filter(Q(case=None, revision__gt=0) | Q(case__revision__lt=F("revision")))
    items = {row[0]: row[1:] for row in stale.values_list("pk", "revision", "suggestions")}
    for chunk in bulk.in_chunks(items):
        answers, flagged = _answers(chunk)
        sharpness = disagreements([list(answers[pk].values()) for pk in chunk]).tolist()
        rows = []
        for pk, disagreement in zip(chunk, sharpness, strict=True):
            revision, suggestions = items[pk]
            ticked = {sense for ticks in answers[pk].values() for sense, _relation in ticks}
            added = bool(ticked.difference(suggestions))
            rows.append((pk, revision, round(disagreement, 9), added, pk in flagged))
        fields = "item", "revision", "disagreement", "has_added", "is_flagged"
        bulk.insert(Case, fields, rows, replacing=["item"])


def _answers(items: list[int]) -> tuple[dict[int, dict[int, set[tuple[int, str]]]], set[int]]:
    """Each item's ticks by judge, and the items that are flagged."""
    rows = Assignment.objects.filter(item__in=items).values_list(
        "item", "judge", "state", "purpose", "judgement__flagged",
        "judgement__ticks__sense", "judgement__ticks__relation",
    )  # fmt: skip
    answers: dict[int, dict[int, set[tuple[int, str]]]] = defaultdict(dict)
    flagged = set()
    for item, judge, state, purpose, is_flagged, sense, relation in bulk.raw_rows(rows):
        if is_flagged:
            flagged.add(item)
        if state == State.ANSWERED and purpose == Purpose.REAL:
            answers[item].setdefault(judge, set()).update([(sense, relation)] if sense else [])
    return answers, flagged
