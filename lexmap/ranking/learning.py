"""Fitting the ranker to judgements: the starting weights, moved by the data, and trees on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.optimize import minimize

from lexmap.arrays import Bools, Floats, Ints
from lexmap.ranking.lexical import Columns
from lexmap.ranking.weights import Linear, probability

_PULL = 100.0  # towards the starting weights, on standardised features
_FEWEST_FOR_TREES = 100  # links
_MOST_PAIRS = 40_000  # to fit on; more add time and nothing else


@dataclass(frozen=True)
class Examples:
    columns: Columns
    links: Bools
    synsets: Ints  # the same number for the same synset, in any study

    def where(self, rows: Bools) -> Self:
        columns = {name: column[rows] for name, column in self.columns.items()}
        return type(self)(columns, self.links[rows], self.synsets[rows])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = {
            name: np.concatenate([one.columns[name] for one in parts]) for name in parts[0].columns
        }
        links, synsets = (
            np.concatenate([getattr(one, key) for one in parts]) for key in ("links", "synsets")
        )
        return cls(columns, links, synsets)


def fit_linear(
    examples: Examples, start: Linear, pull: float = _PULL, listwise: float = 0
) -> Linear:
    """Logistic regression, with a Gaussian prior around `start`.

    `listwise` adds the loss of a softmax over each synset's suggestions, which is what makes a
    right one come first.
    """
    names, links = list(start.weights), examples.links
    data = np.column_stack([examples.columns[name] for name in names]).astype(np.float64)
    means, scales = data.mean(axis=0), np.maximum(data.std(axis=0), 0.05)
    design = np.column_stack([(data - means) / scales, np.ones(len(data))])
    offset, pulls = start(examples.columns), np.array([*[pull] * len(names), pull / 10])
    synsets = np.unique(examples.synsets, return_inverse=True)[1]
    linked = np.bincount(synsets, links) > 0

    def loss(change: Floats) -> tuple[float, Floats]:
        scores = (offset + design @ change).clip(-40, 40)
        odds = np.exp(scores)
        of_all, of_links = np.bincount(synsets, odds), np.bincount(synsets, odds * links) + ~linked
        value = (np.log1p(odds) - links * scores).sum() + listwise * np.log(of_all / of_links)[
            linked
        ].sum()
        ranking = linked[synsets] * odds * (1 / of_all[synsets] - links / of_links[synsets])
        slope = design.T @ (odds / (1 + odds) - links + listwise * ranking)
        return value + pulls @ change**2 / 2, slope + pulls * change

    change = minimize(loss, np.zeros(len(pulls)), jac=True, method="L-BFGS-B").x
    moves = change[:-1] / scales
    weights = {
        name: start.weights[name] + float(move) for name, move in zip(names, moves, strict=True)
    }
    return Linear(weights, float(start.bias + change[-1] - moves @ means))


@dataclass(frozen=True)
class Model:
    linear: Linear
    trees: Any = None
    calibration: Linear = Linear({"score": 1.0}, 0.0)  # noqa: RUF009  (it is frozen)

    @classmethod
    def fit(cls, examples: Examples, start: Linear, seed: int = 0) -> Self:
        if not len(examples.links):
            return cls(start)
        if len(examples.links) > _MOST_PAIRS:
            synsets = np.random.default_rng(seed).permutation(np.unique(examples.synsets))
            kept = synsets[: len(synsets) * _MOST_PAIRS // len(examples.links) + 1]
            examples = examples.where(np.isin(examples.synsets, kept))
        linear, trees = fit_linear(examples, start, listwise=1), None
        scores = linear(examples.columns)
        if _FEWEST_FOR_TREES <= examples.links.sum() <= len(scores) - _FEWEST_FOR_TREES:
            from sklearn.ensemble import ExtraTreesClassifier

            trees = ExtraTreesClassifier(
                200, min_samples_leaf=3, max_features=0.3, bootstrap=True, oob_score=True,
                random_state=seed, n_jobs=-1,
            )  # fmt: skip
            trees.fit(_table(examples.columns, scores), examples.links)
            trees.n_jobs = 1  # threads would add the trees' votes in any order
            # Out of bag, because the trees know their own examples by heart.
            scores = (scores + _log_odds(trees.oob_decision_function_[:, 1])) / 2
        scored = Examples({"score": scores}, examples.links, examples.synsets)
        return cls(linear, trees, fit_linear(scored, cls.calibration, pull=5))

    def __call__(self, columns: Columns) -> Floats:
        """Calibrated probabilities."""
        scores = self.linear(columns)
        if self.trees is not None and len(scores):
            scores = (
                scores + _log_odds(self.trees.predict_proba(_table(columns, scores))[:, 1])
            ) / 2
        return probability(self.calibration({"score": scores}))


def best_threshold(chances: Floats) -> float:
    """Where the expected F1 peaks, if the probabilities are right. It needs no label."""
    ordered = np.sort(chances)[::-1]
    expected = np.cumsum(ordered) / (np.arange(1, len(ordered) + 1) + ordered.sum())
    return max(float(expected.max()), 0.05)  # F1 peaks where the threshold is half of it


def _table(columns: Columns, scores: Floats) -> Floats:
    return np.column_stack(
        [*(columns[name] for name in sorted(columns)), scores.astype(np.float32)]
    )


def _log_odds(shares: Floats) -> Floats:
    shares = shares.clip(0.002, 0.998)
    return np.asarray(np.log(shares / (1 - shares)))
