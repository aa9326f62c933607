"""The paper's Table 5.12: mean kappa by number of judges, alone and with one system."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from lexmap.arrays import Bools, Floats, ratio
from lexmap.errors import translatable
from lexmap.evaluation.kappa import tick_kappa, tick_sums
from lexmap.evaluation.panel import Panel

MIN_JUDGES = (2, 3, 4, 5)
JUDGES_ONLY, SELECTS_NOTHING = translatable("judges only"), translatable("selects nothing")


@dataclass(frozen=True)
class Cell:
    min_judges: int
    synsets: int  # in the mean
    undefined: int  # left out of the mean, but kept in the pooled figures
    kappa: float
    pooled_kappa: float
    raw_agreement: float


@dataclass(frozen=True)
class Column:
    cells: list[Cell]
    kappas: Floats  # a synset; NaN where the judges alone give none


def average(cells: list[Cell]) -> float:
    """The plain mean of the rows that have a kappa."""
    return fmean([cell.kappa for cell in cells if cell.synsets] or [np.nan])


class Agreement:
    """Items are a synset's suggestions, and the categories are ticked and not ticked."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._votes = panel.per_synset(panel.votes)
        self._squares = panel.per_synset(panel.votes**2)
        self.defined = (panel.judges >= 2) & ~np.isnan(tick_kappa(self.sums()[0]))

    def sums(self, selected: Bools | None = None) -> Floats:
        """`tick_sums` by draw and synset. A system's selection (a row a draw) is one more rater."""
        panel, sizes = self.panel, self.panel.suggestions.sizes
        if selected is None:
            return tick_sums(sizes, panel.judges, self._votes, self._squares)[None]
        draws = []
        for draw in selected:
            at = np.flatnonzero(draw)
            synsets = panel.suggestions.synsets[at]
            votes = self._votes + np.bincount(synsets, minlength=len(sizes))
            # One more tick takes an item's squared votes from y² to y² + 2y + 1.
            squares = self._squares + np.bincount(synsets, 2 * panel.votes[at] + 1, len(sizes))
            draws.append(tick_sums(sizes, panel.judges + 1, votes, squares))
        return np.array(draws)

    def column(self, selected: Bools | None = None) -> Column:
        """Rows that no synset reaches are left out. Several draws give their mean."""
        sums = self.sums(selected)
        kappas = np.where(self.defined, tick_kappa(sums).mean(axis=0), np.nan)
        cells = []
        for least in MIN_JUDGES:
            judged = self.panel.judges >= least
            if judged.any():
                counted = kappas[judged & self.defined]
                pooled = judged.astype(np.float64) @ sums
                cells.append(
                    Cell(
                        min_judges=least,
                        synsets=len(counted),
                        undefined=int(judged.sum()) - len(counted),
                        kappa=float(counted.mean()) if len(counted) else np.nan,
                        pooled_kappa=float(tick_kappa(pooled).mean()),
                        raw_agreement=float(1 - ratio(pooled[:, 1], pooled[:, 0]).mean()),
                    )
                )
        return Column(cells, kappas)
