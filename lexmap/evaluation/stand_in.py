"""Could a system stand in for a judge? The alt-test of Calderon, Reichart and Dror (2025).

Each judge is left out in turn. On each of their synsets, whichever of that judge and the system is
closer to the remaining judges (by mean MASI) wins, and a tie is a win for both. The system beats
the judge if a one-sided t-test shows the judge's lead in wins to be below a margin, after the
Benjamini-Yekutieli correction. It passes if it beats at least half of the judges.
"""

import numpy as np
from scipy import sparse, special

from lexmap.arrays import Bools, Floats, ratio
from lexmap.evaluation.findings import Verdict
from lexmap.evaluation.intervals import corrected
from lexmap.evaluation.panel import Panel
from lexmap.evaluation.sets import masi

MARGIN = 0.1  # the strictest that the test's authors suggest
FEWEST_SYNSETS = 30  # for a judge to be tested


class StandInTest:
    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        shape = len(panel.answer_synsets), len(panel.suggestions.senses)
        places = panel.tick_answers, panel.tick_suggestions
        self._ticks = sparse.csr_array((np.ones(len(panel.tick_answers)), places), shape)
        self._sizes = np.diff(self._ticks.indptr)
        one, other = panel.answers_of(panel.answer_synsets)
        self._one, self._other = one[one != other], other[one != other]
        common = self._ticks[self._one].multiply(self._ticks[self._other]).sum(axis=1)
        self._judge = self._closeness(
            masi(common, self._sizes[self._one], self._sizes[self._other])
        )

    def _closeness(self, of_pairs: Floats) -> Floats:
        """For each answer, summed over the synset's other answers."""
        return np.bincount(self._one, of_pairs, len(self._sizes)).astype(np.float64)

    def verdict(self, selected: Bools) -> Verdict:
        panel = self.panel
        chosen = panel.per_synset(selected)[panel.answer_synsets]
        to_each = masi(self._ticks @ selected.astype(np.float64), chosen, self._sizes)
        lead = np.sign(np.round(self._judge - self._closeness(to_each[self._other]), 9))
        shared = panel.judges[panel.answer_synsets] > 1
        judges, lead = panel.answer_judges[shared], lead[shared]
        n = np.bincount(judges)
        enough = n >= FEWEST_SYNSETS
        if not enough.any():
            return Verdict(0, 0, np.nan)
        mean, square, wins = (
            np.bincount(judges, values)[enough] / n[enough] for values in (lead, lead**2, lead <= 0)
        )
        error = np.sqrt(np.maximum(square - mean**2, 0) / (n[enough] - 1))
        t = np.where(
            error > 0, ratio(mean - MARGIN, error), np.where(mean < MARGIN, -np.inf, np.inf)
        )
        p_values = corrected(special.stdtr(n[enough] - 1, t), "fdr_by")
        return Verdict(len(p_values), sum(p < 0.05 for p in p_values), float(wins.mean()))
