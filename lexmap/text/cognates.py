"""Words of two languages that are spelt nearly alike: privacy and privasi."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist
from scipy import sparse

from lexmap.arrays import Floats

_LEAST_LIKENESS = 0.72
_MOST = 4  # cognates of one word
# Loan words are respelt by ear, so each sound gets one letter.
_RESPELLINGS = [
    (re.compile(pattern), letters)
    for pattern, letters in [
        ("ph", "f"), ("c(?=[eiy])|t(?=io[nu]|ia)|ts|z", "s"), ("ck|ch|c|q", "k"), ("x", "ks"),
        ("y", "i"), ("(?<=[trg])h", ""), ("[vw]", "f"), ("e$|[^a-z]", ""), (r"(.)\1", r"\1"),
    ]
]  # fmt: skip


def _by_ear(word: str) -> str:
    word = anyascii(word).lower()
    for pattern, letters in _RESPELLINGS:
        word = pattern.sub(letters, word)
    return word


def likeness(pairs: Sequence[tuple[str, str]]) -> Floats:
    """Of each pair's two words, from 0 to 1."""
    spelt = {word: _by_ear(word) or word for word in set(chain.from_iterable(pairs))}
    ones, others = ([spelt[pair[side]] for pair in pairs] for side in (0, 1))
    return np.asarray(cpdist(ones, others, scorer=Indel.normalized_similarity), np.float64)


def cognates(ones: Sequence[str], others: Sequence[str]) -> sparse.csr_array:
    """Likeness up to 1, a row for each of `ones`. Only words that start alike are compared."""
    blocks: dict[str, tuple[dict[int, str], dict[int, str]]] = defaultdict(lambda: ({}, {}))
    for side, words in enumerate((ones, others)):
        for at, word in enumerate(words):
            if word and " " not in word and len(spelt := _by_ear(word)) > 2:
                blocks[spelt[:3]][side][at] = spelt
    cells = [np.zeros((3, 0))]
    for left, right in blocks.values():
        if left and right:
            likeness = cdist(
                list(left.values()),
                list(right.values()),
                scorer=Indel.normalized_similarity,
                score_cutoff=_LEAST_LIKENESS,
            )
            best = np.argsort(-likeness, axis=1, kind="stable")[:, :_MOST]
            values = np.take_along_axis(likeness, best, axis=1)
            rows, columns = (
                np.array(list(left))[np.nonzero(values)[0]],
                np.array(list(right))[best[values > 0]],
            )
            cells.append(np.stack([values[values > 0], rows, columns]))
    values, *places = np.hstack(cells)
    return sparse.csr_array(
        (values, np.array(places, np.int32)), (len(ones), len(others)), np.float32
    )
