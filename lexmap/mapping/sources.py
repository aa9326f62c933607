"""Choosing the terms and the synsets that an experiment maps."""

from collections.abc import Sequence

import numpy as np

from lexmap.arrays import Floats, Ints
from lexmap.lexicon import Described
from lexmap.mapping.contexts import context_parts
from lexmap.spaces.matrix import TermDocumentMatrix


def term_frequencies(matrix: TermDocumentMatrix, language: str) -> Floats:
    return np.asarray(matrix.counts[matrix.rows(language)].sum(axis=1), np.float64)


def concept_frequencies(
    concepts: Sequence[Described], matrix: TermDocumentMatrix, language: str
) -> Floats:
    """The summed frequency of the terms of each one's words, definition and examples."""
    parts = context_parts(concepts, matrix.vocabulary(language))
    return np.asarray(sum(parts) @ term_frequencies(matrix, language))


def most_frequent(frequencies: Floats, count: int) -> Ints:
    order = np.argsort(-frequencies, kind="stable")[:count]
    return order[frequencies[order] > 0]


def at_random(frequencies: Floats, count: int, seed: int) -> Ints:
    """Among those that occur."""
    return np.random.default_rng(seed).permutation(np.flatnonzero(frequencies))[:count]
