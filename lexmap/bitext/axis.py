"""One half of a bitext: its sentences, and the place of each token in characters."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count

import numpy as np
import regex
from scipy import sparse

from lexmap.arrays import Floats, Ints
from lexmap.lexicon import fold_text
from lexmap.spaces.sparse_rows import binary
from lexmap.text.tokens import UNSPACED
from lexmap.text.word_forms import stemmer

# Without spaces there are no words to go by: an ideograph is a token, and so are two letters.
_TOKEN = regex.compile(
    rf"(\p{{Han}}|(?:[{UNSPACED}]\p{{M}}*){{1,2}}|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+|\d+|\S)",
    regex.V1,
)
_MARKS = str.maketrans("«»„“”‹›‘「」。、–—", '"""""""\'"".,--')


def sentence_starts(sentences: Sequence[str]) -> Ints:
    """Return where each begins, and where the last ends, if a space follows each."""
    return np.cumsum([0, *(len(sentence) + 1 for sentence in sentences)])


class Axis:
    def __init__(self, sentences: Sequence[str], language: str = "") -> None:
        self.sentences, self.language = sentences, language
        self.starts = sentence_starts(sentences)
        numbers: dict[str, int] = defaultdict(count().__next__)
        tokens, places = [np.zeros(0, np.int64)], [np.zeros(0)]
        for first in range(0, len(sentences), 2000):
            pieces = _TOKEN.split(" ".join(sentences[first : first + 2000]))  # gap, token, gap …
            sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
            tokens.append(np.fromiter(map(numbers.__getitem__, pieces[1::2]), np.int64))
            places.append(self.starts[first] + np.cumsum(sizes)[1::2] - (sizes[1::2] - 1) / 2)
        self.words, of_spelling = _numbered([fold_text(one).translate(_MARKS) for one in numbers])
        self.tokens: Ints = of_spelling[np.concatenate(tokens)]
        self.places: Floats = np.concatenate(places)  # of each token's middle character, from 1
        self.owners: Ints = self.sentence_at(self.places)
        self.stems, self.stem_of = _numbered(list(map(self.stem, self.words)))

    def __len__(self) -> int:
        return len(self.sentences)

    def sentence_at(self, places: Floats) -> Ints:
        return np.searchsorted(self.starts, places) - 1

    @cached_property
    def stem(self) -> Callable[[str], str]:
        return stemmer(self.language.partition("-")[0], {})

    @cached_property
    def lengths(self) -> Floats:
        """Without spaces, which differ between raw and tokenised text."""
        return np.array([len(one) - one.count(" ") for one in self.sentences], np.float64)

    @cached_property
    def bags(self) -> sparse.csr_array:
        """A row a sentence, with 1 for each stem in it."""
        cells = np.ones(len(self.tokens), np.float32), (self.owners, self.stem_of[self.tokens])
        return binary(sparse.csr_array(cells, (len(self), len(self.stems))))


def _numbered(texts: Sequence[str]) -> tuple[list[str], Ints]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    found = np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))
    return list(numbers), found
