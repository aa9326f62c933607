"""A whole lexicon as sparse matrices over its dictionary forms."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Arrays, Floats, Ints, pack_lines, unpack_lines
from lexmap.lexicon import Concept
from lexmap.spaces.sparse_rows import binary, from_cells, one_hot, pack, unpack
from lexmap.text.segmentation import Segmenter
from lexmap.text.stopwords import stopwords
from lexmap.text.terms import as_term, counts_of, lexicon_terms, stacked
from lexmap.text.tokens import numbered
from lexmap.text.word_forms import base_form, stemmer

WORD_CLASSES = ("", "n", "v", "a", "r")  # any other comes after these
_ABOVE = "hypernym", "instance_hypernym"
_AKIN = "derivation", "similar", "pertainym", "also", "attribute"
_ASIDE = re.compile(r"\([^)]*\)|〔[^〕]*〕|（[^）]*）")


@dataclass(frozen=True)
class Profile:
    language: str
    terms: list[str]
    stems: Ints  # a term
    # A row a concept, a column a term.
    words: sparse.csr_array  # holds 1 / the concept's place among that word's meanings
    definition: sparse.csr_array
    genus: sparse.csr_array  # the definition's first words
    synonyms: sparse.csr_array  # parts of the definition that are words of the lexicon
    examples: sparse.csr_array
    # A row and a column a concept.
    above: sparse.csr_array
    akin: sparse.csr_array
    # A concept.
    classes: Ints
    xref: Ints

    @classmethod
    def of(cls, concepts: Sequence[Concept], language: str) -> Self:
        known = {as_term(word) for concept in concepts for word in concept.words}
        terms = sorted({base_form(term, language, known) for term in lexicon_terms(concepts)})
        bags = Bags(terms, language)
        roots = {as_term(one.words[0]): as_term(one.root) for one in concepts if one.root}
        stem, stems = stemmer(language, roots), dict[str, int]()
        cores = [_ASIDE.sub(" ", concept.definition) for concept in concepts]
        shape = len(concepts), len(terms)
        places = {concept.id: at for at, concept in enumerate(concepts)}

        def related(names: Sequence[str]) -> sparse.csr_array:
            cells = (
                (at, places[id])
                for at, concept in enumerate(concepts)
                for name in names
                for id in concept.relations.get(name, ())
            )
            return from_cells(cells, (len(concepts),) * 2)

        parts = (
            (at, as_term(part))
            for at, core in enumerate(cores)
            for part in re.split("[;,；，、。]", core)
            if len(part) < 40
        )
        return cls(
            language,
            terms,
            stems=np.array([stems.setdefault(stem(term), len(stems)) for term in terms], np.int64),
            words=_words(concepts, bags.index),
            definition=bags.of(concept.definition for concept in concepts),
            genus=bags.of(cores, first=2),
            synonyms=from_cells(
                ((at, bags.index[part]) for at, part in parts if part and part in known), shape
            ),
            examples=bags.of(" ".join(concept.examples) for concept in concepts),
            above=related(_ABOVE),
            akin=related(_AKIN),
            classes=np.array([(*WORD_CLASSES, one.pos).index(one.pos) for one in concepts]),
            xref=np.array([concept.xref for concept in concepts], np.int8),
        )

    @cached_property
    def headwords(self) -> sparse.csr_array:
        return binary(self.words)

    @cached_property
    def meanings(self) -> Floats:
        """How many concepts each term is a word of."""
        return np.asarray(self.headwords.sum(axis=0))

    @cached_property
    def known(self) -> frozenset[str]:
        """The terms that are a concept's word."""
        return frozenset(compress(self.terms, self.meanings))

    @cached_property
    def open_classes(self) -> Floats:
        """A row a concept, with 1 under noun, verb, adjective or adverb."""
        return np.asarray(self.classes[:, None] == np.arange(1, len(WORD_CLASSES)), np.float32)

    def find(self, words: Sequence[str]) -> sparse.csr_array:
        """A row a word in its dictionary form, with 1 for the term that it is."""
        return one_hot(words, {term: at for at, term in enumerate(self.terms)})

    @cached_property
    def to_stems(self) -> sparse.csr_array:
        return from_cells(
            enumerate(self.stems.tolist()), (len(self.terms), int(self.stems.max()) + 1)
        )

    @cached_property
    def idf(self) -> Floats:
        """Of each stem, over the concepts."""
        spread = binary((self.definition + self.headwords) @ self.to_stems).sum(axis=0)
        return np.asarray(np.log((self.words.shape[0] + 1) / (spread + 1)), np.float32)

    def nearest_relatives(self, concepts: Ints) -> Ints:
        """For each, a concept above it, or else one akin to it, or else itself."""
        related = 2 * self.above[concepts] + self.akin[concepts]
        return np.where(np.diff(related.indptr) > 0, related.argmax(axis=1), concepts)

    def to_arrays(self) -> Arrays:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        matrices = {name: value for name, value in values.items() if sparse.issparse(value)}
        plain = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return {**pack(matrices), **plain, "lines": pack_lines([self.language, *self.terms])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        language, *terms = unpack_lines(arrays["lines"])
        plain = {name: arrays[name] for name in arrays if "." not in name and name != "lines"}
        return cls(language, terms, **unpack(arrays), **plain)


class Bags:
    """Finds a profile's terms in running text, whatever their inflection."""

    def __init__(self, terms: Sequence[str], language: str) -> None:
        self.index = {term: at for at, term in enumerate(terms)}
        self.segmenter = Segmenter(terms)
        self._language = language
        self._columns = dict.fromkeys(stopwords(language), -1)

    def column(self, token: str) -> int:
        """-1 for a stopword or an unknown word."""
        if token not in self._columns:
            self._columns[token] = self.index.get(base_form(token, self._language, self.index), -1)
        return self._columns[token]

    def of(self, texts: Iterable[str], first: int | None = None) -> sparse.csr_array:
        """A row a text, with 1 for each of its terms, or for its `first` ones."""
        blocks = []
        for batch in numbered(texts, self.column, self.segmenter):
            if first:
                terms = np.flatnonzero(batch.tokens >= 0)
                owners = batch.owners[terms]
                batch.tokens[
                    terms[np.arange(len(terms)) - np.searchsorted(owners, owners) >= first]
                ] = -1
            blocks.append(counts_of(batch, len(self.index)))
        return binary(stacked(blocks, len(self.index)))


def _words(concepts: Sequence[Concept], index: dict[str, int]) -> sparse.csr_array:
    """Where the lexicon does not rank a word's meanings, their order in it does."""
    seen: Counter[tuple[str, str, str]] = Counter()
    cells: dict[tuple[int, int], float] = {}
    for at, concept in enumerate(concepts):
        for number, term in enumerate(map(as_term, concept.words)):
            entry = term, concept.homonym, concept.root
            seen[entry] += 1
            if term:
                cells[at, index[term]] = 1 / (
                    concept.ranks[number] if concept.ranks else seen[entry]
                )
    places = tuple(np.array(list(cells), np.int32).reshape(-1, 2).T)
    return sparse.csr_array((list(cells.values()), places), (len(concepts), len(index)), np.float32)
