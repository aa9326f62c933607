"""Cohen's kappa of each two raters, and of each rater with all the others."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, ratio
from lexmap.evaluation.intervals import Statistic
from lexmap.evaluation.kappa import chance_corrected
from lexmap.evaluation.ratings import Ratings


def pair_tables(ratings: Ratings) -> Iterator[tuple[int, int, Floats]]:
    """For each two raters who share an item, how often each two labels met."""
    labels, choices = ratings.shape[2], ratings.choices
    met = (choices.T @ sparse.diags_array(ratings.weights) @ choices).tocsr()
    for one in range(ratings.shape[1]):
        own = met[one * labels : (one + 1) * labels].toarray().reshape(labels, -1, labels)
        for other in np.flatnonzero(own.any(axis=(0, 2))).tolist():
            if other > one:
                yield one, other, own[:, other]


def cohen_kappa(table: Floats) -> float:
    from statsmodels.stats.inter_rater import cohens_kappa

    if table.diagonal().max() == table.sum():  # one label only
        return np.nan
    with np.errstate(all="ignore"):  # its variances, which are not used
        return float(cohens_kappa(table, return_results=False))


def with_the_others(ratings: Ratings, units: int | None = None) -> Statistic:
    """A column a rater: Cohen's kappa over every pairing of their label with another's."""
    items, raters, labels = ratings.shape
    others = ratings.counts[ratings.items].tocoo()
    rating, label = others.row, others.col
    own = ratings.labels[rating]
    pairings = others.data - (label == own)
    # For each rater: pairings that agree, then pairings by own label, then by the other's label.
    start, width = ratings.raters[rating] * (1 + 2 * labels), raters * (1 + 2 * labels)
    columns = np.concatenate([start, start + 1 + own, start + 1 + labels + label])
    values = np.concatenate([pairings * (label == own), pairings, pairings])
    sums = sparse.csr_array((values, (np.tile(ratings.items[rating], 3), columns)), (items, width))

    def measure(totals: Floats) -> Floats:
        each = totals.reshape(len(totals), raters, 1 + 2 * labels)
        mine, theirs = each[..., 1 : 1 + labels], each[..., 1 + labels :]
        n = mine.sum(axis=-1)
        by_chance = ratio((mine * theirs).sum(axis=-1), n**2)
        return chance_corrected(1 - ratio(each[..., 0], n), 1 - by_chance)

    return Statistic(ratings.by_unit(sums, units), measure)
