"""Linear models as plain numbers, and the starting ones that lexmap ships."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from lexmap.arrays import Floats
from lexmap.ranking import STARTING_WEIGHTS
from lexmap.ranking.bridge import Bridge


@dataclass(frozen=True)
class Linear:
    weights: Mapping[str, float]
    bias: float

    def __call__(self, columns: Mapping[str, Floats]) -> Floats:
        """Log odds."""
        total = np.full(len(next(iter(columns.values()))), self.bias)
        for name, weight in self.weights.items():
            total += weight * columns[name]
        return total


class Stages(NamedTuple):
    """Each stage's score is what the next one's features compare."""

    lexical: Linear  # a pair by itself
    pair: Linear  # with the encoders' cosines, if there are any
    final: Linear  # among the synset's other suggestions, and the sense's other synsets


def variant(bridge: Bridge, *, encoder: bool) -> str:
    """A feature that is always zero must not count as bad news, so each case has its weights."""
    present = {"translations": bridge.listed.nnz, "corpus": bridge.learnt.nnz, "encoder": encoder}
    return "+".join(["lexicons", *(name for name, there in present.items() if there)])


@cache
def starting_weights() -> dict[str, Stages]:
    stored = json.loads(STARTING_WEIGHTS.read_text(encoding="utf-8"))
    return {name: Stages(*(Linear(**stage) for stage in stages)) for name, stages in stored.items()}


def probability(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
