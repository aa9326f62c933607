"""Each query against every candidate, by cosine. Both are weights, as a `TermSpace` gives them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, ratio
from lexmap.mapping.cosines import vector_lengths
from lexmap.progress import Progress, silent
from lexmap.spaces.nearest import Nearest, nearest
from lexmap.spaces.sparse_rows import scale_rows

_MANY = 20  # queries, from which the candidates' own vectors are worth building
_SPARSE_AT_ONCE = 64  # queries, whose products with the terms are nearly dense


@dataclass(frozen=True)
class Candidates:
    vectors: Floats | sparse.csr_array  # of the terms
    weights: sparse.csr_array  # scaled to give unit vectors

    @classmethod
    def of(cls, vectors: Floats | sparse.csr_array, weights: sparse.csr_array) -> Self:
        factors = ratio(np.ones(1), vector_lengths(weights, vectors), 0)
        return cls(vectors, scale_rows(weights, factors).astype(np.float32))

    def nearest(
        self, queries: sparse.csr_array, count: int, progress: Progress = silent
    ) -> Nearest:
        vectors, shape = self.vectors, (queries.shape[0], self.weights.shape[0])
        queries = self.of(vectors, queries).weights
        if isinstance(vectors, np.ndarray) and shape[0] >= _MANY:
            units = self.weights @ vectors
            return nearest(
                lambda block, out: np.matmul(units, (queries[block] @ vectors).T, out=out),
                shape,
                count,
                progress,
            )

        def through_terms(block: slice, out: Floats) -> None:
            products = vectors @ (queries[block] @ vectors).T  # of each term with each query
            out[:] = self.weights @ (products.toarray() if sparse.issparse(products) else products)

        return nearest(through_terms, shape, count, progress, _SPARSE_AT_ONCE)
