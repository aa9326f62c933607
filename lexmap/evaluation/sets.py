"""Agreement between sets of senses, by Passonneau's MASI."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from itertools import combinations

import numpy as np

from lexmap.arrays import Floats, Ints, ratio


def masi(common: Floats | Ints, one: Floats | Ints, other: Floats | Ints) -> Floats:
    """The similarity of sets, from the size of their intersection and their own sizes.

    It is Jaccard's, times 1 if they are equal, 2/3 if one holds the other, and else 1/3.
    Two empty sets are equal.
    """
    nesting = 1 + (common == np.minimum(one, other)) + (common == np.maximum(one, other))
    return ratio(common * nesting, 3 * (one + other - common), 1)


def disagreements(groups: Sequence[Sequence[AbstractSet[object]]]) -> Floats:
    """For each group of answers, the mean MASI distance of its pairs; 0 if it has no pair."""
    pairs = [
        (at, len(one & other), len(one), len(other))
        for at, answers in enumerate(groups)
        for one, other in combinations(answers, 2)
    ]
    group, *sizes = np.array(pairs, np.int64).reshape(-1, 4).T
    distances = np.bincount(group, 1 - masi(*sizes), len(groups))
    return ratio(distances, np.bincount(group, minlength=len(groups)), 0)
