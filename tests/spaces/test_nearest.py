import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexmap.mapping.search import Candidates
from lexmap.spaces.nearest import nearest
from lexmap.spaces.sparse_rows import rows_best


@given(st.integers(0, 10**6), st.integers(1, 300), st.integers(1, 12))
def test_the_best_are_those_of_a_stable_sort_even_with_many_ties(seed, candidates, count):
    scores = np.random.default_rng(seed).integers(-3, 6, (7, candidates)).astype(np.float32)
    order = np.argsort(-scores, kind="stable")[:, :count]
    expected = np.where(np.take_along_axis(scores, order, 1) > 0, order, -1)
    found = nearest(
        lambda rows, out: np.copyto(out, scores[rows].T), scores.shape, count, at_once=3
    )
    for one in (found, rows_best(sparse.csr_array(scores.clip(min=0)), count)):
        assert one.candidates[:, :candidates].tolist() == expected.tolist()
        assert (one.candidates[:, candidates:] == -1).all()


@pytest.mark.parametrize("queries", [3, 70])
@pytest.mark.parametrize("is_dense", [True, False])
def test_a_search_gives_the_cosines_of_the_built_vectors(queries, is_dense):
    random = np.random.default_rng(0)
    vectors, left, right = (
        sparse.random_array(shape, density=0.15, format="csr", rng=random, dtype=np.float32)
        for shape in [(40, 25), (queries, 40), (200, 40)]
    )
    units = [(side @ vectors).toarray() for side in (left, right)]
    units = [one / np.maximum(np.linalg.norm(one, axis=1, keepdims=True), 1e-30) for one in units]
    cosines = units[0] @ units[1].T
    found = Candidates.of(vectors.toarray() if is_dense else vectors, right).nearest(left, 5)
    np.testing.assert_allclose(found.scores, -np.sort(-cosines)[:, :5], atol=2e-5)
    np.testing.assert_allclose(
        np.take_along_axis(cosines, found.candidates, 1), found.scores, atol=2e-5
    )
