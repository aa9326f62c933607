import numpy as np
import pytest

from lexmap.bitext.faults import Fault
from lexmap.bitext.health import check_pairs
from tests.support.bitexts import parallel

LANGUAGES = "en", "id", "jv"
KNOWN = dict(zip(LANGUAGES, parallel(200, LANGUAGES, seed=1), strict=True))


@pytest.mark.parametrize("known", [LANGUAGES, LANGUAGES[:2], ()])
def test_each_fault_is_found_and_nothing_else(known):
    source, target, foreign = parallel(300, LANGUAGES)
    source[10], target[10] = target[10], source[10]
    target[20], target[30], target[31] = foreign[20], source[30], ""
    source[40], target[40] = source[5].upper(), target[5]
    target[50] = " ".join(target[60:64])
    found = check_pairs((source, target), ("en", "id"), {one: KNOWN[one] for one in known})
    assert {at: fault for at, fault in enumerate(found.tolist()) if fault} == {
        10: Fault.SWAPPED,
        20: Fault.WRONG_LANGUAGE,
        30: Fault.UNTRANSLATED,
        31: Fault.UNTRANSLATED,
        40: Fault.DUPLICATE,
        50: Fault.MISMATCHED,
    }


def test_a_corpus_that_is_swapped_throughout_is_found_by_other_text():
    source, target = parallel(50)
    assert set(check_pairs((target, source), ("en", "id"), KNOWN)) == {Fault.SWAPPED}


def test_names_and_numbers_are_no_fault():
    sides = ["Jakarta", "2027", "?"], ["Jakarta", "2027", "?"]
    assert not check_pairs(sides, ("en", "id"), KNOWN).any()


NOTICE = " ".join(parallel(4, seed=2)[0])[:250] + " "


def documents():
    return [
        [" ".join(side[first : first + 25]) for first in range(0, 750, 25)]
        for side in parallel(750, LANGUAGES)
    ]


def test_a_notice_in_another_language_is_no_fault_of_a_whole_document():
    source, target, foreign = documents()
    target[3] = NOTICE + target[3]
    source[4], target[4] = (NOTICE * 3 + side[4] + NOTICE * 3 for side in (source, target))
    target[5] = target[5][:300] + foreign[5][300:]  # nor does a right start excuse the rest
    found = check_pairs((source, target), ("en", "id"), KNOWN)
    assert {at: fault for at, fault in enumerate(found.tolist()) if fault} == {
        5: Fault.WRONG_LANGUAGE
    }


@pytest.mark.parametrize("count", [1, 60])
def test_a_notice_as_long_as_its_article_is_no_fault(count):
    source, target, foreign = (
        [" ".join(side[first : first + 6]) for first in range(0, 6 * count, 6)]
        for side in parallel(6 * count, LANGUAGES)
    )
    target[0] = NOTICE * 3 + target[0]
    faults = {}
    if count > 1:
        target[1] += " " + NOTICE * 3
        target[2], faults[2] = NOTICE * 3 + foreign[2], Fault.WRONG_LANGUAGE
        target[3], faults[3] = " ".join(parallel(18, seed=3)[1]), Fault.MISMATCHED
    found = check_pairs((source, target), ("en", "id"), KNOWN)
    assert {at: fault for at, fault in enumerate(found.tolist()) if fault} == faults


def test_another_article_of_the_same_length_is_badly_matched(shared):
    source, target = (
        [" ".join(lines[first : first + 16]) for first in range(0, 960, 16)]
        for name in ("eng", "ind")
        for lines in [(shared / f"languages/{name}.txt").read_text().splitlines()]
    )
    for at in range(0, 30, 3):
        target[at] = target.pop()[: len(target[at])]
    found = check_pairs((source[: len(target)], target), ("en", "id"), {})
    assert (found[:30:3] == Fault.MISMATCHED).sum() == np.count_nonzero(found) >= 8
