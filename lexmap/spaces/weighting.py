"""The paper's weightings of a term-document matrix with N documents."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats
from lexmap.spaces.sparse_rows import row_numbers


def unweighted(counts: sparse.csr_array) -> sparse.csr_array:
    return _with_values(counts, counts.data)


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """tf * log2(N / df), and zero for a term that is in one document only."""
    spread = np.diff(counts.indptr)
    df = np.repeat(spread, spread)
    return _with_values(counts, counts.data * np.log2(counts.shape[1] / df) * (df > 1))


def log_entropy(counts: sparse.csr_array) -> sparse.csr_array:
    """log(tf + 1) * (1 + sum(p log2 p) / log2 N), where p is tf over the term's total."""
    tf = counts.data.astype(np.float64)
    rows = row_numbers(counts)
    p = tf / np.bincount(rows, tf)[rows]
    weights = 1 + np.bincount(rows, p * np.log2(p)) / np.log2(max(counts.shape[1], 2))
    # An evenly spread term weighs nothing. Rounding must not leave it a direction.
    weights[weights < 1e-9] = 0
    return _with_values(counts, np.log1p(tf) * weights[rows])


def _with_values(counts: sparse.csr_array, values: Floats) -> sparse.csr_array:
    parts = values.astype(np.float64), counts.indices, counts.indptr
    weighted = sparse.csr_array(parts, counts.shape, copy=True)
    weighted.eliminate_zeros()
    return weighted


WEIGHTINGS: dict[str, Callable[[sparse.csr_array], sparse.csr_array]] = {
    "none": unweighted,
    "tf-idf": tf_idf,
    "log-entropy": log_entropy,
}
