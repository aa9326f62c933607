import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lexmap.ranking.features import FEATURES
from lexmap.ranking.learning import Examples, Model, best_threshold, fit_linear
from lexmap.ranking.ranker import RankingTask, rank
from lexmap.ranking.weights import Linear, probability, starting_weights

STAGES = starting_weights()["lexicons+translations+corpus"]


def simulated(synsets, seed=0):
    """Links that depend on two features, in a way that the starting weights do not know."""
    random = np.random.default_rng(seed)
    size = 8 * synsets
    columns = {
        name: 0.2 * random.standard_normal(size, np.float32) for name in STAGES.final.weights
    }
    truth = probability(12 * columns["cognate"] - 8 * columns["examples"] - 2)
    return Examples(columns, random.random(size) < truth, np.arange(size) // 8), truth


def test_the_linear_fit_equals_scikit_learns():
    examples, _ = simulated(150)
    names = ["cognate", "examples", "place"]
    ours = fit_linear(examples, Linear(dict.fromkeys(names, 0.0), 0.0), pull=1e-6)
    table = np.column_stack([examples.columns[name] for name in names]).astype(float)
    theirs = LogisticRegression(C=1e9, tol=1e-8).fit(table, examples.links)
    assert [*ours.weights.values(), ours.bias] == pytest.approx(
        [*theirs.coef_[0], *theirs.intercept_], abs=0.02
    )


def test_probabilities_are_calibrated_on_new_synsets():
    model = Model.fit(simulated(400)[0], STAGES.final)
    fresh, _ = simulated(2000, seed=1)
    chances = model(fresh.columns)
    for low, high in [(0, 0.1), (0.1, 0.4), (0.4, 0.7), (0.7, 1)]:
        within = (chances >= low) & (chances < high)
        assert fresh.links[within].mean() == pytest.approx(chances[within].mean(), abs=0.05)


def test_the_threshold_needs_no_labels_and_is_near_the_best():
    examples, truth = simulated(3000)

    def f1(threshold):
        chosen = truth >= threshold
        return 2 * (chosen & examples.links).sum() / (chosen.sum() + examples.links.sum())

    assert f1(best_threshold(truth)) > max(map(f1, np.linspace(0.05, 0.95, 19))) - 0.005


def test_a_synsets_own_answers_never_reach_its_scores_or_its_selection():
    examples, _ = simulated(70)
    own = examples.synsets == 3
    flipped = Examples(examples.columns, examples.links ^ own, examples.synsets)
    one, other = (rank(RankingTask(e.columns, e.synsets, e, STAGES)) for e in (examples, flipped))
    assert (one.draws[0, own] == other.draws[0, own]).all()
    assert (one.selected[0, own] == other.selected[0, own]).all()
    assert (one.draws[0, ~own] != other.draws[0, ~own]).any()


@pytest.mark.parametrize("links", [[], [False] * 8, [True] * 8])
def test_a_first_few_judgements_move_the_starting_weights_only_a_little(links):
    examples, _ = simulated(20)
    few = examples.where(np.arange(160) < len(links))
    model = Model.fit(Examples(few.columns, np.array(links, bool), few.synsets), STAGES.final)
    assert np.corrcoef(model.linear(examples.columns), STAGES.final(examples.columns))[0, 1] > 0.9


def test_there_are_starting_weights_for_every_case_and_a_reason_for_every_feature():
    assert len(starting_weights()) == 8
    assert {name for one in starting_weights().values() for name in one.final.weights} == set(
        FEATURES
    )
