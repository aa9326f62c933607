"""Word translations learnt from aligned passages: IBM Model 2 in both directions at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Floats, Ints, pack_lines, ranges, unpack_lines
from lexmap.errors import translatable
from lexmap.progress import Progress, silent
from lexmap.spaces.sparse_rows import pack, row_numbers, unpack
from lexmap.text.running_text import RunningText

_STEP = translatable("Learning translations from the corpora")
_ROUNDS = 3
_LONGEST = 80  # words a side; longer passages are cut into equal pieces
_BLOCK = 2**21  # links
_UNALIGNED = 0.02  # the weight of a word's having no partner
_SMOOTHING = 2.0  # occurrences that every word is assumed to have had with no partner
_TENSION, _ANYWHERE = 6.0, 0.1  # how quickly a link weakens off the diagonal, and to what
_LEAST = 1e-4  # probability that is kept


@dataclass(frozen=True)
class TranslationTable:
    """Matrices have a row a source word and a column a target word."""

    words: tuple[Sequence[str], Sequence[str]]
    forward: sparse.csr_array  # P(target | source)
    backward: sparse.csr_array  # P(source | target)
    frequency: tuple[Floats, Floats]  # the share of the passages that hold each word

    @classmethod
    def learn(cls, source: RunningText, target: RunningText, progress: Progress = silent) -> Self:
        """Expectation maximisation, which favours links near the diagonal as fast_align does.

        As in Liang, Taskar and Klein's alignment by agreement, a link counts by the product of its
        posteriors under both directions. That keeps rare words from collecting their neighbours.
        """
        progress(_STEP, 0)
        sides = _pieces(source, target)
        table = sparse.csr_array(
            sides[0].bags(len(source.words)).T @ sides[1].bags(len(target.words))
        )
        table.sort_indices()
        ends = row_numbers(table).astype(np.int32), table.indices
        keys = ends[0].astype(np.int64) * table.shape[1] + ends[1]
        blocks = [_Block.of(*block, keys, table.shape[1]) for block in _blocks(*sides)]
        del keys
        chances = [np.ones(table.nnz, np.float32)] * 2
        for done in range(_ROUNDS):
            progress(_STEP, (done + 1) / (_ROUNDS + 1))
            counts = np.zeros(table.nnz, np.float32)
            for block in blocks:
                agreed = block.agreement(*chances)
                np.add.at(counts, block.cells, np.sqrt(agreed) if done == 0 else agreed)
            chances = [_normalised(counts, end, _SMOOTHING) for end in ends]
        kept = np.maximum(*chances) >= _LEAST
        forward, backward = (
            sparse.csr_array((one[kept], (ends[0][kept], ends[1][kept])), table.shape)
            for one in chances
        )
        return cls((source.words, target.words), forward, backward, (source.spread, target.spread))

    def reversed(self) -> Self:
        forward, backward = self.backward.T.tocsr(), self.forward.T.tocsr()
        return type(self)(self.words[::-1], forward, backward, self.frequency[::-1])

    def to_arrays(self) -> Arrays:
        return {
            **{f"words{side}": pack_lines(words) for side, words in enumerate(self.words)},
            **pack({"forward": self.forward, "backward": self.backward}),
            **{f"frequency{side}": shares for side, shares in enumerate(self.frequency)},
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        words = unpack_lines(arrays["words0"]), unpack_lines(arrays["words1"])
        return cls(words, **unpack(arrays), frequency=(arrays["frequency0"], arrays["frequency1"]))


class _Side(NamedTuple):
    """One language's pieces, end to end."""

    words: Ints
    places: Floats  # of each word in its piece, from 0 to 1
    ends: Ints  # of the pieces, after a leading 0

    def bags(self, vocabulary: int) -> sparse.csr_array:
        parts = np.ones(len(self.words), bool), self.words, self.ends
        return sparse.csr_array(parts, (len(self.ends) - 1, vocabulary))

    def part(self, first: int, last: int) -> "_Side":
        span = slice(self.ends[first], self.ends[last])
        return _Side(self.words[span], self.places[span], self.ends[first : last + 1] - span.start)


def _pieces(source: RunningText, target: RunningText) -> tuple[_Side, _Side]:
    """Cutting keeps the work in proportion to the text, where passages are whole documents."""
    cuts = np.maximum(source.lengths, target.lengths) // _LONGEST + 1
    firsts = np.cumsum(cuts) - cuts

    def side(text: RunningText) -> _Side:
        places, pieces = np.modf(text.places * np.repeat(cuts, text.lengths))
        sizes = np.bincount(
            np.repeat(firsts, text.lengths) + pieces.astype(np.int64), minlength=cuts.sum()
        )
        return _Side(text.tokens, places.astype(np.float32), np.append(0, np.cumsum(sizes)))

    return side(source), side(target)


def _blocks(source: _Side, target: _Side) -> Iterator[tuple[_Side, _Side]]:
    block = np.cumsum(np.diff(source.ends) * np.diff(target.ends)) // _BLOCK
    firsts = [*np.flatnonzero(np.diff(block, prepend=-1)).tolist(), len(block)]
    for first, last in pairwise(firsts):
        yield source.part(first, last), target.part(first, last)


class _Block(NamedTuple):
    """Links: every pairing of a word of a piece's source with one of its target."""

    starts: Ints  # for each source word, of its piece's target
    widths: Ints
    cells: Ints  # for each link, its place among the table's entries
    nearness: Floats

    @classmethod
    def of(cls, source: _Side, target: _Side, keys: Ints, columns: int) -> Self:
        sizes = np.diff(source.ends)
        starts, widths = np.repeat(target.ends[:-1], sizes), np.repeat(np.diff(target.ends), sizes)
        partners = ranges(starts, widths)
        wanted = np.repeat(source.words.astype(np.int64) * columns, widths) + target.words[partners]
        order = np.argsort(wanted)  # in order, the search stays in the processor's cache
        cells = np.empty(len(wanted), np.int32)
        cells[order] = np.searchsorted(keys, wanted[order])
        gaps = np.abs(np.repeat(source.places, widths) - target.places[partners])
        nearness = (_ANYWHERE + np.exp(-_TENSION * gaps)) / (_ANYWHERE + 2 / _TENSION)
        return cls(starts, widths, cells, nearness.astype(np.float16))

    def agreement(self, forward: Floats, backward: Floats) -> Floats:
        nearness = self.nearness.astype(np.float32)
        sources = np.repeat(np.arange(len(self.widths)), self.widths)
        targets = ranges(self.starts, self.widths)
        agreed = _normalised(forward[self.cells] * nearness, targets, _UNALIGNED)
        agreed *= _normalised(backward[self.cells] * nearness, sources, _UNALIGNED)
        return agreed


def _normalised(weights: Floats, groups: Ints, spare: float) -> Floats:
    return weights / (np.bincount(groups, weights) + spare).astype(np.float32)[groups]
