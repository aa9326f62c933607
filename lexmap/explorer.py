"""A word's or a concept's nearest neighbours in both languages, under each method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Floats, Ints, fingerprint
from lexmap.errors import InputError, translatable
from lexmap.mapping.chance import random_candidates
from lexmap.mapping.methods import SPACE_METHODS
from lexmap.mapping.search import Candidates
from lexmap.mapping.settings import Settings
from lexmap.mapping.sources import concept_frequencies, most_frequent
from lexmap.mapping.term_space import TermSpace
from lexmap.material import Material
from lexmap.ranking.aligner import Aligner
from lexmap.spaces.nearest import Nearest
from lexmap.spaces.sparse_rows import pack, scale_rows, unpack
from lexmap.text.terms import as_term


class Neighbour(NamedTuple):
    term: str
    score: float


def _named(found: Nearest, terms: Sequence[str]) -> list[list[Neighbour]]:
    return [
        [Neighbour(terms[at], score) for at, score in zip(*row, strict=True) if at >= 0]
        for row in zip(found.candidates.tolist(), found.scores.tolist(), strict=True)
    ]


@dataclass(frozen=True)
class Explorer:
    """Side 0 is the source language, and side 1 the target. Each space is made when first used."""

    material: Material
    settings: Settings = Settings()  # noqa: RUF009  (it is frozen)

    def terms(
        self,
        words: Sequence[str],
        method: str = "alignment",
        count: int = 10,
        sides: tuple[int, int] = (0, 1),
    ) -> list[list[Neighbour]]:
        """For each word of one side, the other's nearest terms. An unknown word has none."""
        if isinstance(words, str):
            raise TypeError("Give a list of words.")
        if method == "alignment":
            return self._by_alignment(words, count, sides)
        own, other = (self.material.languages[side] for side in sides)
        space = self.full if method == "random" else self.space(method)
        terms, queries = space.matrix.terms[other], space.words(words, own)
        if method == "random":
            found = self._at_random(len(words), count, len(terms))
            found.candidates[np.diff(queries.indptr) == 0] = -1
        else:
            candidates = Candidates.of(space.vectors, space.terms(other))
            found = candidates.nearest(queries, count, self.material.progress)
        return _named(found, terms)

    def _by_alignment(
        self, words: Sequence[str], count: int, sides: tuple[int, int]
    ) -> list[list[Neighbour]]:
        """It knows only single words, so a phrase goes by the lines that it shares with a term."""
        aligner = self._reversed_aligner if sides[0] else self.aligner
        find = aligner.paraphrase if sides[0] == sides[1] else aligner.translate
        found = _named(find(words, count), self.aligner.table.words[sides[1]])
        phrases = [word for word in words if " " in as_term(word)]
        by_lines = self._by_lines.terms(phrases, "frequency", count, sides) if phrases else []
        instead = dict(zip(phrases, by_lines, strict=True))
        return [instead.get(word, own) for word, own in zip(words, found, strict=True)]

    @cached_property
    def _by_lines(self) -> "Explorer":
        return Explorer(
            self.material, Settings(**vars(replace(self.settings.collection, granularity="line")))
        )

    def concepts(
        self,
        rows: Ints,
        method: str = "alignment",
        count: int = 10,
        sides: tuple[int, int] = (0, 1),
    ) -> Nearest:
        """For these rows of one side's lexicon, the nearest rows of the other's."""
        if method == "random":
            usable = np.flatnonzero(self._contexts(sides[1])[1])
            found = self._at_random(len(rows), count, len(usable))
            return found._replace(
                candidates=np.where(found.scores > 0, usable[found.candidates], -1)
            )
        queries = self.space(method).scaled(self._contexts(sides[0])[0][rows], self.settings)
        return self._candidates(method, sides[1]).nearest(queries, count, self.material.progress)

    def frequent_concepts(self, count: int) -> Ints:
        """The source lexicon's rows whose terms are the most frequent in the collection."""
        concepts, language = self.material.lexicon(0), self.material.languages[0]
        return most_frequent(
            concept_frequencies(concepts, self.full.matrix.without_stopwords(), language), count
        )

    def space(self, method: str) -> TermSpace:
        if method not in SPACE_METHODS:
            raise InputError("The method must be one of: {names}.", names=", ".join(SPACE_METHODS))
        return (
            self._lsa if method == "lsa" else self._aligned if method == "alignment" else self.full
        )

    def prepare(self, sides: Sequence[int]) -> None:
        """Make all that any query needs. `sides` are those that have a lexicon."""
        for method in SPACE_METHODS:
            self.terms([""], method, 1)
            for side in sides:
                self._candidates(method, side)

    @cached_property
    def full(self) -> TermSpace:
        return TermSpace.of(self.material.matrix(self.settings.collection), self.settings)

    @cached_property
    def _lsa(self) -> TermSpace:
        rank, material = self.settings.rank_for(self.full.weighted.shape[1]), self.material
        return self.full.reduced(rank, self.settings.seed, material.cache, material.progress)

    @cached_property
    def _aligned(self) -> TermSpace:
        return self.aligner.space(self.full)

    @cached_property
    def aligner(self) -> Aligner:
        return self.material.aligner(self.settings.collection)

    @cached_property
    def _reversed_aligner(self) -> Aligner:
        return self.aligner.reversed()

    def _at_random(self, queries: int, count: int, candidates: int) -> Nearest:
        drawn = random_candidates((1, queries, count), candidates, self.settings.seed)[0]
        return Nearest(drawn, np.where(drawn >= 0, np.float32(1 / candidates), 0))

    def _contexts(self, side: int) -> tuple[sparse.csr_array, Floats]:
        """Of every concept, and whether it may be found: a cross-reference may not."""

        def compute() -> Arrays:
            self.material.progress(translatable("Reading the lexicons"), side / 2)
            concepts = self.material.lexicon(side)
            contexts = self.full.contexts(concepts, self.material.languages[side])
            usable = np.array([not one.xref for one in concepts], np.float32)
            return {**pack({"weights": contexts}), "usable": usable}

        arrays = self._kept(("contexts", side), compute)
        return unpack(arrays)["weights"], arrays["usable"]

    def _candidates(self, method: str, side: int) -> Candidates:
        space = self.space(method)

        def compute() -> Arrays:
            contexts, usable = self._contexts(side)
            self.material.progress(translatable("Comparing concepts"), side / 2)
            weights = space.scaled(scale_rows(contexts, usable), self.settings)
            return pack({"weights": Candidates.of(space.vectors, weights).weights})

        return Candidates(space.vectors, **unpack(self._kept((method, side), compute)))

    def _kept(self, name: tuple[str, int], compute: Callable[[], Arrays]) -> Arrays:
        if name not in self._memory:
            material = self.material
            key = fingerprint(
                "explorer", name, material.languages, material.keys, vars(self.settings)
            )
            self._memory[name] = material.cache(key, compute)
        return self._memory[name]

    @cached_property
    def _memory(self) -> dict[tuple[str, int], Arrays]:
        return {}
