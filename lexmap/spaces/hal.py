"""The hyperspace analogue to language: a term's vector is the terms that stand near it."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints
from lexmap.spaces.sparse_rows import row_numbers
from lexmap.text.tokens import Segment, numbered

WINDOW = 10


def running_terms(
    texts: Iterable[str], number: Callable[[str], int], segment: Segment | None = None
) -> tuple[Ints, Ints]:
    """The texts' terms end to end, and each one's text. A token whose number is -1 is dropped."""
    parts: list[Ints] = [np.zeros((2, 0), np.int32)]
    done = 0
    for batch in numbered(texts, lambda token: -1 if token == "\n" else number(token), segment):
        parts.append(np.array([batch.tokens, batch.owners + done], np.int32)[:, batch.tokens >= 0])
        done += batch.texts
    terms, owners = np.hstack(parts)
    return terms, owners


def interleaved(sides: Iterable[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """Each passage with its translation woven in, so that both languages share their neighbours."""
    parts = []
    for terms, owners in sides:
        sizes = np.bincount(owners)
        places = (np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners] + 0.5) / sizes[owners]
        parts.append((terms, owners, owners + places))
    terms, owners, places = map(np.concatenate, zip(*parts, strict=True))
    order = places.argsort(kind="stable")
    return terms[order], owners[order]


def hal_matrix(terms: Ints, owners: Ints, size: int, window: int = WINDOW) -> sparse.csr_array:
    """Two terms of one text, d apart, add window + 1 - d to each other's rows."""
    found = sparse.csr_array((size, size), dtype=np.float32)
    for apart in range(1, window + 1):
        near = np.flatnonzero(owners[apart:] == owners[:-apart])
        values = np.full(len(near), window + 1 - apart, np.float32)
        found += sparse.csr_array((values, (terms[near], terms[near + apart])), found.shape)
    return sparse.csr_array(found + found.T)


def positive_information(hal: sparse.csr_array) -> sparse.csr_array:
    """Positive pointwise mutual information. Raw rows are all alike in the commonest words."""
    totals: Floats = hal.sum(axis=1)
    by_chance = totals[row_numbers(hal)] * totals[hal.indices] / max(totals.sum(), 1)
    parts = np.log(hal.data / by_chance).clip(0), hal.indices, hal.indptr
    found = sparse.csr_array(parts, hal.shape, copy=True)
    found.eliminate_zeros()
    return found
