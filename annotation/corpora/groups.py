"""An aligned document's groups: their rows, their course, and corrections to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from django.db import transaction
from django.db.models import F, Q

from annotation.common import bulk
from annotation.corpora.models import Alignment, Document, Group
from lexmap.arrays import Bools, Ints
from lexmap.bitext.corrections import Sides, corrected
from lexmap.bitext.groups import DOUBTFUL
from lexmap.bitext.omissions import Omission, omissions_among
from lexmap.errors import InputError

_NUMBERS = "source_count", "target_count", "source_size", "target_size"
FIELDS = "place", "sources", "targets", *_NUMBERS, "confidence"
IS_DOUBTFUL = Q(confidence__lt=DOUBTFUL, is_confirmed=False)
IS_BY_HAND = Q(is_confirmed=True) | Q(is_corrected=True)


def group_rows(groups: Sequence[tuple[Sides, float]], place: int = 0) -> Iterator[tuple[Any, ...]]:
    """The `FIELDS` of groups that follow each other."""
    for sides, confidence in groups:
        sizes = (sum(map(len, side)) + len(side) for side in sides)
        yield place, *sides, *map(len, sides), *sizes, confidence
        place += sum(map(len, sides))


@dataclass(frozen=True)
class Course:
    """A document's groups, without their text."""

    ids: Ints
    is_doubtful: Bools
    cuts: Ints  # before each group and after the last, in sentences
    corners: Ints  # the same in characters
    omissions: list[Omission]

    @classmethod
    def of(cls, document: Document) -> Self:
        groups = document.groups.order_by("place")
        rows = bulk.raw_rows(groups.values_list("pk", "confidence", "is_confirmed", *_NUMBERS))
        table = np.array(rows, np.float64).reshape(-1, 7)
        sums = np.vstack([np.zeros(4), table[:, 3:]]).cumsum(axis=0)
        cuts, is_unconfirmed = sums[:, :2].astype(int), table[:, 2] == 0
        is_doubtful = is_unconfirmed & ((table[:, 1] < DOUBTFUL) | (document.fault > 0))
        omissions = omissions_among(cuts, sums[:, 2:])
        return cls(table[:, 0].astype(int), is_doubtful, cuts, sums[:, 2:].astype(int), omissions)


def confirm(document: Document, ids: Sequence[int]) -> None:
    """Confirm all of these groups, or none if one has been replaced since it was shown."""
    with transaction.atomic():
        document.refresh_from_db()
        if document.groups.filter(pk__in=ids).update(is_confirmed=True) < len(set(ids)):
            raise _changed_meanwhile()
        recount(document)
        if document.fault or not document.alignment.uses_doubtful:  # else the pairs are the same
            raise_revision(document)


def correct(document: Document, group_id: int, action: str, shown: Sequence[int] = ()) -> None:
    """Changed groups are doubtful until they are confirmed, which keeps them in view.

    `shown` are the ids of the neighbours that the user saw, which a correction changes too.
    """
    groups = document.groups.order_by("place")
    with transaction.atomic():
        document.refresh_from_db()
        if not (own := groups.filter(pk=group_id).first()):
            raise _changed_meanwhile()
        before, after = (
            groups.filter(place__lt=own.place).last(),
            groups.filter(place__gt=own.place).first(),
        )
        window = before, own, after
        if not {group.pk for group in window if group}.issuperset(shown):
            raise _changed_meanwhile()
        new = corrected(action, *(one.sides if one else ([], []) for one in window))
        if new == [group.sides for group in window if group]:
            raise InputError("There is no group on that side, so nothing was changed.")
        old = {(one.place, repr(one.sides)): one for one in window if one}
        for row in group_rows([(sides, 0.0) for sides in new], (before or own).place):
            if not old.pop((row[0], repr(row[1:3])), None):
                document.groups.create(**dict(zip(FIELDS, row, strict=True)), is_corrected=True)
        Group.objects.filter(pk__in=[one.pk for one in old.values()]).delete()
        recount(document)
        raise_revision(document)


def _changed_meanwhile() -> InputError:
    return InputError(
        "This group or its neighbour has changed meanwhile, so nothing was saved. Look at it again."
    )


def raise_revision(document: Document) -> None:
    """Record that the alignment's pairs have changed."""
    Alignment.objects.filter(pk=document.alignment_id).update(revision=F("revision") + 1)


def recount(document: Document) -> None:
    """Bring the document's totals up to date with its groups."""
    course = Course.of(document)
    document.pairs = int(np.diff(course.cuts, axis=0).all(axis=1).sum())
    document.doubtful = int(course.is_doubtful.sum())
    document.omitted = sum(one.sentences for one in course.omissions)
    document.save(update_fields=["pairs", "doubtful", "omitted"])
