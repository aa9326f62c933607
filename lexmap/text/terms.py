"""Counting a language's terms in text: its words, and its phrases before their words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from lexmap.arrays import Ints
from lexmap.lexicon import Described
from lexmap.text.segmentation import Segmenter, is_fragment, words_of_text
from lexmap.text.tokens import Numbered, distinct_tokens, is_unspaced, numbered, tokenize


def as_term(word: str) -> str:
    return word.lower() if word.isascii() and word.isalnum() else " ".join(tokenize(word))


def lexicon_terms(concepts: Sequence[Described]) -> list[str]:
    """A lexicon's words and phrases, and the single words of its definitions and examples."""
    words = {as_term(word) for concept in concepts for word in concept.words}
    prose = (text for concept in concepts for text in (concept.definition, *concept.examples))
    tokens = distinct_tokens(prose)
    if is_unspaced("".join(tokens)):
        segment = Segmenter(words)
        pieces = {piece for token in tokens for piece in segment(token)}
        tokens = {piece for piece in pieces if not is_fragment(piece)} if segment.words else tokens
    return sorted((words | tokens) - {"", "\n"})


def count_words(texts: Iterable[str]) -> tuple[list[str], sparse.csr_array]:
    """Where there is no lexicon, every word is a term: those, and their counts by text."""
    terms, counts = _count_tokens(texts)
    if is_unspaced("".join(terms)) and (learnt := words_of_text(terms)):
        segment = Segmenter(learnt)
        terms, words_of_token = _count_tokens(" ".join(segment(token)) for token in terms)
        counts = sparse.csr_array(counts @ words_of_token).sorted_indices()
    return terms, counts


def _count_tokens(texts: Iterable[str]) -> tuple[list[str], sparse.csr_array]:
    numbers: dict[str, int] = defaultdict(count().__next__, {"\n": -1})
    blocks = [counts_of(batch, len(numbers) - 1) for batch in numbered(texts, numbers.__getitem__)]
    terms = sorted(numbers.keys() - {"\n"})
    return terms, stacked(blocks, len(terms))[:, [numbers[term] for term in terms]]


def counts_of(batch: Numbered, terms: int) -> sparse.csr_array:
    """A row a text, a column a term. Numbers that are no term's are passed over."""
    known = (batch.tokens >= 0) & (batch.tokens < terms)
    places = batch.owners[known].astype(np.int32), batch.tokens[known].astype(np.int32)
    return sparse.csr_array((np.ones(len(places[0]), np.float32), places), (batch.texts, terms))


def stacked(blocks: list[sparse.csr_array], terms: int) -> sparse.csr_array:
    for block in blocks:
        block.resize(block.shape[0], terms)
    return sparse.vstack([sparse.csr_array((0, terms), dtype=np.float32), *blocks], format="csr")


class Vocabulary:
    """A list of terms, and the means to find them in text.

    Phrases are found leftmost first and longest first, and their words are not counted again.
    """

    def __init__(self, terms: Sequence[str], segmenter: Segmenter | None = None) -> None:
        """Text without spaces is cut by the terms. If they are a selection, give a `segmenter`."""
        self.terms = terms
        self._segmenter = segmenter or Segmenter(terms)
        self.index = {term: number for number, term in enumerate(terms)}
        # A word that occurs only inside phrases gets a token number past the terms.
        self._tokens = dict(self.index)
        phrases = {number: term.split(" ") for number, term in enumerate(terms) if " " in term}
        for words in phrases.values():
            for word in words:
                self._tokens.setdefault(word, len(self._tokens))
        self._unknown = len(self._tokens)
        self._break = self._tokens["\n"] = self._unknown + 1
        self._base = self._break + 1

        # A trie whose nodes are numbered after the tokens, so that a token is its own first node.
        edges: dict[int, int] = {}
        ends: dict[int, int] = {}
        for number, words in phrases.items():
            node = self._tokens[words[0]]
            for word in words[1:]:
                edge = node * self._base + self._tokens[word]
                node = edges.setdefault(edge, self._base + len(edges))
            ends[node] = number
        order = sorted(edges)
        self._edges = np.array([*order, np.iinfo(np.int64).max])
        self._children = np.array([*(edges[edge] for edge in order), -1])
        self._ends = np.array([*(ends.get(edges[edge], -1) for edge in order), -1])

    def count(self, texts: Iterable[str]) -> sparse.csr_array:
        """A row a text, a column a term. No phrase spans a line break."""
        blocks = []
        for batch in numbered(
            texts, lambda token: self._tokens.get(token, self._unknown), self._segmenter
        ):
            self._join_phrases(batch.tokens)
            blocks.append(counts_of(batch, len(self.terms)))
        return stacked(blocks, len(self.terms))

    def _join_phrases(self, tokens: Ints) -> None:
        """Put each phrase's number on its first token, and blank the rest of it."""
        longest = np.zeros(len(tokens), np.int64)
        phrase = np.zeros(len(tokens), np.int64)
        # Walk the trie from every position at once. The closing break stops every walk.
        starts = np.flatnonzero(tokens < self._unknown)
        nodes, length = tokens[starts], 1
        while len(starts):
            wanted = nodes * self._base + tokens[starts + length]
            edges = np.searchsorted(self._edges, wanted)
            alive = self._edges[edges] == wanted
            starts, edges, length = starts[alive], edges[alive], length + 1
            nodes, ends = self._children[edges], self._ends[edges]
            longest[starts[ends >= 0]] = length
            phrase[starts[ends >= 0]] = ends[ends >= 0]
        free = 0
        for start in np.flatnonzero(longest).tolist():
            if start >= free:
                free = start + longest[start]
                tokens[start], tokens[start + 1 : free] = phrase[start], self._unknown
