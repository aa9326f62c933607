"""The bilingual term-document matrix."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Bools, Ints, pack_lines, unpack_lines
from lexmap.spaces.sparse_rows import pack, unpack
from lexmap.text.segmentation import Segmenter
from lexmap.text.stopwords import stopwords
from lexmap.text.terms import Vocabulary, count_words
from lexmap.text.tokens import is_unspaced


@dataclass(frozen=True)
class TermDocumentMatrix:
    """Each language has its own rows, in the order of `terms`; a column is a document pair."""

    terms: Mapping[str, Sequence[str]]
    counts: sparse.csr_array
    # For each language without spaces, all the words that its text was cut by. A definition must
    # be cut by the same ones, or a compound that the corpora lack would count as its parts.
    word_lists: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def count(
        cls, documents: Mapping[str, Iterable[str]], lexicon_terms: Mapping[str, Sequence[str]]
    ) -> Self:
        """Count each language's lexicon terms, or else all its words; keep those that occur."""
        terms, blocks = dict(lexicon_terms), []
        for language, texts in documents.items():
            if terms.get(language):
                counts = Vocabulary(terms[language]).count(texts)
            else:
                terms[language], counts = count_words(texts)
            blocks.append(counts.T.tocsr())
        ordered = {language: terms[language] for language in documents}
        word_lists = {
            language: sorted(Segmenter(own).words)
            for language, own in ordered.items()
            if is_unspaced("".join(own))
        }
        return cls(ordered, sparse.vstack(blocks, format="csr"), word_lists)._occurring()

    def segmenter(self, language: str) -> Segmenter:
        return Segmenter(self.word_lists.get(language, ()))

    def vocabulary(self, language: str) -> Vocabulary:
        """Return the means to find the language's terms in other text."""
        return Vocabulary(self.terms[language], self.segmenter(language))

    def grouped(self, documents: Ints) -> Self:
        """With each column added to the document that is given for it, or left out for -1."""
        used = np.flatnonzero(documents >= 0)
        sums = sparse.csr_array(
            (np.ones(len(used), np.float32), (used, documents[used])),
            (len(documents), documents.max(initial=-1) + 1),
        )
        return replace(self, counts=(self.counts @ sums).sorted_indices())._occurring()

    def _occurring(self) -> Self:
        return self.keeping(np.diff(self.counts.indptr) > 0)

    def index(self, language: str) -> dict[str, int]:
        """Each term's place among its language's."""
        return {term: at for at, term in enumerate(self.terms[language])}

    def rows(self, language: str) -> slice:
        start = 0
        for other, terms in self.terms.items():
            if other == language:
                return slice(start, start + len(terms))
            start += len(terms)
        raise KeyError(language)

    def keeping(self, rows: Bools) -> Self:
        terms = {
            language: list(compress(terms, rows[self.rows(language)]))
            for language, terms in self.terms.items()
        }
        return replace(self, terms=terms, counts=self.counts[np.flatnonzero(rows)])

    def without_stopwords(self) -> Self:
        kept: list[bool] = []
        for language, terms in self.terms.items():
            listed = stopwords(language)
            kept += [term not in listed for term in terms]
        return self.keeping(np.array(kept, bool))

    def to_arrays(self) -> Arrays:
        return {
            **{f"terms.{language}": pack_lines(terms) for language, terms in self.terms.items()},
            **{f"words.{language}": pack_lines(own) for language, own in self.word_lists.items()},
            **pack({"counts": self.counts}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        terms, word_lists = (
            {
                name.removeprefix(prefix): unpack_lines(arrays[name])
                for name in arrays
                if name.startswith(prefix)
            }
            for prefix in ("terms.", "words.")
        )
        return cls(terms, unpack(arrays)["counts"], word_lists)
