import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexmap.lexicon import Concept
from lexmap.ranking.profile import Profile
from lexmap.spaces.sparse_rows import PairDots, strongest
from lexmap.text.cognates import cognates
from lexmap.text.word_forms import base_form


@pytest.mark.parametrize(
    ("language", "token", "form"),
    [
        ("en", "flies", "fly"),
        ("en", "running", "run"),
        ("en", "news", "news"),
        ("id", "ditulisnya", "menulis"),
        ("id", "buku-bukunya", "buku"),
        ("eu", "etxeak", "etxeak"),
    ],
)
def test_base_forms(language, token, form):
    assert base_form(token, language, {"fly", "run", "new", "news", "menulis", "buku"}) == form


def test_cognates_are_found_by_ear_and_across_scripts():
    others = ["privasi", "rasional", "rumah", "философия"]
    found = cognates(["privacy", "rational", "house", "philosophy"], others).toarray() > 0
    assert found.tolist() == np.diag([True, True, False, True]).tolist()


@given(st.integers(0, 10**6))
def test_row_operations_equal_dense_ones(seed):
    random = np.random.default_rng(seed)
    one, other = (
        sparse.random_array((6, 9), density=0.4, format="csr", rng=random) for _ in range(2)
    )
    rows, columns = random.integers(6, size=(2, 10))
    expected = (one.toarray()[rows] * other.toarray()[columns]).sum(axis=1)
    np.testing.assert_allclose(PairDots(one, rows)(other, columns), expected)
    assert (np.sort(strongest(one, 2).toarray())[:, -2:] == np.sort(one.toarray())[:, -2:]).all()


def test_a_profile_finds_synonyms_and_the_order_of_meanings_and_survives_storage():
    concepts = [
        Concept("1", ["lari"], "bergerak cepat"),
        Concept("2", ["lari"], "kabur (dari penjara); pergi jauh"),
        Concept("3", ["kabur"], "→ lari", xref=True),
    ]
    profile = Profile.from_arrays(Profile.of(concepts, "id").to_arrays())
    assert [[profile.terms[at] for at in profile.synonyms[[row]].indices] for row in range(3)] == [
        [],
        ["kabur"],
        ["lari"],
    ]
    assert profile.words.data.tolist() == [1, 0.5, 1]
