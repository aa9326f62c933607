"""One language's spaces for finding the parts of a text that a query is about."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexmap.arrays import Encode, Floats, Ints, ratio
from lexmap.errors import InputError
from lexmap.spaces.hal import hal_matrix, running_terms
from lexmap.spaces.lsa import term_vectors
from lexmap.spaces.sparse_rows import shares
from lexmap.spaces.stems import StemCounts, stem_or_nothing
from lexmap.spaces.tolerance import rarity
from lexmap.spaces.weighting import WEIGHTINGS
from lexmap.text.segmentation import Segmenter

QUERY_LENGTH = 400  # characters
_ENCODED = 6  # passages of a part


class Space(NamedTuple):
    parts: Floats  # a row each
    queries: Callable[[Sequence[str]], Floats]


class Terms:
    """One language's parts, as stems without stopwords."""

    def __init__(self, parts: Sequence[str], language: str) -> None:
        self._parts, self._language = parts, language
        every = StemCounts.of(parts, language)
        stems, self._segmenter = every.in_at_least(2), Segmenter(every.labels)
        if not stems.stems:
            raise InputError("It needs three documents or more, with some words in common.")
        self._counts, self._index = stems.counts, {one: at for at, one in enumerate(stems.stems)}

    def _running(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        return running_terms(
            texts,
            lambda word: self._index.get(stem_or_nothing(word, self._language), -1),
            self._segmenter,
        )

    def _held(self, texts: Sequence[str]) -> sparse.csr_array:
        terms, owners = self._running(texts)
        cells = np.ones(len(terms), np.float32), (owners, terms)
        return sparse.csr_array(cells, (len(texts), len(self._index))).sign()

    def lsa(self, rank: int, weighting: str) -> Space:
        """Queries and parts are folded in alike."""
        counts = sparse.csr_array(self._counts.T)
        weighted = WEIGHTINGS[weighting](counts)
        vectors = term_vectors(weighted, rank)
        axes = vectors / np.linalg.norm(vectors, axis=0)
        weights = ratio(weighted.sum(axis=1), counts.sum(axis=1), 0)[:, None] * axes
        return Space(weighted.T @ axes, lambda texts: self._held(texts) @ weights)

    def hal(self) -> Space:
        """A query is the words that its own lead one to expect, beyond those expected anyway.

        A part is the words that it has more often than the whole text does, as a smoothed
        language model scores them.
        """
        near = shares(hal_matrix(*self._running(self._parts), len(self._index)))
        usual, rare = (
            self._counts.sum(axis=0) / self._counts.sum(),
            sparse.diags_array(rarity(self._counts)),
        )
        parts = np.log1p(shares(self._counts).toarray() / usual)

        def queries(texts: Sequence[str]) -> Floats:
            own = shares(self._held(texts) @ rare)
            beyond = (own @ near).toarray() - own.sum(axis=1)[:, None] * usual
            return np.asarray(beyond / np.sqrt(usual))

        return Space(parts - parts.mean(axis=0), queries)


def encoded(parts: Sequence[Sequence[str]], encoders: Sequence[Encode]) -> Space:
    """A part is the mean of some of its passages, the same ones in both languages."""

    def encode(texts: Sequence[str]) -> Floats:
        return np.hstack(
            [one([text[:QUERY_LENGTH] for text in texts]) for one in encoders], dtype=np.float32
        )

    picked = [part[at * len(part) // _ENCODED] for part in parts for at in range(_ENCODED)]
    means = encode(picked).reshape(len(parts), _ENCODED, -1).mean(axis=1)
    return Space(means - means.mean(axis=0), lambda texts: encode(texts) - means.mean(axis=0))
