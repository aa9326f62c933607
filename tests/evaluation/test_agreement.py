import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import fleiss_kappa

from lexmap.evaluation.accuracy import Choices, accuracy
from lexmap.evaluation.agreement import Agreement, average
from lexmap.evaluation.panel import Panel


def by_statsmodels(raters):
    """`raters` holds a row of ticks for each rater."""
    votes = np.sum(raters, axis=0)
    return fleiss_kappa(np.stack([votes, len(raters) - votes], axis=1))


@given(st.integers(0, 10**6))
def test_kappa_equals_statsmodels_with_and_without_a_system(seed):
    random = np.random.default_rng(seed)
    ticks = [random.random((random.integers(1, 6), random.integers(1, 7))) < 0.3 for _ in range(12)]
    system = [random.random(one.shape[1]) < 0.3 for one in ticks]
    judges = [
        {at: set(np.flatnonzero(one[judge])) for at, one in enumerate(ticks) if judge < len(one)}
        for judge in range(5)
    ]
    agreement = Agreement(Panel.from_ticks([range(one.shape[1]) for one in ticks], judges))
    joined = [np.vstack(pair) for pair in zip(ticks, system, strict=True)]
    for column, raters in [
        (agreement.column(), ticks),
        (agreement.column(np.concatenate(system)[None]), joined),
    ]:
        for cell in column.cells:
            within = [at for at, one in enumerate(ticks) if len(one) >= cell.min_judges]
            defined = [at for at in within if 0 < ticks[at].mean() < 1]
            assert (cell.synsets, cell.undefined) == (len(defined), len(within) - len(defined))
            if defined:
                expected = np.mean([by_statsmodels(raters[at]) for at in defined])
                assert cell.kappa == pytest.approx(expected)
            if defined and cell.min_judges == 5:  # equal numbers of raters, as statsmodels needs
                pooled = by_statsmodels(np.hstack([raters[at] for at in within]))
                assert cell.pooled_kappa == pytest.approx(pooled)


def test_when_nobody_ticks_kappa_is_undefined_and_raw_agreement_is_full():
    agreement = Agreement(Panel.from_ticks([[1, 2]], [{0: []}, {0: []}]))
    [cell] = agreement.column().cells
    assert (cell.synsets, cell.undefined, cell.raw_agreement) == (0, 1, 1)
    assert math.isnan(cell.kappa) and math.isnan(cell.pooled_kappa)
    [with_system] = agreement.column(np.array([[True, False]])).cells
    assert with_system.synsets == 0  # it leaves every column


def test_a_missing_judgement_is_not_none():
    both = [{0: [1]}, {0: [1]}]
    assert Agreement(Panel.from_ticks([[1, 2]], [*both, {}])).column().cells[0].kappa == 1
    assert Agreement(Panel.from_ticks([[1, 2]], [*both, {0: []}])).column().cells[0].kappa == 0.25


def test_the_average_is_the_plain_mean_of_the_rows():
    judges = [{0: [1], 1: [1]}, {0: [1], 1: [1]}, {1: []}]
    column = Agreement(Panel.from_ticks([[1, 2], [1, 2]], judges)).column()
    assert [cell.kappa for cell in column.cells] == pytest.approx([0.625, 0.25])
    assert average(column.cells) == pytest.approx(0.4375)


def test_several_draws_give_their_mean():
    agreement = Agreement(Panel.from_ticks([[1, 2]], [{0: [1]}, {0: [1]}]))
    [cell] = agreement.column(np.array([[True, False], [False, True]])).cells
    assert cell.kappa == pytest.approx((1 - 1 / 3) / 2)


def test_accuracy_is_against_the_strict_majority_of_judged_synsets():
    judges = [{0: [1, 2], 1: [1]}, {0: [1], 1: [1]}]
    panel = Panel.from_ticks([[1, 2, 3], [1, 2], [1, 2]], judges)
    scores = np.array([[0.9, 0.8, 0.1, 0.2, 0.7, 0.9, 0.9]])
    found = accuracy(panel, panel.majority, Choices.of(scores, scores > 0.5, panel.suggestions))
    assert (found.precision, found.recall, found.first_choice) == pytest.approx((1 / 3, 0.5, 0.5))
    assert found.f1 == pytest.approx(0.4)
