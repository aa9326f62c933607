"""Cosines between pairs of concept vectors, in bounded memory. A zero vector scores 0."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints, ranges, ratio
from lexmap.errors import translatable
from lexmap.progress import Progress
from lexmap.spaces.sparse_rows import row_lengths

_STEP = translatable("Comparing concepts")
_CELLS = 2**22  # of any temporary array


@dataclass(frozen=True)
class Side:
    """One side of the pairs. Pair p's vector is weights[concepts[p]] @ the term vectors."""

    weights: sparse.csr_array
    concepts: Ints


def dense_cosines(left: Side, right: Side, vectors: Floats, progress: Progress) -> Floats:
    pairs = len(left.concepts)
    scores = np.zeros(pairs)
    step = max(1, _CELLS // max(vectors.shape[1], 1))
    for at in range(0, pairs, step):
        progress(_STEP, at / pairs)
        units = []
        for side in (left, right):
            distinct, places = np.unique(side.concepts[at : at + step], return_inverse=True)
            concepts = side.weights[distinct].astype(vectors.dtype) @ vectors
            lengths = np.linalg.norm(concepts.astype(np.float64), axis=1, keepdims=True)
            units.append(ratio(concepts, lengths, 0)[places])
        scores[at : at + step] = np.einsum("ij,ij->i", *units)
    return scores


def sparse_cosines(
    left: Side, right: Side, vectors: sparse.csr_array, progress: Progress
) -> Floats:
    """For term vectors as long as the corpus, where concept vectors would be nearly dense."""
    lengths = []
    for done, side in enumerate((left, right)):
        progress(_STEP, done / 3)
        lengths.append(vector_lengths(side.weights, vectors)[side.concepts])
    progress(_STEP, 2 / 3)
    return ratio(_products(left, right, vectors), lengths[0] * lengths[1], 0)


def vector_lengths(weights: sparse.csr_array, vectors: Floats | sparse.csr_array) -> Floats:
    """Of the rows of weights @ vectors, which is never held whole."""
    if np.diff(weights.indptr).max(initial=0) <= 1:  # single terms
        return np.asarray(abs(weights) @ row_lengths(vectors))
    if isinstance(vectors, np.ndarray):
        step = max(1, _CELLS // max(vectors.shape[1], 1))
        blocks = (weights[at : at + step] for at in range(0, weights.shape[0], step))
        return np.concatenate([row_lengths(one.astype(vectors.dtype) @ vectors) for one in blocks])
    each = Side(weights, np.arange(weights.shape[0]))
    return np.sqrt(_products(each, each, vectors))


def _products(left: Side, right: Side, vectors: sparse.csr_array) -> Floats:
    """a' (M M') b for each pair, looked up in the term-by-term matrix, some rows at a time."""
    right_terms, right_columns = np.unique(right.weights.indices, return_inverse=True)
    right_vectors = vectors[right_terms].T.tocsr()
    right_starts = right.weights.indptr[right.concepts].astype(np.int64)
    right_sizes = np.diff(right.weights.indptr)[right.concepts].astype(np.int64)
    left_terms = np.unique(left.weights.indices)
    pairs_of_term = left.weights[:, left_terms][left.concepts].T.tocsr()

    products = np.zeros(len(left.concepts))
    terms_at_once = max(1, _CELLS // max(len(right_terms), 1))
    entries_at_once = max(1, _CELLS // (2 * int(right_sizes.max(initial=1) or 1)))
    for first in range(0, len(left_terms), terms_at_once):
        block = slice(first, first + terms_at_once)
        gram = (vectors[left_terms[block]] @ right_vectors).toarray()
        entries = pairs_of_term[block].tocoo()
        for at in range(0, entries.nnz, entries_at_once):
            some = slice(at, at + entries_at_once)
            pairs = entries.col[some]
            sizes = right_sizes[pairs]
            cells = ranges(right_starts[pairs], sizes)
            entry = np.repeat(np.arange(len(pairs)), sizes)
            values = gram[entries.row[some][entry], right_columns[cells]]
            sums = np.bincount(entry, values * right.weights.data[cells], len(pairs))
            np.add.at(products, pairs, sums * entries.data[some])
    return products
