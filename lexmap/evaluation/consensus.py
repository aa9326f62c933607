"""Which suggestions the judges' ticks make links."""

import numpy as np

from lexmap.arrays import Bools, Floats, ratio
from lexmap.evaluation.panel import Panel


def support(panel: Panel, rule: str) -> Floats:
    """For each suggestion: the model's probability under dawid-skene, else its share of votes.

    The model is fitted on synsets with two judges or more. It cannot weigh a lone judge against
    anybody, so their word stands; and what nobody ticked is never a link.
    """
    shares = ratio(panel.votes, panel.judges[panel.suggestions.synsets], 0)
    if rule == "dawid-skene" and (panel.judges > 1).any():
        from lexmap.evaluation.dawid_skene import dawid_skene  # scipy
        from lexmap.evaluation.ratings import Ratings

        ratings, ticked = Ratings.of_panel(panel)
        shares[ticked] = dawid_skene(ratings).posteriors[: len(ticked), 1]
    return shares


def accepted(shares: Floats, rule: str) -> Bools:
    return np.asarray(shares == 1 if rule == "unanimity" else shares > 0.5)
