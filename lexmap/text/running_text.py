"""One language's passages as numbered words in their order, for word alignment."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np

from lexmap.arrays import Floats, Ints, paired, unpaired
from lexmap.text.stopwords import stopwords
from lexmap.text.tokens import Segment, numbered
from lexmap.text.word_forms import base_form

# The commonest function words would make most of the links. So they stay in a sample of the
# passages only, which is plenty to learn them from.
_COMMON, _SAMPLE = 0.02, 8000


@dataclass(frozen=True)
class RunningText:
    words: Sequence[str]  # in their dictionary forms
    tokens: Ints  # the passages' words, end to end
    places: Floats  # of each token in its passage, from 0 to below 1
    lengths: Ints  # a passage
    spread: Floats  # the share of the passages that hold each word

    @classmethod
    def of(
        cls,
        passages: Iterable[str],
        language: str,
        known: Container[str] = (),
        segment: Segment | None = None,
    ) -> Self:
        """`known` are the words of the language's lexicon."""
        numbers: dict[str, int] = defaultdict(count().__next__)

        def number(token: str) -> int:
            return -1 if token == "\n" else numbers[base_form(token, language, known)]

        parts = [(np.zeros(0, np.int32), np.zeros(0, np.int64))]
        for batch in numbered(passages, number, segment):
            words = batch.tokens >= 0
            sizes = np.bincount(batch.owners[words], minlength=batch.texts)
            parts.append((batch.tokens[words].astype(np.int32), sizes))
        tokens, lengths = map(np.concatenate, zip(*parts, strict=True))
        owners = np.repeat(np.arange(len(lengths)), lengths)
        firsts = np.cumsum(lengths) - lengths
        places = (np.arange(len(tokens)) - firsts[owners] + 0.5) / lengths[owners]
        held = np.sort(paired(owners, tokens))
        held = unpaired(held[np.diff(held, prepend=-1) > 0])[1]
        spread = np.bincount(held, minlength=len(numbers)) / max(len(lengths), 1)
        listed = stopwords(language)
        common = (spread > _COMMON) & np.array([word in listed for word in numbers], bool)
        kept = ~common[tokens] | (owners % (len(lengths) // _SAMPLE + 1) == 0)
        lengths = np.bincount(owners[kept], minlength=len(lengths))
        return cls(list(numbers), tokens[kept], places[kept], lengths, spread)
