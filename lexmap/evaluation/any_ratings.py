"""The agreement measures for any table of ratings."""

from collections.abc import Iterator

import numpy as np

from lexmap.evaluation import coefficients, cohen
from lexmap.evaluation.dawid_skene import dawid_skene
from lexmap.evaluation.intervals import RESAMPLES, Estimate, Statistic, bootstrap, estimates
from lexmap.evaluation.ratings import Ratings
from lexmap.evaluation.set_alpha import set_alpha
from lexmap.formats.ratings import RatingsTable


def as_ratings(table: RatingsTable) -> Ratings:
    return Ratings.of((*key, label) for key, label in table.ratings.items())


def rating_measures(
    table: RatingsTable, *, by_rater: bool = False, resamples: int = RESAMPLES, seed: int = 0
) -> Iterator[tuple[str, Estimate]]:
    """With intervals over items. Cohen's kappa comes for two raters, or with `by_rater`."""
    ratings, raters = as_ratings(table), list(table.raters)
    statistics: dict[tuple[str, ...], Statistic] = {
        coefficients.NAMES: coefficients.coefficients(ratings)
    }
    if any("|" in label for label in table.labels):
        sets = [label.split("|") for label in table.labels]
        answers = [sets[label] for label in ratings.labels.tolist()]
        statistics["alpha_masi",] = set_alpha(ratings.items, answers, ratings.shape[0])
    if by_rater:
        statistics[tuple(f"cohen:{name}" for name in raters)] = cohen.with_the_others(ratings)
    elif len(raters) == 2:
        both = cohen.with_the_others(ratings)
        statistics["cohen",] = Statistic(both.sums, lambda totals: both.measure(totals)[:, 0])
    for names, values in zip(
        statistics, bootstrap(list(statistics.values()), resamples, seed), strict=True
    ):
        yield from zip(names, estimates(values), strict=True)
    if by_rater:
        for name, accuracy in zip(raters, dawid_skene(ratings).accuracies.tolist(), strict=True):
            yield f"reliability:{name}", Estimate(accuracy)
        for one, other, counts in cohen.pair_tables(ratings):
            yield f"cohen:{raters[one]}:{raters[other]}", Estimate(cohen.cohen_kappa(counts))


def consensus_labels(table: RatingsTable) -> Iterator[tuple[str, str, float]]:
    """Each item with its likeliest label under Dawid-Skene, and that label's probability."""
    posteriors, labels = dawid_skene(as_ratings(table)).posteriors, list(table.labels)
    best = [labels[at] for at in np.argmax(posteriors, axis=1)]
    return zip(table.items, best, posteriors.max(axis=1).tolist(), strict=True)
