import math
import threading

import numpy as np
import pytest
from scipy import sparse

from lexmap.errors import InputError
from lexmap.spaces import lsa, sizes
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.weighting import log_entropy, tf_idf

COUNTS = sparse.csr_array(np.array([[2.0, 1, 0, 0], [3, 0, 0, 0], [1, 1, 1, 1]]))


def test_tf_idf_by_hand():
    assert tf_idf(COUNTS).toarray().tolist() == [[2, 1, 0, 0], [0] * 4, [0] * 4]


def test_log_entropy_by_hand():
    weight = 1 + (2 / 3 * math.log2(2 / 3) + 1 / 3 * math.log2(1 / 3)) / 2
    expected = [[math.log(3) * weight, math.log(2) * weight, 0, 0], [math.log(4), 0, 0, 0], [0] * 4]
    np.testing.assert_allclose(log_entropy(COUNTS).toarray(), expected)


def test_each_language_has_its_own_rows_for_the_same_spelling():
    matrix = TermDocumentMatrix.count(
        {"en": ["air air", "the sea"], "id": ["udara", "air laut"]},
        {"en": ["air", "the", "unseen"], "id": ["air"]},
    )
    stored = TermDocumentMatrix.from_arrays(matrix.to_arrays()).without_stopwords()
    assert stored.terms == {"en": ["air"], "id": ["air"]}
    assert stored.counts.toarray().tolist() == [[2, 0], [0, 1]]


@pytest.mark.parametrize("shape", [(400, 700), (700, 400)])
def test_the_iterated_solver_finds_what_the_exact_one_does(shape, monkeypatch):
    random = np.random.default_rng(0)
    topics = sparse.random_array((shape[0], 30), density=0.2, rng=random) @ sparse.random_array(
        (30, shape[1]), density=0.2, rng=random
    )
    matrix = sparse.csr_array(topics + 0.1 * sparse.random_array(shape, density=0.02, rng=random))
    exact = lsa.term_vectors(matrix, 30)
    monkeypatch.setattr(sizes, "EXACT_UP_TO", 0)
    monkeypatch.setattr(lsa, "_CORE", 0)
    monkeypatch.setattr(lsa, "_SETTLED", 1e-5)
    iterated = lsa.term_vectors(matrix, 30)
    np.testing.assert_allclose(iterated, exact, atol=2e-3)
    assert (lsa.term_vectors(matrix, 30) == iterated).all()


@pytest.mark.parametrize("exact_up_to", [0, 4000])
@pytest.mark.parametrize("true_rank", [0, 2])
def test_components_past_the_matrix_own_rank_are_dropped(true_rank, exact_up_to, monkeypatch):
    monkeypatch.setattr(sizes, "EXACT_UP_TO", exact_up_to)
    random = np.random.default_rng(1)
    dense = random.integers(0, 3, (90, true_rank)) @ random.integers(0, 3, (true_rank, 60))
    vectors = lsa.term_vectors(sparse.csr_array(dense.astype(float)), 10)
    assert vectors.shape == (90, true_rank)
    np.testing.assert_allclose(vectors @ vectors.T, dense @ dense.T, rtol=1e-4, atol=1e-2)


def test_a_rank_that_cannot_fit_is_refused():
    with pytest.raises(InputError, match="GiB of memory"):
        lsa.term_vectors(sparse.csr_array((2_000_000, 3_000_000)), 1_000_000)


def zipf_matrix(terms, documents):
    random = np.random.default_rng(0)
    rows = (random.zipf(1.2, 25 * documents) - 1) % terms
    cells = rows, random.integers(documents, size=len(rows))
    return log_entropy(sparse.csr_array((np.ones(len(rows)), cells), (terms, documents)))


@pytest.mark.parametrize("shape", [(2500, 2100), (2100, 2500)])
def test_each_solver_captures_the_variance_that_double_precision_does(shape, monkeypatch):
    matrix = zipf_matrix(*shape)
    best = np.linalg.eigvalsh((matrix.T @ matrix).toarray())[-60:].sum()
    assert np.square(lsa.term_vectors(matrix, 60), dtype=float).sum() == pytest.approx(best, 1e-5)
    monkeypatch.setattr(sizes, "EXACT_UP_TO", 0)
    monkeypatch.setattr(lsa, "_CORE", 400)
    assert np.square(lsa.term_vectors(matrix, 60), dtype=float).sum() == pytest.approx(best, 5e-3)


def test_other_threads_run_during_a_decomposition():
    gram = np.random.default_rng(0).random((1500, 1500), np.float32)
    solver, turns = threading.Thread(target=lsa._strongest, args=(gram, 5, 0)), 0
    solver.start()
    while solver.is_alive():
        solver.join(0.001)
        turns += 1
    assert turns > 20
