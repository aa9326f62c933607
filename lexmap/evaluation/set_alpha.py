"""Krippendorff's alpha where an answer is a set, with the MASI distance."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints, ratio
from lexmap.evaluation.intervals import Statistic
from lexmap.evaluation.kappa import chance_corrected
from lexmap.evaluation.sets import masi


def set_alpha(answer_units: Ints, answers: Sequence[Iterable[Hashable]], units: int) -> Statistic:
    """`answers[i]` is one rater's set for unit `answer_units[i]`."""
    distinct: dict[frozenset[Hashable], int] = {}
    numbers = [distinct.setdefault(frozenset(answer), len(distinct)) for answer in answers]
    similarity = _similarities(list(distinct))
    raters = np.bincount(answer_units, minlength=units)
    entries = (
        (raters[answer_units] > 1).astype(np.float64),
        (answer_units, np.array(numbers, np.int64)),
    )
    counts = sparse.csr_array(entries, (units, len(distinct)))
    alike = (counts @ similarity).multiply(counts).sum(axis=1)
    within = ratio(counts.sum(axis=1) ** 2 - alike, raters - 1, 0)

    def measure(totals: Floats) -> Floats:
        pairable = totals[:, 1:]
        n = pairable.sum(axis=1)
        unlike = n**2 - np.einsum("ij,ij->i", pairable @ similarity, pairable)
        return chance_corrected(ratio(totals[:, 0], n), ratio(unlike, n * (n - 1)))

    return Statistic(
        sparse.hstack([sparse.csr_array(within[:, None]), counts], format="csr"), measure
    )


def _similarities(sets: Sequence[frozenset[Hashable]]) -> sparse.csr_array:
    """Sparse, because sets that share nothing have none."""
    members: dict[Hashable, int] = {}
    cells = [
        (row, members.setdefault(member, len(members)))
        for row, one in enumerate(sets)
        for member in one or [frozenset()]  # lets the empty set meet itself, and nothing else
    ]
    places = tuple(np.array(cells, np.int64).reshape(-1, 2).T)
    holds = sparse.csr_array((np.ones(len(cells)), places), (len(sets), len(members)))
    common, sizes = (holds @ holds.T).tocoo(), np.diff(holds.indptr)
    values = masi(common.data, sizes[common.row], sizes[common.col])
    return sparse.csr_array((values, (common.row, common.col)), common.shape)
