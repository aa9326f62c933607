"""A vector for each term of two languages, and the methods that rest on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Cache, Floats, fingerprint, no_cache, ratio
from lexmap.errors import InputError, translatable
from lexmap.lexicon import Described
from lexmap.mapping.contexts import context_weights
from lexmap.mapping.cosines import Side, dense_cosines, sparse_cosines
from lexmap.mapping.filling import filling
from lexmap.mapping.problem import Evidence, Problem, Scores
from lexmap.mapping.settings import Settings
from lexmap.progress import Progress, silent
from lexmap.spaces.hal import hal_matrix, interleaved, positive_information, running_terms
from lexmap.spaces.lsa import term_vectors, without_noise
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.sparse_rows import one_hot, row_lengths
from lexmap.spaces.weighting import WEIGHTINGS
from lexmap.text.terms import as_term


@dataclass(frozen=True)
class TermSpace:
    """Words and concepts are given as weights: a row each, which times `vectors` is its vector."""

    matrix: TermDocumentMatrix
    weighted: sparse.csr_array
    vectors: Floats | sparse.csr_array

    @classmethod
    def of(cls, matrix: TermDocumentMatrix, settings: Settings) -> Self:
        """At full rank, which is the frequency baseline."""
        if not settings.stopwords:
            matrix = matrix.without_stopwords()
        if matrix.counts.shape[1] < 2:
            raise InputError("The corpora hold only one document. At least two are needed.")
        for language, terms in matrix.terms.items():
            if not terms:
                raise InputError(
                    "No word of the lexicon in “{language}” occurs in the corpora. "
                    "Are their languages the right way round?",
                    language=language,
                )
        weighted = WEIGHTINGS[settings.weighting](matrix.counts)
        return cls(matrix, weighted, weighted)

    def reduced(
        self, rank: int, seed: int = 0, cache: Cache = no_cache, progress: Progress = silent
    ) -> Self:
        """LSA. A space that is already reduced gives a lower rank at no cost."""
        weighted = self.weighted
        if isinstance(self.vectors, np.ndarray):
            return replace(self, vectors=without_noise(self.vectors[:, :rank].copy(), weighted))
        key = fingerprint("lsa", weighted.data, weighted.indices, weighted.indptr, rank, seed)
        arrays = cache(key, lambda: {"vectors": term_vectors(weighted, rank, seed, progress)})
        return replace(self, vectors=arrays["vectors"])

    @cached_property
    def lengths(self) -> Floats:
        return row_lengths(self.vectors)

    def terms(self, language: str) -> sparse.csr_array:
        """Each of the language's terms."""
        return sparse.eye_array(len(self.lengths), format="csr")[self.matrix.rows(language)]

    def words(self, words: Sequence[str], language: str) -> sparse.csr_array:
        """One that the space lacks gets an empty row."""
        return one_hot(list(map(as_term, words)), self.matrix.index(language)) @ self.terms(
            language
        )

    def contexts(self, concepts: Sequence[Described], language: str) -> sparse.csr_array:
        return context_weights(concepts, self.matrix.vocabulary(language)) @ self.terms(language)

    def scaled(self, contexts: sparse.csr_array, settings: Settings) -> sparse.csr_array:
        """Scaling a term's weight is scaling its vector, and leaves the vectors alone."""
        if not settings.unit_terms:
            return contexts
        return contexts @ sparse.diags_array(ratio(np.ones(1), self.lengths, 0), format="csr")

    def pair_cosines(self, left: Side, right: Side, progress: Progress = silent) -> Floats:
        if isinstance(self.vectors, np.ndarray):
            return dense_cosines(left, right, self.vectors, progress)
        return sparse_cosines(left, right, self.vectors, progress)


def lsa(problem: Problem, settings: Settings) -> Scores:
    full = TermSpace.of(problem.matrix(), settings)
    rank = settings.rank_for(full.weighted.shape[1])
    space = full.reduced(rank, settings.seed, problem.cache, problem.progress)
    return _scores(space, problem, settings, rank=space.vectors.shape[1])


def frequency(problem: Problem, settings: Settings) -> Scores:
    return _scores(TermSpace.of(problem.matrix(), settings), problem, settings)


def hal(problem: Problem, settings: Settings) -> Scores:
    """Reduced as LSA's matrix is. A phrase has no place in running text, and so no vector."""
    space = TermSpace.of(problem.matrix(), settings)
    problem.progress(translatable("Counting terms"), 0)
    sides = []
    for language in space.matrix.terms:
        first = space.matrix.rows(language).start
        rows = {term: first + at for term, at in space.matrix.index(language).items()}
        passages = problem.passages(problem.languages.index(language))
        segmenter = space.matrix.segmenter(language)
        sides.append(running_terms(passages, lambda word, rows=rows: rows.get(word, -1), segmenter))  # type: ignore[misc]
    near = positive_information(hal_matrix(*interleaved(sides), len(space.lengths)))
    rank = settings.rank_for(space.weighted.shape[1])
    space = TermSpace(space.matrix, near, near).reduced(
        rank, settings.seed, problem.cache, problem.progress
    )
    return _scores(space, problem, settings, rank=space.vectors.shape[1])


def alignment(problem: Problem, settings: Settings) -> Scores:
    if problem.aligned is None:
        raise ValueError("The method alignment needs the problem's aligned space.")
    return _scores(problem.aligned(TermSpace.of(problem.matrix(), settings)), problem, settings)


def _evidence(space: TermSpace, language: str) -> Evidence:
    """Words that only served to cut the text are listed too, so that a page cuts it alike."""
    terms, word_list = space.matrix.terms[language], space.matrix.word_lists.get(language)
    absent = sorted(set(word_list) - set(terms)) if word_list else []
    usable = space.lengths[space.matrix.rows(language)] > 0
    return Evidence([*terms, *absent], np.pad(usable, (0, len(absent))))


def _scores(space: TermSpace, problem: Problem, settings: Settings, **facts: int) -> Scores:
    def contexts(side: int, concepts: Sequence[Described]) -> sparse.csr_array:
        language = problem.languages[side]
        found = space.contexts(concepts, language)
        if settings.fill:
            problem.progress(translatable("Filling thin contexts"), side / 2)
            known, lexicon = space.matrix.terms[language], problem.lexicon(side) or concepts
            found += filling(concepts, lexicon, language, known, settings.fill) @ space.terms(
                language
            )
        return space.scaled(found, settings)

    synsets, senses = contexts(0, problem.synsets), contexts(1, problem.senses)
    pairs, matrix = problem.suggestions, space.matrix
    scores = space.pair_cosines(
        Side(synsets, pairs.synsets), Side(senses, pairs.senses), problem.progress
    )
    evidence = {language: _evidence(space, language) for language in matrix.terms}
    terms, documents = matrix.counts.shape
    return Scores(scores[None], evidence, {"terms": terms, "documents": documents, **facts})
