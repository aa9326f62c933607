"""The paper's two methods: concept vectors from LSA, and from the full-rank matrix."""

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, fingerprint, ratio
from lexmap.errors import InputError
from lexmap.mapping.contexts import context_weights
from lexmap.mapping.cosines import Side, dense_cosines, sparse_cosines
from lexmap.mapping.problem import Evidence, Problem, Scores
from lexmap.mapping.settings import Settings
from lexmap.spaces.lsa import term_vectors
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.weighting import WEIGHTINGS
from lexmap.text.terms import Vocabulary


def lsa(problem: Problem, settings: Settings) -> Scores:
    matrix, weighted = _weighted(problem, settings)
    rank = settings.rank_for(weighted.shape[1])
    key = fingerprint("lsa", weighted.data, weighted.indices, weighted.indptr, rank, settings.seed)
    vectors = problem.cache(
        key, lambda: {"vectors": term_vectors(weighted, rank, settings.seed, problem.progress)}
    )["vectors"]
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    left, right = _sides(problem, settings, matrix, lengths)
    scores = dense_cosines(left, right, vectors, problem.progress)
    return _described(scores, matrix, lengths, rank=vectors.shape[1])


def frequency(problem: Problem, settings: Settings) -> Scores:
    matrix, weighted = _weighted(problem, settings)
    lengths = np.sqrt(weighted.multiply(weighted).sum(axis=1))
    left, right = _sides(problem, settings, matrix, lengths)
    return _described(sparse_cosines(left, right, weighted, problem.progress), matrix, lengths)


def _weighted(problem: Problem, settings: Settings) -> tuple[TermDocumentMatrix, sparse.csr_array]:
    matrix = problem.matrix()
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
    return matrix, WEIGHTINGS[settings.weighting](matrix.counts)


def _sides(
    problem: Problem, settings: Settings, matrix: TermDocumentMatrix, lengths: Floats
) -> tuple[Side, Side]:
    # Scaling a term's weight is scaling its vector, and leaves the cached vectors alone.
    scale = ratio(np.ones(1), lengths, 0) if settings.unit_terms else np.ones(len(lengths))
    placed = sparse.diags_array(scale, format="csr")
    synsets, senses = (
        context_weights(concepts, Vocabulary(matrix.terms[language]))
        @ placed[matrix.rows(language)]
        for concepts, language in zip(
            (problem.synsets, problem.senses), problem.languages, strict=True
        )
    )
    return Side(synsets, problem.suggestions.synsets), Side(senses, problem.suggestions.senses)


def _described(scores: Floats, matrix: TermDocumentMatrix, lengths: Floats, **facts: int) -> Scores:
    evidence = {
        language: Evidence(terms, lengths[matrix.rows(language)] > 0)
        for language, terms in matrix.terms.items()
    }
    terms, documents = matrix.counts.shape
    return Scores(scores[None], evidence, {"terms": terms, "documents": documents, **facts})
