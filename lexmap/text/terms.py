"""Counting a language's terms in text: its words, and its phrases before their words."""

from collections.abc import Iterable, Sequence
from itertools import islice, repeat

import numpy as np
from scipy import sparse

from lexmap.arrays import Ints
from lexmap.lexicon import Described
from lexmap.text.tokens import tokenize

_BATCH = 10_000  # texts tokenized at once


def as_term(word: str) -> str:
    return " ".join(tokenize(word))


def lexicon_terms(concepts: Iterable[Described]) -> list[str]:
    """A lexicon's words and phrases, and the single words of its definitions and examples."""
    terms: set[str] = set()
    concepts = iter(concepts)
    while batch := list(islice(concepts, _BATCH)):
        terms.update(as_term(word) for concept in batch for word in concept.words)
        prose = (text for concept in batch for text in (concept.definition, *concept.examples))
        terms.update(tokenize(" ".join(prose)))
    return sorted(terms - {"", "\n"})


def text_terms(texts: Iterable[str]) -> list[str]:
    """Every word, for a language that has no lexicon."""
    return sorted({token for text in texts for token in tokenize(text)} - {"\n"})


class Vocabulary:
    """A list of terms, and the means to find them in text.

    Phrases are found leftmost first and longest first, and their words are not counted again.
    """

    def __init__(self, terms: Sequence[str]) -> None:
        self.terms = terms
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
        texts = iter(texts)
        blocks = [sparse.csr_array((0, len(self.terms)), dtype=np.float32)]
        while batch := list(islice(texts, _BATCH)):
            words = tokenize("\n".join(batch) + "\n")
            tokens = np.fromiter(
                map(self._tokens.get, words, repeat(self._unknown)), np.int64, len(words)
            )
            text_of_line = np.repeat(np.arange(len(batch)), [t.count("\n") + 1 for t in batch])
            breaks = tokens == self._break
            rows = text_of_line[np.cumsum(breaks) - breaks]
            self._join_phrases(tokens)
            known = tokens < len(self.terms)
            places = rows[known].astype(np.int32), tokens[known].astype(np.int32)
            counts = np.ones(known.sum(), np.float32)
            blocks.append(sparse.csr_array((counts, places), (len(batch), len(self.terms))))
        return sparse.vstack(blocks, format="csr")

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
