"""A run against the links: precision, recall, F1, and how often its first choice is right."""

from dataclasses import dataclass

import numpy as np

from lexmap.arrays import Bools, Floats, ratio
from lexmap.evaluation.panel import Panel
from lexmap.mapping.selection import firsts


@dataclass(frozen=True)
class Accuracy:
    precision: float
    recall: float
    f1: float
    first_choice: float  # over synsets that have a link and more than one suggestion


def has_choice(panel: Panel, links: Bools) -> Bools:
    return (panel.per_synset(links) > 0) & (panel.suggestions.sizes > 1)


def accuracy_counts(panel: Panel, links: Bools, scores: Floats, selected: Bools) -> Floats:
    """By draw and synset: right, selected, links, first choices right, first choices made."""
    linked = panel.per_synset(links)
    choice = has_choice(panel, links)
    draws = []
    for score, chosen in zip(scores, selected, strict=True):
        first = firsts(score, panel.suggestions)
        # A system that scored none of a synset's senses has chosen wrongly; silence not at all.
        first_right = panel.per_synset(links & first & (score > -np.inf)) * choice
        choices = choice & first.any()
        right, made = panel.per_synset(chosen & links), panel.per_synset(chosen)
        draws.append(np.stack([right, made, linked, first_right, choices], axis=-1))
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


def accuracy(panel: Panel, links: Bools, scores: Floats, selected: Bools) -> Accuracy:
    """Over the synsets that someone judged. Several draws give their mean."""
    totals = (panel.judges > 0).astype(np.float64) @ accuracy_counts(panel, links, scores, selected)
    return Accuracy(*accuracy_measures(totals).mean(axis=0).tolist())
