"""Raw agreement, Fleiss' kappa, Krippendorff's alpha and Gwet's AC1, for ratings with gaps.

As in Gwet's handbook, an item with one rating counts towards the labels' shares in kappa and AC1,
and nowhere else.
"""

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, ratio
from lexmap.evaluation.intervals import Statistic
from lexmap.evaluation.kappa import chance_corrected, fleiss
from lexmap.evaluation.ratings import Ratings

NAMES = ("raw", "fleiss", "alpha", "ac1")


def coefficients(ratings: Ratings, units: int | None = None) -> Statistic:
    """A statistic whose columns are `NAMES`."""
    counts, labels = ratings.counts, ratings.shape[2]
    raters = counts.sum(axis=1)
    paired = (raters > 1).astype(np.float64)
    differing = raters**2 - counts.multiply(counts).sum(axis=1)  # ordered pairs
    disagreement = ratio(differing, raters * (raters - 1), 0)
    columns = [
        sparse.csr_array(np.stack([paired, disagreement, raters * disagreement], axis=1)),
        sparse.diags_array(ratio(np.ones(1), raters, 0)) @ counts,
        sparse.diags_array(paired) @ counts,
    ]

    def measure(totals: Floats) -> Floats:
        observed = ratio(totals[:, 1], totals[:, 0])
        shares, pairable = totals[:, 3 : 3 + labels], totals[:, 3 + labels :]
        shares = ratio(shares, shares.sum(axis=1, keepdims=True))
        n = pairable.sum(axis=1)
        unlike = ratio(n**2 - (pairable**2).sum(axis=1), n * (n - 1))
        alpha = chance_corrected(ratio(totals[:, 2], n), unlike)
        by_chance = ratio((shares * (1 - shares)).sum(axis=1), np.array(labels - 1))
        ac1 = chance_corrected(observed, 1 - by_chance)
        return np.stack([1 - observed, fleiss(observed, shares), alpha, ac1], axis=1)

    return Statistic(ratings.by_unit(sparse.hstack(columns, format="csr"), units), measure)
