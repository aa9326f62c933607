"""Cutting text into words in scripts that put no space between them, such as Thai and Chinese.

The method is maximal matching: of all ways to cut a token, it takes the one that leaves the least
unknown and has the fewest words.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise

import numpy as np
import regex

from lexmap.text.tokens import UNSPACED, is_unspaced
from lexmap.text.word_edges import edge_scores

_SYLLABLE = rf"""
    \p{{Logical_Order_Exception}}*        # Thai and Lao vowels that precede their consonant
    [[{UNSPACED}]--\p{{N}}]
    (?: [\u17d2\u1039] \p{{L}}            # Khmer and Burmese stacked consonants
      | [\u0e31\u0eb1] \p{{M}}* \p{{L}}   # a Thai or Lao vowel that needs a final consonant
      | \p{{L}} \p{{M}}? [\u0e4c\u103a]   # a silent Thai letter, or a Burmese final consonant
      | [\p{{M}}ะาๅະາゃゅょー々]          # what cannot start a word
    )*
"""
_SPACED_LETTERS = rf"[\p{{N}}||[[\p{{L}}\p{{M}}]--[{UNSPACED}]]]+"
# A cluster is a piece of a token that no word's edge can fall inside.
_CLUSTER = regex.compile(
    rf"""
    \p{{Katakana}} [\p{{Katakana}}ー\p{{M}}]*   # a name or a loan word
    | {_SYLLABLE}
    | {_SPACED_LETTERS} (?: [.'\-] {_SPACED_LETTERS} )*
    | .
    """,
    regex.V1 | regex.VERBOSE,
)
_FRAGMENT = regex.compile(rf"(?![\p{{Han}}\p{{Katakana}}]) {_SYLLABLE}", regex.V1 | regex.VERBOSE)
_UNKNOWN_COST = 1.5  # of a cluster that is in no word; a word costs 1
_LEAST_SHARE = 0.01  # of a language's words. Fewer are names that it quotes, and are left whole.
_LONG_TOKEN = 6  # clusters, which few words exceed
_SEGMENTED = 0.8  # the share of clusters in shorter tokens, in text that is already cut into words


class Segmenter:
    """Cuts tokens by one language's words. It leaves a language that has spaces alone."""

    def __init__(self, words: Iterable[str] | Callable[[], Iterable[str]]) -> None:
        """The words and phrases are folded. They are not read until a token needs them."""
        self._source = words

    @cached_property
    def words(self) -> frozenset[str]:
        """Those in a script without spaces. Empty if the language is not written in one."""
        every = list(self._source() if callable(self._source) else self._source)
        unspaced = list(filter(is_unspaced, every))
        if len(unspaced) < _LEAST_SHARE * len(every):
            return frozenset()
        return frozenset(filter(is_unspaced, " ".join(unspaced).split()))

    @cached_property
    def _prefixes(self) -> frozenset[str]:
        return frozenset(word[:end] for word in self.words for end in range(1, len(word) + 1))

    def __call__(self, token: str) -> list[str]:
        """Return the token's words. An unknown stretch is one word, but ideographs stand alone."""
        if not is_unspaced(token) or not self.words or token in self.words:
            return [token]
        clusters = _CLUSTER.findall(token)
        pieces = ("".join(clusters[first:end]) for first, end in pairwise(self._cuts(clusters)))
        words = []
        for is_unknown, run in groupby(pieces, self._is_unknown_fragment):
            own = list(run)
            words += ["".join(own)] if is_unknown else own
        return [word for word in words if word not in (".", "'", "-")]

    def _is_unknown_fragment(self, piece: str) -> bool:
        return piece not in self.words and is_fragment(piece)

    def _cuts(self, clusters: list[str]) -> list[int]:
        """Return the cheapest cuts, counted in clusters. A tie goes to the longer first word."""
        count, words, prefixes = len(clusters), self.words, self._prefixes
        costs, ends = [0.0] * (count + 1), [0] * count  # of the rest, from each cluster on
        for first in reversed(range(count)):
            costs[first], ends[first] = costs[first + 1] + _UNKNOWN_COST, first + 1
            text, end = clusters[first], first + 1
            while text in prefixes:
                if text in words and costs[end] + 1 <= costs[first]:
                    costs[first], ends[first] = costs[end] + 1, end
                if end == count:
                    break
                text, end = text + clusters[end], end + 1
        cuts = [0]
        while cuts[-1] < count:
            cuts.append(ends[cuts[-1]])
        return cuts


def is_fragment(piece: str) -> bool:
    """Whether an unknown piece is too short to be taken for a word, such as one Thai letter."""
    return bool(_FRAGMENT.fullmatch(piece))


def words_of_text(tokens: Collection[str]) -> set[str]:
    """Return a list of words for a language that has no lexicon, from a text's distinct tokens.

    They are the pieces that recur when the tokens are cut by the text's own statistics.
    """
    unspaced = sorted(filter(is_unspaced, tokens))
    if sum(map(len, unspaced)) <= _LEAST_SHARE * sum(map(len, tokens)):
        return set()
    sizes = np.array([len(_CLUSTER.findall(token)) for token in unspaced])
    if sizes[sizes <= _LONG_TOKEN].sum() >= _SEGMENTED * sizes.sum():
        return set(unspaced)
    counts = Counter(_likely_words(unspaced))
    return {word for word, count in counts.items() if count > 1 and is_unspaced(word)}


def _likely_words(tokens: list[str]) -> Iterator[str]:
    scores, start = edge_scores(" ".join(tokens)), 0
    for token in tokens:
        edges = accumulate(map(len, _CLUSTER.findall(token)))
        cuts = [0, *(at for at in edges if scores[start + at] > 0.5 or at == len(token))]
        yield from (token[first:end] for first, end in pairwise(cuts))
        start += len(token) + 1
