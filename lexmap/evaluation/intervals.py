"""Bootstrap intervals and paired tests.

Every measure here is a function of sums over units (synsets, or a table's items). So a resample
is a vector of weights, and a thousand of them are one matrix product.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexmap.arrays import Floats
from lexmap.errors import translatable
from lexmap.progress import Progress, silent

RESAMPLES = 1000
SHUFFLES = 9999
_CELLS = 2**22  # of the weights held at once


class Estimate(NamedTuple):
    """A value and its 95% interval. NaN stands for undefined, or not computed."""

    value: float
    low: float = np.nan
    high: float = np.nan


@dataclass(frozen=True)
class Statistic:
    sums: Any  # a dense or sparse matrix, a row a unit
    measure: Callable[[Floats], Floats]  # rows of column totals -> rows of values

    def __call__(self, weights: Floats) -> Floats:
        return self.measure(np.asarray(weights @ self.sums)).reshape(len(weights), -1)


def bootstrap(
    statistics: Sequence[Statistic],
    resamples: int = RESAMPLES,
    seed: int = 0,
    progress: Progress = silent,
) -> list[Floats]:
    """For each statistic, its values on the data (row 0) and on each of the same resamples."""
    units, random = statistics[0].sums.shape[0], np.random.default_rng(seed)
    blocks = [[statistic(np.ones((1, units)))] for statistic in statistics]
    widest = max(units, *(statistic.sums.shape[1] for statistic in statistics))
    for done, count in _blocks(resamples if units > 1 else 0, widest):
        progress(translatable("Resampling"), done / resamples)
        draws = (
            np.bincount(random.integers(units, size=units), minlength=units) for _ in range(count)
        )
        weights = np.array(list(draws), np.float64)
        for block, statistic in zip(blocks, statistics, strict=True):
            block.append(statistic(weights))
    return [np.vstack(block) for block in blocks]


def estimates(values: Floats) -> list[Estimate]:
    """Percentile intervals for the columns of one of `bootstrap`'s results."""
    if len(values) == 1:
        return [Estimate(value) for value in values[0].tolist()]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # all undefined
        low, high = np.nanpercentile(values[1:], [2.5, 97.5], axis=0)
    return [Estimate(*row) for row in np.stack([values[0], low, high], axis=1).tolist()]


def paired_p_values(
    sums: Sequence[Floats],
    measure: Callable[[Floats], Floats],
    pairs: Sequence[tuple[int, int]],
    shuffles: int = SHUFFLES,
    seed: int = 0,
) -> list[float]:
    """Two-sided approximate randomisation: two systems swap their results on random units."""
    stacked, random = np.stack(sums, axis=1), np.random.default_rng(seed)
    totals, flat = stacked.sum(axis=0), stacked.reshape(len(stacked), -1)
    one, other = np.array(pairs).T
    observed = np.abs(measure(totals[one]) - measure(totals[other]))
    as_large = np.zeros(len(pairs))
    for _, count in _blocks(shuffles, len(flat)):
        bits = random.integers(256, size=(count, len(flat) // 8 + 1), dtype=np.uint8)
        swapped = np.unpackbits(bits, axis=1, count=len(flat)).astype(np.float64) @ flat
        parts = swapped.reshape(count, *totals.shape)
        moved = parts[:, other] - parts[:, one]
        difference = measure(totals[one] + moved) - measure(totals[other] - moved)
        as_large += (~(np.abs(difference) < observed - 1e-12)).sum(axis=0)
    return list(np.where(np.isnan(observed), np.nan, (as_large + 1) / (shuffles + 1)).tolist())


def corrected(p_values: Sequence[float], method: str) -> list[float]:
    """For many tests at once, by one of statsmodels' methods. Undefined ones do not count."""
    from statsmodels.stats.multitest import multipletests

    values = np.array(p_values, np.float64)
    if (known := ~np.isnan(values)).any():
        values[known] = multipletests(values[known], method=method)[1]
    return list(values.tolist())


def proportion(successes: int, trials: int) -> Estimate:
    """With Wilson's interval."""
    from statsmodels.stats.proportion import proportion_confint

    low, high = proportion_confint(successes, trials, method="wilson")
    return Estimate(successes / trials, float(low), float(high))


def _blocks(total: int, width: int) -> Iterator[tuple[int, int]]:
    size = max(1, _CELLS // max(width, 1))
    return ((done, min(size, total - done)) for done in range(0, total, size))
