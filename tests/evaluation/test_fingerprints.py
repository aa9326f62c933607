import math

import numpy as np
import pytest

from benchmarks.bitexts import read_lines
from benchmarks.fingerprints import compared
from lexmap.errors import InputError
from lexmap.evaluation.fingerprints import Fingerprints, band_distance, relevance
from lexmap.spaces.hal import hal_matrix, interleaved
from tests.support.topics import documents


def test_hal_weighs_neighbours_by_nearness_and_stops_at_a_texts_end():
    found = hal_matrix(np.array([0, 1, 2, 0, 1]), np.array([0, 0, 0, 0, 1]), 3, window=2)
    # a b c a | b: a-b 2 + 1, b-c 2, a-c 1 + 2
    assert found.toarray().tolist() == [[0, 3, 3], [3, 0, 2], [3, 2, 0]]


def test_a_translation_is_woven_in_by_relative_place():
    sides = [(np.array([1, 2]), np.zeros(2, int)), (np.array([5, 6, 7, 8]), np.zeros(4, int))]
    assert interleaved(sides)[0].tolist() == [5, 1, 6, 7, 2, 8]


def test_the_distance_between_bands_by_hand():
    assert band_distance(np.array([3.0, 1, 2]), np.array([30.0, -5, 0])) == 0
    # (2/3, 1/3) against (1/3, 2/3)
    expected = 1 + 2 / 3 * math.log2(2 / 3) + 1 / 3 * math.log2(1 / 3)
    assert band_distance(np.array([2.0, 1]), np.array([1.0, 2])) == pytest.approx(expected)


def test_a_query_of_unknown_words_has_no_band_and_no_distance():
    bands = relevance(np.eye(4), np.zeros((1, 4)))
    assert np.isnan(band_distance(bands, bands)).all()


def test_feedback_finds_a_part_that_shares_nothing_with_the_query():
    parts = np.array([[1.0, 1, 0]] * 3 + [[0, 1, 0], [0, 0, 1]])
    [band] = relevance(parts, np.array([[1.0, 0, 0]]))
    query = np.array([1 + 0.5 / math.sqrt(2), 0.5 / math.sqrt(2)])
    assert band[3:] == pytest.approx([query[1] / math.hypot(*query), 0])


def test_a_word_for_word_translation_has_the_same_bands_and_a_shuffled_text_does_not():
    texts = [one.text for one in documents()]
    coded = [" ".join(f"x{word}x" for word in text.split()) for text in texts]
    for found in compared(Fingerprints((texts, coded), ("en", "en"), 10)).values():
        assert found.true.high < 0.01 < found.shuffled.low
    with pytest.raises(InputError, match="gives only 1"):
        Fingerprints((texts, coded), ("en", "en"))


def test_real_translations_are_closer_than_shuffled_ones(shared):
    sides = read_lines("languages/eng.txt"), read_lines("languages/deu.txt")
    assert all(
        one.true.high < one.shuffled.low
        for one in compared(Fingerprints(sides, ("en", "de"))).values()
    )
