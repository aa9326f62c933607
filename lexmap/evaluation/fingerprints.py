"""Cross-language fingerprints (Hoenkamp and van Dijk 2005).

A text is cut into parts, and a query's band is each part's relevance to it. A space that holds
meaning gives a query and its translation the same band. Each language has a space of its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexmap.arrays import Encode, Floats, Ints, ratio
from lexmap.errors import InputError, translatable
from lexmap.evaluation.intervals import Estimate, Statistic, bootstrap, estimates
from lexmap.progress import Progress, silent
from lexmap.spaces.part_spaces import QUERY_LENGTH, Space, Terms, encoded
from lexmap.spaces.sparse_rows import unit_vectors

Sides = tuple[Sequence[str], Sequence[str]]

MAX_PARTS, LEAST_PARTS = 300, 10

_FEEDBACK, _FEEDBACK_WEIGHT = 3, 0.5  # the best parts, which then join the query


def relevance(parts: Floats, queries: Floats, own: Ints | None = None) -> Floats:
    """A band for each query, after one round of Rocchio's pseudo-relevance feedback.

    A query that was drawn from the text has its `own` part ranked last, or that would always win.
    One that the space knows no word of has no band: it is NaN.
    """
    parts, queries = unit_vectors(parts), unit_vectors(queries)

    def scores(vectors: Floats) -> Floats:
        found = vectors @ parts.T
        if own is not None:
            found[range(len(own)), own] = found.min(axis=1) - 1e-6
        return found

    best = np.argsort(-(first := scores(queries)), axis=1, kind="stable")[:, :_FEEDBACK]
    chosen = np.zeros_like(first)
    np.put_along_axis(chosen, best, 1 / _FEEDBACK, axis=1)
    bands = scores(unit_vectors(queries + _FEEDBACK_WEIGHT * chosen @ parts))
    return np.where(queries.any(axis=1, keepdims=True), bands, np.nan)


def band_distance(ones: Floats, others: Floats) -> Floats:
    """The Jensen-Shannon divergence, in bits, where each part weighs 1 over its rank.

    That is 0 for the same order. Ranks make spaces comparable, and the weights let the top count.
    """
    from scipy.special import entr
    from scipy.stats import rankdata

    weights = 1 / rankdata(-np.array([ones, others]), axis=-1)
    weights /= weights.sum(axis=-1, keepdims=True)
    entropy = entr(weights.mean(axis=0)).sum(axis=-1) - entr(weights).sum(axis=-1).mean(axis=0)
    return np.asarray(entropy / np.log(2)).clip(0)


@dataclass(frozen=True)
class Comparison:
    """Mean distances over random passages, with their 95% intervals."""

    true: Estimate  # between a passage's band and its translation's
    shuffled: Estimate  # between its band and another passage's translation's
    invariance: Estimate  # 1 - true / shuffled: 0 by chance, 1 where translation changes nothing


class Fingerprints:
    def __init__(
        self,
        sides: Sides,
        languages: tuple[str, str],
        words: int = 1000,
        rank: int | None = None,
        weighting: str = "log-entropy",
        encoders: Sequence[Encode] = (),
        progress: Progress = silent,
    ) -> None:
        """A part has about so many `words`, or as many more as keep the parts to `MAX_PARTS`."""
        self.sides = sides
        sizes = np.cumsum([len(one.encode()) / 6 for one in sides[0]])  # not all words have spaces
        steps = sizes // max(words, sizes[-1] / (MAX_PARTS - 1))
        self.part_of: Ints = np.unique(steps, return_inverse=True)[1]
        self.firsts: Ints = np.flatnonzero(np.diff(self.part_of, prepend=-1))
        if len(self.firsts) < LEAST_PARTS:
            raise InputError(
                "The text must be cut into {least} parts or more, and this gives only {count}. "
                "Use fewer words a part.",
                count=len(self.firsts),
                least=LEAST_PARTS,
            )
        self.spaces: dict[str, list[Space]] = {"lsa": [], "hal": []}
        for side, (passages, language) in enumerate(zip(sides, languages, strict=True)):
            progress(translatable("Building the spaces"), side / 2)
            parts = [passages[first:end] for first, end in pairwise([*self.firsts, len(passages)])]
            terms = Terms(list(map("\n".join, parts)), language)
            self.spaces["lsa"].append(terms.lsa(max(rank or len(parts) // 4, 2), weighting))
            self.spaces["hal"].append(terms.hal())
            if encoders:
                self.spaces.setdefault("encoder", []).append(encoded(parts, encoders))

    def bands(self, queries: Sides, own: Ints | None = None) -> dict[str, Floats]:
        """For each space: by side, query and part."""
        return {
            name: np.array(
                [
                    relevance(one.parts, one.queries(texts), own)
                    for one, texts in zip(spaces, queries, strict=True)
                ]
            )
            for name, spaces in self.spaces.items()
        }

    def draw(self, count: int, seed: int = 0) -> Ints:
        """Random passages that have some words on both sides."""
        sizes = np.array([[len(one.encode()) for one in side] for side in self.sides]).min(axis=0)
        fit = np.flatnonzero(sizes >= min(40, max(np.median(sizes), 1)))
        if len(fit) < 2:
            raise InputError("It has no text.")
        return np.random.default_rng(seed).permutation(fit)[:count]

    def bands_of(self, passages: Ints) -> dict[str, Floats]:
        ones, others = (
            [side[at][:QUERY_LENGTH] for at in passages.tolist()] for side in self.sides
        )
        return self.bands((ones, others), self.part_of[passages])


def monte_carlo(bands: Mapping[str, Floats], seed: int = 0) -> dict[str, Comparison]:
    """Of `bands_of` some random passages. The intervals are by the bootstrap, over those."""

    def measures(totals: Floats) -> Floats:
        true, shuffled, count = totals.T
        return np.column_stack(
            [ratio(true, count), ratio(shuffled, count), 1 - ratio(true, shuffled)]
        )

    statistics = []
    for ones, others in bands.values():
        distances = band_distance(ones, others), band_distance(ones, np.roll(others, 1, axis=0))
        sums = np.column_stack([*distances, np.ones(len(ones))])
        sums[np.isnan(sums).any(axis=1)] = 0
        statistics.append(Statistic(sums, measures))
    found = zip(bands, bootstrap(statistics, seed=seed), strict=True)
    return {name: Comparison(*estimates(values)) for name, values in found}
