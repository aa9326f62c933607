"""LSA beside scikit-learn and gensim, each with its defaults: python -m benchmarks.lsa"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LogEntropyModel, LsiModel
from gensim.utils import simple_preprocess
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.report import print_table, timed
from benchmarks.texts import LANGUAGES, lexicons, lines
from lexmap.spaces.lsa import term_vectors
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.weighting import log_entropy
from lexmap.text.terms import lexicon_terms

Documents = dict[str, list[str]]


def collections() -> Iterator[tuple[str, Documents, int]]:
    def articles(language: str) -> list[str]:
        news = lines(language, "bppt-*")
        return ["\n".join(news[at : at + 24]) for at in range(0, 24_000, 24)]

    readers: list[tuple[str, Callable[[str], list[str]], int]] = [
        ("1,000 news documents", articles, 500),
        ("3,500 verses", lambda language: lines(language, "bible-*")[:3500], 1750),
        ("115,218 pairs", lines, 300),
    ]
    for name, read, rank in readers:
        yield f"{name}, k={rank:,}", {language: read(language) for language in LANGUAGES}, rank


def decompositions(documents: Documents, rank: int) -> Iterator[str]:
    """All get the same log-entropy matrix, each in the layout that it is quickest on."""
    terms = dict(zip(LANGUAGES, map(lexicon_terms, lexicons()), strict=True))
    matrix = log_entropy(TermDocumentMatrix.count(documents, terms).without_stopwords().counts)
    by_document = sparse.csr_matrix(matrix.T, dtype=np.float32)
    words = {at: str(at) for at in range(matrix.shape[0])}

    def gensim() -> Any:
        return LsiModel(by_document.T, rank, words, dtype=np.float32, random_seed=0).projection.u

    def captured(projected: Any) -> float:
        return float(np.square(projected, dtype=np.float64).sum() / np.square(matrix.data).sum())

    seconds, vectors = timed(lambda: term_vectors(matrix, rank))
    yield f"{seconds:.2f} ({captured(vectors):.4f})"
    seconds, projected = timed(
        lambda: TruncatedSVD(rank, random_state=0).fit_transform(by_document)
    )
    yield f"{seconds:.2f} ({captured(projected):.4f})"
    seconds, axes = timed(gensim)
    yield f"{seconds:.2f} ({captured(by_document @ axes):.4f})"


def pipelines(documents: Documents, rank: int) -> Iterator[str]:
    """From raw text. Every word is a term, and each language has its own."""

    def lexmap() -> object:
        return term_vectors(log_entropy(TermDocumentMatrix.count(documents, {}).counts), rank)

    def scikit_learn() -> object:
        vectorise = TfidfVectorizer(sublinear_tf=True, dtype=np.float32).fit_transform
        matrix = sparse.hstack(list(map(vectorise, documents.values())), format="csr")
        return TruncatedSVD(rank, random_state=0).fit(matrix)

    def gensim() -> object:
        texts = [
            simple_preprocess(one) + [f"{word}/" for word in simple_preprocess(other)]
            for one, other in zip(*documents.values(), strict=True)
        ]
        words = Dictionary(texts)
        bags = list(map(words.doc2bow, texts))
        return LsiModel(LogEntropyModel(bags)[bags], rank, words, dtype=np.float32, random_seed=0)

    return (f"{timed(one)[0]:.2f}" for one in (lexmap, scikit_learn, gensim))


def main() -> None:
    tools = ["lexmap", "scikit-learn", "gensim"]
    every = list(collections())
    rows = ([name, *decompositions(documents, rank)] for name, documents, rank in every)
    print_table(["Seconds (variance captured)", *tools], rows)
    rows = ([name, *pipelines(documents, rank)] for name, documents, rank in every)
    print_table(["Seconds from raw text", *tools], rows)


if __name__ == "__main__":
    main()
