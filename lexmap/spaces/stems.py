"""Texts as counts of stems, without stopwords, numbers and single letters."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.spaces.sparse_rows import from_cells
from lexmap.text.stopwords import stopwords
from lexmap.text.terms import count_words
from lexmap.text.tokens import is_unspaced
from lexmap.text.word_forms import stemmer

_AFFIXED = re.compile(
    r"^([bkmpst]e|di|ku|kau)|(i|an|nya|[km]u|[lkt]ah|pun|is|isme)$|-|^.(e[lmr]|in)"
)


@cache
def root_finder(language: str) -> Callable[[str], str]:
    """Confix stripping (Adriani, Asian and others 2007) for Indonesian and Malay, else Snowball."""
    if (base := language.partition("-")[0]) not in ("id", "ms"):
        return stemmer(base, {})
    from Sastrawi.Dictionary.ArrayDictionary import ArrayDictionary
    from Sastrawi.Stemmer.Stemmer import Stemmer
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

    roots = ArrayDictionary(StemmerFactory().get_words())
    strip = Stemmer(roots).stem_word
    # It is slowest on words that it cannot stem, such as names.
    return lambda word: strip(word) if not roots.contains(word) and _AFFIXED.search(word) else word


@lru_cache(maxsize=2**17)
def stem_or_nothing(word: str, language: str) -> str:
    """Of a folded word. Empty for one that is not counted."""
    fewest_letters = 1 if is_unspaced(word) else 2  # an ideograph is a word
    if word in stopwords(language) or sum(map(str.isalpha, word)) < fewest_letters:
        return ""
    stem = root_finder(language)(word) if len(word) <= 40 else word
    return "" if stem in stopwords(language) else stem


@dataclass(frozen=True)
class StemCounts:
    stems: Sequence[str]
    labels: Sequence[str]  # each stem's commonest word
    counts: sparse.csr_array  # a row a text

    @classmethod
    def of(cls, texts: Iterable[str], language: str) -> Self:
        words, counts = count_words(texts)
        numbers: dict[str, int] = {}
        labels, cells = [], []
        for at in np.argsort(-counts.sum(axis=0), kind="stable").tolist():
            if stem := stem_or_nothing(words[at], language):
                if stem not in numbers:
                    labels.append(words[at])
                cells.append((at, numbers.setdefault(stem, len(numbers))))
        merged = sparse.csr_array(counts @ from_cells(cells, (len(words), len(numbers))))
        return cls(list(numbers), labels, merged.sorted_indices())

    def in_at_least(self, texts: int) -> Self:
        kept = np.flatnonzero(np.bincount(self.counts.indices, minlength=len(self.stems)) >= texts)
        stems, labels = ([own[at] for at in kept.tolist()] for own in (self.stems, self.labels))
        return type(self)(stems, labels, self.counts[:, kept])
