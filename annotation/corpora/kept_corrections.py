"""Keeping the groups that people corrected or confirmed when a corpus is aligned again."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.db import transaction

from annotation.common import bulk
from annotation.corpora.groups import FIELDS, IS_BY_HAND, Course, group_rows, recount
from annotation.corpora.models import Alignment, Document, Group
from lexmap.bitext.corrections import Cut, path_through


class _HandMade(NamedTuple):
    start: Cut
    end: Cut
    group: Group


def keep_corrections(new: Alignment) -> int:
    """Put the hand-made groups of the corpus's earlier alignments into this draft, and count them.

    Where two earlier alignments disagree, the later one holds.
    """
    by_position: dict[int, list[_HandMade]] = defaultdict(list)
    for earlier in Alignment.of_corpus(new.corpus):
        touched = set(earlier.groups.filter(IS_BY_HAND).values_list("document", flat=True))
        for position, document in enumerate(earlier.documents.defer("points").order_by("pk")):
            if document.pk in touched:
                by_position[position] += _hand_made(document)
    documents = list(new.documents.defer("points").order_by("pk")) if by_position else []
    return sum(_impose(documents[position], own) for position, own in by_position.items())


def _hand_made(document: Document) -> Iterator[_HandMade]:
    with transaction.atomic():  # so that a correction cannot come between the two readings
        course, groups = Course.of(document), document.groups.filter(IS_BY_HAND).in_bulk()
    cuts = [(source, target) for source, target in course.cuts.tolist()]
    for at, pk in enumerate(course.ids.tolist()):
        if pk in groups:
            yield _HandMade(cuts[at], cuts[at + 1], groups[pk])


def _impose(document: Document, hand_made: list[_HandMade]) -> int:
    """Rewrite the document's groups around these. Those that give way in part become doubtful."""
    found = list(document.groups.order_by("place"))
    text = [[sentence for group in found for sentence in group.sides[side]] for side in (0, 1)]
    wanted: dict[tuple[Cut, Cut], Group] = {}
    for start, end, group in hand_made:
        sentences = tuple(text[side][start[side] : end[side]] for side in (0, 1))
        if sentences == group.sides:  # else the document has been turned round since
            wanted.setdefault((start, end), group)
    cuts = [(source, target) for source, target in Course.of(document).cuts.tolist()]
    path, kept = path_through(cuts, list(wanted))
    known = dict(zip(pairwise(cuts), found, strict=True)) | {span: wanted[span] for span in kept}
    groups = [known.get(span) or Group(confidence=0.0) for span in pairwise(path)]
    sides = [(text[0][a[0] : b[0]], text[1][a[1] : b[1]]) for a, b in pairwise(path)]
    rows = group_rows([(own, group.confidence) for own, group in zip(sides, groups, strict=True)])
    bulk.delete(document.groups.all())
    bulk.insert(
        Group,
        (*FIELDS, "is_confirmed", "is_corrected"),
        (
            (*row, group.is_confirmed, group.is_corrected)
            for row, group in zip(rows, groups, strict=True)
        ),
        document=document,
    )
    recount(document)
    return len(kept)
