"""Word translations learnt from aligned passages: IBM Model 1 in both directions at once."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints, ranges
from lexmap.errors import translatable
from lexmap.progress import Progress, silent
from lexmap.spaces.sparse_rows import binary, row_numbers

_ROUNDS = 5
_MOST_LINKS = 20_000  # a longer passage is too coarse to say which word goes with which
_BLOCK = 2**21  # links
_UNALIGNED = 0.02  # the weight of a word's having no partner
_SMOOTHING = 2.0  # occurrences that every word is assumed to have had with no partner


def translation_table(
    sources: sparse.csr_array, targets: sparse.csr_array, progress: Progress = silent
) -> sparse.csr_array:
    """From two matrices with a row a passage: the geometric mean of P(t|s) and P(s|t).

    As in Liang, Taskar and Klein's alignment by agreement, a link counts by the product of its
    posteriors under both directions. That keeps rare words from collecting their neighbours.
    """
    links = np.diff(sources.indptr).astype(np.int64) * np.diff(targets.indptr)
    usable = np.flatnonzero((links > 0) & (links <= _MOST_LINKS))
    sources, targets = binary(sources[usable]), binary(targets[usable])
    table = sparse.csr_array(sources.T @ targets)
    if not table.nnz:
        return table
    table.sort_indices()
    rows, columns = row_numbers(table).astype(np.int32), table.indices
    blocks = [(block, _cells(table, *block)) for block in _blocks(sources, targets, links[usable])]
    forward = backward = np.ones(table.nnz, np.float32)
    for done in range(_ROUNDS):
        progress(translatable("Learning translations from the corpora"), done / _ROUNDS)
        counts = np.zeros(table.nnz, np.float32)
        for block, cells in blocks:
            source, target = _links(*block)
            agreed = _posteriors(forward[cells], target) * _posteriors(backward[cells], source)
            np.add.at(counts, cells, np.sqrt(agreed) if done == 0 else agreed)
        forward, backward = (
            counts / (np.bincount(side, counts) + _SMOOTHING).astype(np.float32)[side]
            for side in (rows, columns)
        )
    table.data = np.sqrt(forward * backward)
    table.data[table.data < 0.01] = 0
    table.eliminate_zeros()
    return table


def _blocks(
    sources: sparse.csr_array, targets: sparse.csr_array, links: Ints
) -> Iterator[tuple[sparse.csr_array, sparse.csr_array]]:
    block = np.cumsum(links) // _BLOCK
    for rows in np.split(np.arange(len(links)), np.flatnonzero(np.diff(block)) + 1):
        yield sources[rows], targets[rows]


def _links(sources: sparse.csr_array, targets: sparse.csr_array) -> tuple[Ints, Ints]:
    """Every pairing of an entry of a passage's source with one of its target."""
    passages = row_numbers(sources)
    widths = np.diff(targets.indptr)[passages]
    return np.repeat(np.arange(sources.nnz), widths), ranges(targets.indptr[passages], widths)


def _cells(table: sparse.csr_array, sources: sparse.csr_array, targets: sparse.csr_array) -> Ints:
    """Each link's place among the table's entries."""
    source, target = _links(sources, targets)
    keys = row_numbers(table) * table.shape[1] + table.indices
    wanted = sources.indices[source].astype(np.int64) * table.shape[1] + targets.indices[target]
    order = np.argsort(wanted)  # in order, the search stays in the processor's cache
    cells = np.empty(len(wanted), np.int32)
    cells[order] = np.searchsorted(keys, wanted[order])
    return cells


def _posteriors(weights: Floats, words: Ints) -> Floats:
    return weights / (np.bincount(words, weights) + _UNALIGNED).astype(np.float32)[words]
