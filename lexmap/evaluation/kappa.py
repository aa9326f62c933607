"""Fleiss' kappa, from sums that can be added up over any set of items.

With n raters on an item and n_c of them in category c, its disagreement is the share of rater
pairs that differ, 1 - sum(n_c (n_c - 1)) / (n (n - 1)), and its share of c is n_c / n. Then

    kappa = 1 - mean disagreement / (1 - sum(mean share of c ** 2))

This is Fleiss (1971) when every item has the same number of raters, and the generalisation in
Gwet's Handbook of Inter-Rater Reliability when not. Kappa is undefined (NaN) if only one
category was ever used.
"""

import numpy as np

from lexmap.arrays import Floats, Ints, ratio


def chance_corrected(observed: Floats, expected: Floats) -> Floats:
    """1 - observed / expected disagreement, the form of kappa and all its kin."""
    return 1 - ratio(observed, np.where(np.abs(expected) < 1e-12, 0, expected))


def fleiss(disagreement: Floats, shares: Floats) -> Floats:
    """From the items' mean disagreement and, along the last axis, their mean category shares."""
    return chance_corrected(disagreement, 1 - (shares**2).sum(axis=-1))


def tick_sums(items: Ints, raters: Ints, votes: Floats, squared_votes: Floats) -> Floats:
    """For each group of ticked-or-not items: (items, disagreement, share ticked), each summed.

    `votes` sums the group's ticks, and `squared_votes` the squares of each item's ticks.
    """
    disagreement = ratio(2 * (raters * votes - squared_votes), raters * (raters - 1), 0)
    return np.stack(np.broadcast_arrays(items, disagreement, ratio(votes, raters, 0)), axis=-1)


def tick_kappa(sums: Floats) -> Floats:
    """Kappa of `tick_sums`: of each group as they come, or pooled once they are added up."""
    ticked = ratio(sums[..., 2], sums[..., 0])
    return fleiss(ratio(sums[..., 1], sums[..., 0]), np.stack([ticked, 1 - ticked], axis=-1))
