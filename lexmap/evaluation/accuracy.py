"""A run against the links: precision, recall, F1, and how often its first choice is right."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from lexmap.arrays import Bools, Floats, ratio
from lexmap.evaluation.panel import Panel
from lexmap.mapping.selection import firsts
from lexmap.mapping.suggestions import Suggestions


@dataclass(frozen=True)
class Accuracy:
    precision: float
    recall: float
    f1: float
    first_choice: float  # over synsets that have a link and more than one suggestion


class Choices(NamedTuple):
    """What a system did with each suggestion, a row a draw."""

    firsts: Bools
    selected: Bools

    @classmethod
    def of(cls, scores: Floats, selected: Bools, suggestions: Suggestions) -> Self:
        """A score of minus infinity is no score, and so no first choice."""
        best = np.array([firsts(draw, suggestions) for draw in scores])
        return cls(best & (scores > -np.inf), selected)


def has_choice(panel: Panel, links: Bools) -> Bools:
    return (panel.per_synset(links) > 0) & (panel.suggestions.sizes > 1)


def accuracy_counts(panel: Panel, links: Bools, choices: Choices) -> Floats:
    """By draw and synset: right, selected, links, first choices right, first choices to make."""
    linked, to_make = panel.per_synset(links), has_choice(panel, links) & choices.firsts.any()
    draws = []
    for first, chosen in zip(*choices, strict=True):
        right, made = panel.per_synset(chosen & links), panel.per_synset(chosen)
        first_right = panel.per_synset(links & first) * to_make
        draws.append(np.stack([right, made, linked, first_right, to_make], axis=-1))
    return np.array(draws)


def f1_of(totals: Floats) -> Floats:
    return ratio(2 * totals[..., 0], totals[..., 1] + totals[..., 2])


def accuracy_measures(totals: Floats) -> Floats:
    """`Accuracy`'s fields along the last axis, from `accuracy_counts` summed over synsets."""
    right, made, linked, first_right, choices = np.moveaxis(totals, -1, 0)
    measures = [
        ratio(right, made),
        ratio(right, linked),
        f1_of(totals),
        ratio(first_right, choices),
    ]
    return np.stack(measures, axis=-1)


def accuracy(panel: Panel, links: Bools, choices: Choices, min_judges: int = 1) -> Accuracy:
    """Over the synsets with enough judges. Several draws give their mean."""
    totals = (panel.judges >= min_judges).astype(np.float64) @ accuracy_counts(
        panel, links, choices
    )
    return Accuracy(*accuracy_measures(totals).mean(axis=0).tolist())
