from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmap.lexicon import Concept
from lexmap.text.terms import Vocabulary, lexicon_terms
from lexmap.text.tokens import tokenize
from tests.support import paper


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("One’s .22-calibre, U.S. gun.", ["one's", "22-calibre", "u.s", "gun"]),
        ("anak-anak -- 'itu'", ["anak-anak", "itu"]),
        ("Cafe\u0301 КЪЩА हिन्दी", ["café", "къща", "हिन्दी"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_a_lexicon_gives_its_phrases_and_the_words_of_its_prose():
    concept = Concept("1", ["Hot Dog"], "a snack", ["eat it"])
    assert lexicon_terms([concept]) == ["a", "eat", "hot dog", "it", "snack"]


def counted(terms, texts):
    rows = Vocabulary(terms).count(texts).toarray()
    return [{term: n for term, n in zip(terms, row, strict=True) if n} for row in rows]


def test_a_phrase_takes_its_words_and_stops_at_a_line_break():
    found = counted(["dog", "hot", "hot dog"], ["a hot dog, a dog", "hot\ndog hot", "", "dog"])
    assert found == [{"hot dog": 1, "dog": 1}, {"hot": 2, "dog": 1}, {}, {"dog": 1}]


def phrases(longest):
    return st.lists(st.sampled_from("abcd"), min_size=1, max_size=longest).map(" ".join)


@given(st.lists(phrases(4), unique=True, max_size=12), st.lists(phrases(14), max_size=4))
def test_counting_equals_a_plain_longest_match(terms, texts):
    assert counted(terms, texts) == [Counter(paper.count_term(text, terms)) for text in texts]
