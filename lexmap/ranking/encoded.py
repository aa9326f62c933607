"""Synsets and senses in an encoder's space."""

from collections.abc import Callable, Sequence

import numpy as np

from lexmap.arrays import Floats, Ints, ratio
from lexmap.lexicon import Described

Encode = Callable[[Sequence[str]], Floats]

_BLOCK = 8192
_SAMPLE = 20_000  # vectors a side from which the common directions are estimated
_ASSUMED = 50  # vectors' worth of belief that there are none, which steadies a tiny study


def entry_text(concept: Described) -> str:
    return f"{', '.join(concept.words)}: {concept.definition}"


def pair_dots(left: Floats, rows: Ints, right: Floats, columns: Ints) -> Floats:
    dots = np.zeros(len(rows), np.float32)
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        dots[block] = np.einsum(
            "ij,ij->i",
            left[rows[block]].astype(np.float32),
            right[columns[block]].astype(np.float32),
        )
    return dots


class Whitening:
    """Takes out what all entries of a side share, such as their language and their style.

    Each side is centred, and the directions in which entries vary most are damped.
    """

    def __init__(self, synsets: Floats, senses: Floats) -> None:
        samples = [
            side[:: len(side) // _SAMPLE + 1].astype(np.float32) for side in (synsets, senses)
        ]
        self._means = [side.sum(axis=0) / (len(side) + _ASSUMED / 10) for side in samples]
        centred = [side - mean for side, mean in zip(samples, self._means, strict=True)]
        variances, axes = np.linalg.eigh(sum(side.T @ side / len(side) for side in centred))
        floor = (0.5 + _ASSUMED * 20 / sum(map(len, samples))) * variances.mean() + 1e-9
        self._map = (axes / np.sqrt(variances + floor)).astype(np.float32)

    def __call__(self, vectors: Floats, side: int) -> Floats:
        """Unit vectors. Side 0 is the synsets', and 1 the senses'."""
        out = np.empty(vectors.shape, np.float16)
        for start in range(0, len(vectors), _BLOCK):
            block = (vectors[start : start + _BLOCK] - self._means[side]) @ self._map
            out[start : start + _BLOCK] = ratio(
                block, np.linalg.norm(block, axis=1, keepdims=True), 0
            )
        return out
