import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmap.errors import InputError
from lexmap.mapping.selection import firsts, ranks, select
from lexmap.mapping.settings import Rule, Settings
from lexmap.mapping.suggestions import Suggester, Suggestions


def chosen(rule, *synsets):
    suggestions = Suggestions.from_lists([range(len(scores)) for scores in synsets])
    scores = np.array([score for scores in synsets for score in scores], float)
    return select(scores, suggestions, Rule.parse(rule)).astype(int).tolist()


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("top:1", [0, 1, 0, 0]),
        ("top:3", [0, 1, 1, 1]),
        ("top:9", [1, 1, 1, 1]),
        ("mean", [0, 1, 0, 1]),  # the mean is 0.45
        ("minmax:25", [0, 1, 0, 1]),  # 0.3 is at the bar, not above it
        ("minmax:10", [0, 1, 1, 1]),
        ("minmax:75", [0, 1, 0, 0]),
        ("threshold:0.5", [0, 1, 0, 1]),
        ("threshold:0.95", [0, 0, 0, 0]),
    ],
)
def test_rules(rule, expected):
    assert chosen(rule, [], [0.1, 0.9, 0.3, 0.5], []) == expected


def test_a_tie_goes_to_the_earlier_suggestion():
    assert chosen("top:1", [0.2, 0.7, 0.7], [0, 0]) == [0, 1, 0, 1, 0]


@pytest.mark.parametrize("rule", ["mean", "minmax:10"])
def test_equal_scores_are_not_above_themselves(rule):
    assert not any(chosen(rule, [0.7] * 3, [0.1] * 7))


@given(st.lists(st.lists(st.sampled_from([-np.inf, 0, 0.5, 1]), max_size=5), max_size=6))
def test_ranks_and_firsts_follow_a_stable_sort(synsets):
    suggestions = Suggestions.from_lists([range(len(scores)) for scores in synsets])
    scores = np.array([score for one in synsets for score in one], float)
    orders = [sorted(range(len(one)), key=lambda at, one=one: -one[at]) for one in synsets]
    expected = [order.index(at) for order in orders for at in range(len(order))]
    assert ranks(scores, suggestions).tolist() == expected
    assert firsts(scores, suggestions).tolist() == [rank == 0 for rank in expected]


@pytest.mark.parametrize(
    "bad",
    [
        *({"select": rule} for rule in ("top", "top:0", "top:1.5", "mean:2", "minmax:100", "best")),
        *({"rank": rank} for rank in ("0", "-3", "0%", "101%", "many")),
        {"weighting": "bm25"},
        {"size": 1},
        {"seed": -1},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        Settings(**bad)


def test_settings_have_one_spelling():
    assert Settings(rank="25 %", weighting="TFIDF", select="MinMax 50%") == Settings(
        rank="25%", weighting="tf-idf", select="minmax:50"
    )


@pytest.mark.parametrize(
    ("rank", "documents", "expected"), [("auto", 9000, 300), ("auto", 100, 50), ("25%", 1000, 250)]
)
def test_rank(rank, documents, expected):
    assert Settings(rank=rank).rank_for(documents) == expected


def test_suggestions_ignore_case_and_a_word_translates_to_itself_only_within_a_language():
    senses, translations = [("Tepi", 2), ("bank", 1), ("tepi", 3)], [("BANK", "TEPI")]
    assert Suggester(senses, translations).suggest(["Bank"]) == [2, 3]
    assert Suggester(senses, translations, same_language=True).suggest(["Bank"]) == [1, 2, 3]
