"""Everything that leads from the terms of one lexicon to those of the other."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Floats
from lexmap.errors import translatable
from lexmap.progress import Progress, silent
from lexmap.ranking.profile import Bags, Profile
from lexmap.spaces.sparse_rows import from_cells, pack, shares, strongest, unit_rows, unpack
from lexmap.spaces.translation_table import TranslationTable
from lexmap.text.cognates import cognates
from lexmap.text.terms import as_term


@dataclass(frozen=True)
class Bridge:
    source: Profile
    target: Profile
    # A row a source term, a column a target term. Any of them may be empty.
    listed: sparse.csr_array  # whole words of the translations
    listed_parts: sparse.csr_array  # the words of translations that are phrases
    learnt: sparse.csr_array  # from the corpora
    likely: sparse.csr_array  # the same, by how likely a target term is, however common
    alike: sparse.csr_array  # by spelling
    frequency: Floats  # the share of the corpora's passages that hold each target term

    @classmethod
    def of(
        cls,
        source: Profile,
        target: Profile,
        table: TranslationTable,
        translations: Iterable[tuple[str, str]] = (),
        progress: Progress = silent,
    ) -> Self:
        progress(translatable("Comparing the two vocabularies"), 0)
        left, right = (Bags(side.terms, side.language) for side in (source, target))
        shape = len(source.terms), len(target.terms)
        pairs = [(as_term(one), as_term(other)) for one, other in translations]
        if source.language == target.language:
            pairs += [(term, term) for term in source.terms]
        rows = [(left.index[one], other) for one, other in pairs if one in left.index]
        whole = ((row, right.index[other]) for row, other in rows if other in right.index)
        parts = (
            (row, column)
            for row, other in rows
            if other not in right.index
            for token in other.split()
            for column in map(right.column, right.segmenter(token))
            if column >= 0
        )
        words = [
            [term if count else "" for term, count in zip(side.terms, side.meanings, strict=True)]
            for side in (source, target)
        ]
        sources, targets = left.of(table.words[0]), right.of(table.words[1])
        learnt = table.forward.multiply(table.backward).sqrt()
        return cls(
            source,
            target,
            listed=from_cells(whole, shape),
            listed_parts=from_cells(parts, shape),
            learnt=sparse.csr_array(sources.T @ learnt.multiply(learnt >= 0.01) @ targets),
            likely=sparse.csr_array(sources.T @ strongest(table.forward, 10).sqrt() @ targets),
            alike=cognates(*words),
            frequency=table.frequency[1] @ targets,
        )

    @cached_property
    def to_target_stems(self) -> sparse.csr_array:
        """For translating running text: a unit row a source term, a column a target stem."""
        cognate = self.alike.power(8)
        direct = (
            unit_rows(self.listed + 0.5 * self.listed_parts) + 1.5 * self.learnt + 0.3 * cognate
        )
        direct = direct @ self.target.to_stems
        of_stem = shares(self.source.to_stems.T.tocsr()) @ direct  # for forms that the list lacks
        return unit_rows(strongest(direct + 0.5 * self.source.to_stems @ of_stem, 20))

    def to_arrays(self) -> Arrays:
        matrices = {
            name: getattr(self, name)
            for name in ("listed", "listed_parts", "learnt", "likely", "alike")
        }
        return {**pack(matrices), "frequency": np.asarray(self.frequency)}

    @classmethod
    def from_arrays(cls, source: Profile, target: Profile, arrays: Arrays) -> Self:
        return cls(source, target, **unpack(arrays), frequency=arrays["frequency"])
