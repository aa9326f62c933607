"""Dawid and Skene's (1979) model: each rater has a confusion matrix, and each item a true label."""

from dataclasses import dataclass

import numpy as np

from lexmap.arrays import Floats, ratio
from lexmap.evaluation.ratings import Ratings

_SMOOTHING = 0.01  # added to each count, so that no single rating can rule a label out
_MOST_ROUNDS = 200
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class JudgeModel:
    posteriors: Floats  # item, true label
    confusions: Floats  # rater, true label, given label
    priors: Floats

    @property
    def accuracies(self) -> Floats:
        """How likely each rater is to give the true label."""
        rates: Floats = np.einsum("rkk,k->r", self.confusions, self.priors)
        return rates


def dawid_skene(ratings: Ratings) -> JudgeModel:
    """Expectation maximisation, starting from the shares of the votes."""
    _, raters, labels = ratings.shape
    choices, votes = ratings.choices, ratings.counts.toarray()
    posteriors = ratio(votes, votes.sum(axis=1, keepdims=True), 1 / labels)
    by_choice = choices.T.tocsr()
    for _ in range(_MOST_ROUNDS):
        weighted = posteriors * ratings.weights[:, None]
        priors = weighted.sum(axis=0) + _SMOOTHING
        priors /= priors.sum()
        given = (by_choice @ weighted).reshape(raters, labels, labels) + _SMOOTHING
        given /= given.sum(axis=1, keepdims=True)  # rater, given label, true label
        logs = choices @ np.log(given).reshape(-1, labels) + np.log(priors)
        likelihoods = np.exp(logs - logs.max(axis=1, keepdims=True))
        previous, posteriors = posteriors, likelihoods / likelihoods.sum(axis=1, keepdims=True)
        if np.abs(posteriors - previous).max(initial=0) < _TOLERANCE:
            break
    return JudgeModel(posteriors, given.transpose(0, 2, 1), priors)
