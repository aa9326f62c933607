"""Ranked lists against the right answers: the paper's precision and recall."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from lexmap.arrays import Bools, Ints


class Retrieval(NamedTuple):
    """Each is a mean over the sources."""

    precision: float  # right answers in the top n, over n, even if fewer were given
    recall: float  # over all of the source's right answers, found in the corpus or not
    found: float  # whether any is right


def hits(candidates: Ints, right: Sequence[Collection[int]]) -> Bools:
    """`candidates` has a row a source."""
    rows = zip(candidates.tolist(), right, strict=True)
    return np.array([[one in answers for one in row] for row, answers in rows], bool)


def retrieval(hit: Bools, answers: Ints, top: int) -> Retrieval:
    """`hit` has a row a source, and may have draws before that. `answers` counts the right ones."""
    right = hit[..., :top].sum(axis=-1)
    return Retrieval(
        *map(float, (right.mean() / top, (right / answers).mean(), (right > 0).mean()))
    )
