"""The senses offered for each synset."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from lexmap.arrays import Ints
from lexmap.errors import translatable
from lexmap.lexicon import fold

# Where a suggestion came from. A stored origin has a bit for each, in this order.
ORIGIN_NAMES = {
    "translations": translatable("the translations"),
    "corpus": translatable("the corpora"),
    "cognate": translatable("its spelling"),
    "synonym": translatable("a synonym"),
    "related": translatable("a related concept or word"),
    "nearest": translatable("a similar definition"),
}
ORIGINS = tuple(ORIGIN_NAMES)


def origins_in(bits: int) -> list[str]:
    return [name for place, name in enumerate(ORIGINS) if bits >> place & 1]


@dataclass(frozen=True)
class Suggestions:
    """Every synset's senses, end to end. Scores and selections are arrays in this order."""

    sizes: Ints  # a synset
    senses: Ints  # a suggestion

    @classmethod
    def from_lists(cls, lists: Sequence[Sequence[int]]) -> Self:
        sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        return cls(sizes, np.fromiter(chain.from_iterable(lists), np.int64, sizes.sum()))

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def synsets(self) -> Ints:
        """The synset that each suggestion is for."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


class Suggester:
    """Offers all senses of the words that translate a synset's words, ignoring case."""

    def __init__(
        self,
        senses: Iterable[tuple[str, int]],
        translations: Iterable[tuple[str, str]],
        *,
        same_language: bool = False,
    ) -> None:
        """`senses` pairs each word of the dictionary with the number of a sense of it."""
        self._senses: dict[str, list[int]] = defaultdict(list)
        for word, sense in senses:
            self._senses[fold(word)].append(sense)
        self._translations: dict[str, set[str]] = defaultdict(set)
        for word, translation in translations:
            self._translations[fold(word)].add(fold(translation))
        self._same_language = same_language

    def suggest(self, words: Iterable[str]) -> list[int]:
        """Sense numbers in ascending order."""
        own = {fold(word) for word in words}
        targets = {target for word in own for target in self._translations.get(word, ())}
        if self._same_language:
            targets |= own
        return sorted({sense for word in targets for sense in self._senses.get(word, ())})
