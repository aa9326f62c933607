"""From scores to selected senses. Ties go to the suggestion that comes first in the study."""

import numpy as np

from lexmap.arrays import Bools, Floats, Ints
from lexmap.mapping.settings import Rule
from lexmap.mapping.suggestions import Suggestions

_ROUNDING = 1e-12  # the mean of equal scores must not come out below them


def ranks(scores: Floats, suggestions: Suggestions) -> Ints:
    """Each suggestion's place within its synset, from 0 for the best."""
    order = np.lexsort((-scores, suggestions.synsets))
    places = np.empty(len(scores), np.int64)
    places[order] = np.arange(len(scores)) - suggestions.starts[suggestions.synsets]
    return places


def firsts(scores: Floats, suggestions: Suggestions) -> Bools:
    """Where `ranks` is 0, without sorting."""
    best = np.flatnonzero(scores == spread(np.maximum, scores, suggestions))
    first = np.zeros(len(scores), bool)
    first[best[np.diff(suggestions.synsets[best], prepend=-1) > 0]] = True
    return first


def spread(reduction: np.ufunc, scores: Floats, suggestions: Suggestions) -> Floats:
    """For each suggestion, a reduction of its synset's scores."""
    filled = suggestions.sizes > 0
    reduced = reduction.reduceat(scores, suggestions.starts[filled])
    return np.repeat(reduced, suggestions.sizes[filled])


def select(scores: Floats, suggestions: Suggestions, rule: Rule) -> Bools:
    if rule.kind == "top":
        return ranks(scores, suggestions) < rule.value
    if rule.kind == "threshold":
        return scores >= rule.value
    if rule.kind == "mean":
        bar = spread(np.add, scores, suggestions) / suggestions.sizes[suggestions.synsets]
    else:
        low, high = (spread(end, scores, suggestions) for end in (np.minimum, np.maximum))
        bar = low + rule.value / 100 * (high - low)
    return scores > bar + _ROUNDING
