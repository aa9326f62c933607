"""Textual contexts: the terms of a concept that a space knows, and their weights."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexmap.arrays import ratio
from lexmap.lexicon import Described
from lexmap.text.terms import Vocabulary, as_term

PART_WEIGHTS = (0.6, 0.3, 0.1)  # words, definition, examples


def context_parts(concepts: Sequence[Described], vocabulary: Vocabulary) -> list[sparse.csr_array]:
    """For words, definition and examples: a row a concept, with 1 for each term that it has."""
    found = [
        (row, column)
        for row, concept in enumerate(concepts)
        for word in concept.words
        if (column := vocabulary.index.get(as_term(word))) is not None
    ]
    places = np.array(found, np.int32).reshape(-1, 2).T
    shape = len(concepts), len(vocabulary.terms)
    parts = [
        sparse.csr_array((np.ones(len(found)), tuple(places)), shape),
        vocabulary.count(concept.definition for concept in concepts),
        vocabulary.count("\n".join(concept.examples) for concept in concepts),
    ]
    return [(part > 0).astype(np.float64) for part in parts]


def context_weights(concepts: Sequence[Described], vocabulary: Vocabulary) -> sparse.csr_array:
    """A row a concept, which times the term vectors gives the concept's vector.

    That is the weighted sum of each part's mean. An empty part adds nothing and shifts no weight.
    """
    words, definition, examples = (
        sparse.diags_array(weight * ratio(np.ones(1), np.diff(part.indptr), 0)) @ part
        for weight, part in zip(PART_WEIGHTS, context_parts(concepts, vocabulary), strict=True)
    )
    return sparse.csr_array(words + definition + examples)
