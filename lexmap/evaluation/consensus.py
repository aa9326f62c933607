"""Which suggestions the judges' ticks make links."""

import numpy as np

from lexmap.arrays import Bools, Floats, Ints, ratio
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


def settled(votes: Ints, judges: Ints, to_come: Ints, needs_everyone: Bools) -> Bools:
    """Return which of the links so far will still be links, whatever the judges to come answer.

    A majority is safe once it is one of all the judges, present and to come: 2 votes of 3, or 3 of
    5. Under any other rule one more answer may overturn a link, so it waits for every judge.
    """
    return np.asarray((to_come == 0) | (~needs_everyone & (2 * votes > judges + to_come)))
