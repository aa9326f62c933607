import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmap.errors import InputError
from lexmap.spaces.matrix import TermDocumentMatrix
from lexmap.spaces.outline import Collection, Outline, granularity_named, id_levels

VERSES = [f"{book}.{c}.{v}" for book in ("ruth", "1-john") for c in (1, 2) for v in (1, 2, 3)]


@pytest.mark.parametrize(
    ("ids", "coarser"),
    [
        (VERSES, ["ruth.1", "ruth"]),
        (["Gen 1:1", "Gen 1:2", "Gen 2:1", "Gen 2:2"], ["Gen 1"]),
        (["sport/a", "sport/b", "trade/a"], ["sport"]),
        (["bbc.381790", "bbc.381790", "bbc.381780", "rt.com.91337", "rt.com.91352"], []),
        (["1", "2", "3"], []),
        (["doc-1", "doc-2", "doc-3"], []),
    ],
)
def test_the_levels_that_ids_give(ids, coarser):
    assert [level[0] for level in id_levels(ids)][1:] == coarser


def test_granularities_group_the_same_first_verses():
    outline = Outline.of([VERSES])
    found = {
        name: outline.documents(Collection(7, "first", granularity=granularity_named(name)))
        for name in ("Verses", "chapter", "up:2")
    }
    assert {name: one[:8].tolist() for name, one in found.items()} == {
        "Verses": [0, 1, 2, 3, 4, 5, 6, -1],
        "chapter": [0, 0, 0, 1, 1, 1, 2, -1],
        "up:2": [0, 0, 0, 0, 0, 0, 1, -1],
    }


def test_corpora_share_no_document_and_one_without_levels_keeps_its_own():
    outline = Outline.of([["a", "b", "a"], ["a"], VERSES[:6]])
    assert outline.documents(Collection(granularity="up:1")).tolist() == [
        0,
        1,
        0,
        2,
        *[3] * 3,
        *[4] * 3,
    ]
    assert outline.documents(Collection(lines=4)).tolist() == [*[0] * 4, *[1] * 4, 2, 2]
    assert outline.count(Collection(granularity="line")) == 10
    with pytest.raises(InputError, match="no level up:2"):
        outline.count(Collection(granularity="up:2"))
    with pytest.raises(InputError, match="only 9 documents"):
        outline.count(Collection(10))


@given(st.integers(0, 99), st.integers(2, 49))
def test_a_smaller_collection_lies_in_a_larger_one(seed, size):
    outline = Outline.of([[str(line // 2) for line in range(100)]])
    small, large = (outline.documents(Collection(n, seed=seed)) >= 0 for n in (size, size + 1))
    assert (small.sum(), (small & large).sum(), large.sum()) == (2 * size, 2 * size, 2 * size + 2)


def test_summing_passages_equals_counting_documents():
    lines, terms = (
        ["red hot", "dog days", "a hot dog", "sun"],
        {"en": ["dog", "hot", "hot dog", "sun"]},
    )
    summed = TermDocumentMatrix.count({"en": lines}, terms).grouped(np.array([0, 0, 1, -1]))
    counted = TermDocumentMatrix.count({"en": ["red hot\ndog days", "a hot dog"]}, terms)
    assert summed.terms == counted.terms == {"en": ["dog", "hot", "hot dog"]}
    assert summed.counts.toarray().tolist() == counted.counts.toarray().tolist()
