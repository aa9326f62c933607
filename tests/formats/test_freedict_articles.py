"""The layouts of FreeDict's dictd articles. The articles are model-written."""

import pytest

from lexmap.formats.files import File
from lexmap.formats.reading import Reading
from lexmap.formats.translations import read_translations

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def pairs_in(*articles, spellings=1, reading=None):
    index, start = "", 0
    for article in articles:
        size = len(article.encode())
        place = "\t".join(DIGITS[number // 64] + DIGITS[number % 64] for number in (start, size))
        index += f"word\t{place}\n" * spellings
        start += size
    files = [File("a.index", index.encode()), File("a.dict", "".join(articles).encode())]
    return [" = ".join(pair) for pair in read_translations(files, "en", "pl", reading)]


def test_a_blank_line_may_stand_before_the_translations():
    assert pairs_in("moon /mun/ <n>\n\nmwezi\n") == ["moon = mwezi"]


def test_every_sense_of_every_part_is_read_without_its_number():
    article = (
        "nest /nest/\n"
        "I.  <N> 1.  [ptaka]  gniazdo, gniazdko\n"
        " 2.  [przen]  a. kryjówka\n"
        " b.\n"
        '      "a nest of thieves"  - melina\n'
        "II.  <V>  gnieździć się (in - w (czymś))\n"
        "III.\n   See also: {set}\n  komplet\n"
    )
    words = ["gniazdo", "gniazdko", "kryjówka", "gnieździć się", "komplet"]
    assert pairs_in(article) == [f"nest = {word}" for word in words]


def test_a_phrase_in_an_article_keeps_its_own_translations():
    article = (
        "cool /ku:l/\n"
        "I.  <Adj> 1.  chłodny\n"
        " 2.  keep cool (keep V: :cool)\n - zachować spokój\n"
        " 3. the cool  chłód\n"
        "II.  <V Phras>cool down  1.  stygnąć\n 2.  ochłonąć\n"
        "III.  <N Comp>cool box /ku:l boks/  [BR]   lodówka\n"
        "IV.  <V>  chłodzić\n"
    )
    assert pairs_in(article) == [
        *("cool = chłodny", "keep cool = zachować spokój", "the cool = chłód"),
        *("cool down = stygnąć", "cool down = ochłonąć", "cool box = lodówka", "cool = chłodzić"),
    ]


def test_signs_that_join_a_phrase_become_spaces():
    article = 'cold_water /x/ <N>\n1. ठंडा~पानी{पीने~का}\n      "Drink cold water."\n2. ?\n'
    assert pairs_in(article) == ["cold water = ठंडा पानी"]


@pytest.mark.parametrize(
    ("spellings", "words"), [(2, ["grey", "gray"]), (1, ["grey, gray"])], ids=["two", "a phrase"]
)
def test_the_index_says_whether_a_comma_separates_spellings(spellings, words):
    found = pairs_in("grey, gray /grei/ <Adj>\n  szary\n", spellings=spellings)
    assert found == [f"{word} = szary" for word in words]


def test_a_definition_is_not_taken_for_a_missing_translation():
    reading = Reading()
    found = pairs_in("ish //ish// <suffix>\n \nsomewhat\n", "cat\nkot\n", reading=reading)
    assert found == ["cat = kot"]
    assert reading.notes["Translations that are empty or too long"].examples == ["ish"]
