"""How much work a grid is, and whether its collections exist, before any of it is done."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from lexmap.errors import InputError
from lexmap.experiments.grid import Grid
from lexmap.spaces.outline import Outline
from lexmap.spaces.sizes import Decomposition

# Rough figures from two cores and English-Indonesian text.
_TERMS_A_ROOT_PASSAGE = 200  # Heaps' law
_READING, _READING_A_PASSAGE, _ALIGNING_A_PASSAGE = 15.0, 6e-5, 1e-4  # seconds
_A_PART = {"terms": 0.4, "concepts": 8.0, "study": 0.8}


class Workload(NamedTuple):
    cells: int
    parts: int
    decompositions: int
    memory: int  # bytes, of the largest decomposition
    seconds: float  # roughly, for one worker with nothing cached

    @classmethod
    def of(cls, grid: Grid, outline: Outline) -> "Workload":
        """Raises if a size, a granularity or a rank is more than the corpora give."""
        parts, sizes = grid.parts(), list(decompositions(grid, outline))
        aligned = sum(
            (outline.documents(grid.settings(part.shared).collection) >= 0).sum()
            for part in parts
            if "alignment" in part.methods
        )
        seconds = _READING + _READING_A_PASSAGE * outline.levels.shape[1]
        seconds += _ALIGNING_A_PASSAGE * aligned + _A_PART[grid.task] * len(parts)
        seconds += sum(size.seconds for size in sizes)
        memory = max((size.memory for size in sizes), default=0)
        return cls(grid.cells, len(parts), len(sizes), memory, float(seconds))

    @property
    def minutes(self) -> int:
        return math.ceil(self.seconds / 60)

    def plus(self, other: "Workload") -> "Workload":
        return Workload(
            self.cells + other.cells,
            self.parts + other.parts,
            self.decompositions + other.decompositions,
            max(self.memory, other.memory),
            self.seconds + other.seconds - _READING,  # the lexicons are read once
        )


def decompositions(grid: Grid, outline: Outline) -> Iterator[Decomposition]:
    """One for each part, at its highest rank. The number of terms is a guess."""
    for part in grid.parts():
        documents = outline.documents(grid.settings(part.shared).collection)
        count = int(documents.max(initial=-1)) + 1
        if count < 2:
            raise InputError(
                "At size {size} and granularity {granularity} there is only one document. "
                "At least two are needed.",
                size=part.shared["size"],
                granularity=part.shared["granularity"],
            )
        if "lsa" in part.methods:
            rank = max(grid.settings(one).rank_for(count) for one in grid.combinations(["rank"]))
            terms = round(_TERMS_A_ROOT_PASSAGE * (documents >= 0).sum() ** 0.5)
            yield Decomposition(terms, count, min(rank, terms))
