from functools import cache

import numpy as np
import pytest

from annotation.demo.building import SAMPLE
from lexmap.formats.files import load, only
from lexmap.formats.lexicons import read_lexicon
from lexmap.mapping import cosines
from lexmap.mapping.methods import map_senses
from lexmap.mapping.problem import Problem
from lexmap.mapping.settings import Settings
from lexmap.mapping.suggestions import Suggestions
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.text.stopwords import stopwords
from lexmap.text.terms import lexicon_terms
from tests.support import paper


@cache
def sample():
    lexicons = [read_lexicon(load(SAMPLE / f"{n}.tsv")).concepts for n in ("wordnet", "dictionary")]
    documents = [only(load(SAMPLE / f"corpus.{code}")).lines()[:160] for code in ("en", "id")]
    matrix = TermDocumentMatrix.count(
        dict(zip(("en", "id"), documents, strict=True)),
        {"en": lexicon_terms(lexicons[0]), "id": lexicon_terms(lexicons[1])},
    )
    everything = Suggestions.from_lists([range(len(lexicons[1]))] * len(lexicons[0]))
    return lexicons, documents, Problem(("en", "id"), *lexicons, everything, lambda: matrix)


@pytest.mark.parametrize("weighting", ["none", "tf-idf", "log-entropy"])
@pytest.mark.parametrize(
    ("method", "rank", "k", "keep_stopwords", "unit_terms"),
    [
        ("lsa", "10%", 16, True, False),
        ("lsa", "auto", 80, False, True),
        ("lsa", "160", 160, False, False),
        ("frequency", "auto", None, True, False),
        ("frequency", "auto", None, False, True),
    ],
)
def test_scores_equal_the_pseudocode(weighting, method, rank, k, keep_stopwords, unit_terms):
    lexicons, documents, problem = sample()
    removed = [set() if keep_stopwords else stopwords(code) for code in ("en", "id")]
    expected = paper.similarities(lexicons, documents, removed, weighting, k, unit_terms)
    settings = Settings(rank, weighting, stopwords=keep_stopwords, unit_terms=unit_terms)
    scores, _ = map_senses(method, problem, settings)
    assert expected.max() > 0.5
    np.testing.assert_allclose(scores.draws[0], expected.ravel(), atol=1e-4)


@pytest.mark.parametrize("method", ["lsa", "frequency"])
def test_scores_do_not_depend_on_the_block_size(method, monkeypatch):
    whole, _ = map_senses(method, sample()[2], Settings())
    monkeypatch.setattr(cosines, "_CELLS", 5000)
    in_blocks, _ = map_senses(method, sample()[2], Settings())
    np.testing.assert_allclose(in_blocks.draws, whole.draws, atol=2e-7)


def test_random_gives_ten_different_draws_that_follow_the_rule_and_the_seed():
    problem = sample()[2]
    scores, selected = map_senses("random", problem, Settings(select="top:3", seed=4))
    assert selected.sum(axis=1).tolist() == [3 * len(problem.synsets)] * 10
    assert len({draw.tobytes() for draw in selected}) == 10
    assert (map_senses("random", problem, Settings(seed=4))[0].draws == scores.draws).all()
    assert (map_senses("random", problem, Settings(seed=5))[0].draws != scores.draws).any()
