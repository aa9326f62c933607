import pytest

from lexmap.formats.files import File
from lexmap.formats.lexicons import read_lexicon

PRINCETON = "  9 WordNet 3.1 Copyright 2011 by Princeton University.\n"
OPEN = "  4 Open English Wordnet 2024 Copyright 2024 by its team.\n"


@pytest.mark.parametrize(
    ("notices", "version"),
    [
        (OPEN + PRINCETON, "Open English 2024"),
        (PRINCETON + OPEN, "Open English 2024"),
        ("  1 English WordNet 2020 Copyright 2020\n" + PRINCETON, "Open English 2020"),
        (OPEN.replace("t 2024 C", "t 2025+ C") + PRINCETON, "Open English 2025+"),
        (PRINCETON, "3.1"),
        (PRINCETON.replace("WordNet", "Princeton WordNet"), "3.1"),
    ],
)
def test_database_files_have_their_own_version_and_not_that_of_their_ancestor(notices, version):
    text = f"{notices}00000100 05 n 01 dog 0 000 | it barks\n"
    assert read_lexicon([File("data.noun", text.encode())]).version == version


@pytest.mark.parametrize(
    ("word", "escaped", "key"),
    [
        ("half-baked", "half--baked__3.00.00..", "half-baked%3:00:00::"),
        ("half-baked", "half-baked__3.00.00..", "half-baked%3:00:00::"),
        ("Cat's eye", "cat-apos-s_eye__1.06.00..", "cat's_eye%1:06:00::"),
        ("Cat's eye", "cat-ap-s_eye__1.06.00..", "cat's_eye%1:06:00::"),
        ("km/h", "km-sol-h__1.28.00..", "km/h%1:28:00::"),
        ("km/h", "km-sl-h__1.28.00..", "km/h%1:28:00::"),
        ("a-plus-b", "a--plus--b__1.10.00..", "a-plus-b%1:10:00::"),
        ("an-ex-wife", "an--ex--wife__1.18.00..", "an-ex-wife%1:18:00::"),
        ("used", "used__5.00.00.given-sp-to.00", "used%5:00:00:given_to:00"),
    ],
)
def test_sense_keys_are_unescaped_in_either_scheme(word, escaped, key):
    text = (
        '<LexicalResource><Lexicon id="oewn" language="en" version="2025"><LexicalEntry>'
        f'<Lemma writtenForm="{word}"/><Sense id="oewn-{escaped}" synset="s"/></LexicalEntry>'
        '<Synset id="s"/></Lexicon></LexicalResource>'
    )
    assert read_lexicon([File("a.xml", text.encode())]).concepts[0].aliases == [key]
