from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmap.lexicon import Concept
from lexmap.text import tokens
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


@given(
    st.lists(st.text(" \n\t\r\u00a0.'-’aAßﬁ\u0301１¨語"), max_size=8), st.sampled_from([3, 1000])
)
def test_tokenizing_much_text_equals_tokenizing_each(texts, batch):
    spellings = {}
    with patch.object(tokens, "_BATCH", batch):
        batches = list(
            tokens.numbered(texts, lambda one: spellings.setdefault(one, len(spellings)))
        )
    found = [
        [list(spellings)[number] for number in one.tokens[one.owners == text]]
        for one in batches
        for text in range(one.texts)
    ]
    assert found == [[*tokens.tokenize(text), "\n"] for text in texts]
    assert tokens.distinct_tokens(texts) == {one for text in found for one in text} - {"\n"}
