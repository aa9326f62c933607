"""The exact best of very many scores. Ties go to the candidate that comes first."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexmap.arrays import Floats, Ints, paired, unpaired
from lexmap.errors import translatable
from lexmap.progress import Progress, silent

DECIMALS = 5  # beyond these lies rounding noise, which must not break ties
_CELLS = 2**26  # scores held at once


class Nearest(NamedTuple):
    """A row a query, best first. Only positive scores count: a row's spare places hold -1."""

    candidates: Ints
    scores: Floats

    @classmethod
    def nothing(cls, queries: int, count: int) -> "Nearest":
        return cls(np.full((queries, count), -1), np.zeros((queries, count), np.float32))


def nearest(
    score: Callable[[slice, Floats], object],
    shape: tuple[int, int],
    count: int,
    progress: Progress = silent,
    at_once: int = 512,  # queries; a matrix product gains little from more
) -> Nearest:
    """`score(queries, out)` fills `out`, which has a row a candidate and a column a query."""
    queries, candidates = shape
    found = Nearest.nothing(queries, count)
    if not candidates:
        return found
    group = max(1, math.isqrt(candidates // count))
    padded = -(-candidates // group) * group
    step = max(1, min(_CELLS // padded, at_once, queries))
    buffer = np.empty(padded * step, np.float32)
    for start in range(0, queries, step):
        progress(translatable("Finding the nearest"), start / queries)
        block = slice(start, min(start + step, queries))
        scores = buffer[: padded * (block.stop - start)].reshape(padded, -1)
        score(block, scores[:candidates])
        scores[candidates:] = 0
        best, values = _best_in_groups(scores, group, count)
        found.candidates[block, : best.shape[1]] = np.where(values > 0, best, -1)
        found.scores[block, : best.shape[1]] = values.clip(min=0)
    return found


def _best_in_groups(scores: Floats, group: int, count: int) -> tuple[Ints, Floats]:
    """The n best lie in the n groups with the best maxima, so most scores are read just once."""
    queries = np.arange(scores.shape[1])[:, None]
    maxima = scores.reshape(-1, group, len(queries)).max(axis=1).T
    groups = np.sort(_best_columns(maxima, count), axis=1)
    rows = (groups[:, :, None] * group + np.arange(group)).reshape(len(queries), -1)
    values = scores[rows, queries]
    best = _best_columns(values, count)
    return rows[queries, best], np.rint(values[queries, best] * 10**DECIMALS) / 10**DECIMALS


def _best_columns(values: Floats, count: int) -> Ints:
    """Of each row, best first."""
    keys = paired(-np.rint(values * 10**DECIMALS), np.arange(values.shape[1]))
    if count < values.shape[1]:
        keys = np.partition(keys, count - 1, axis=1)[:, :count]
    return unpaired(np.sort(keys, axis=1))[1]
