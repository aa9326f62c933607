import numpy as np
import pytest

from lexmap.explorer import Explorer
from lexmap.formats.corpus import Passage
from lexmap.lexicon import Concept
from lexmap.material import Material
from lexmap.spaces import translation_table as tables
from lexmap.text import running_text


def planted(sentences_a_passage=1):
    """Word s7 translates as t7. The order is shuffled, and there is noise."""
    random = np.random.default_rng(0)
    sentences = [random.choice(40, 5) for _ in range(600)]
    sides = (
        [" ".join(f"s{word}" for word in one) for one in sentences],
        [
            " ".join(f"t{word}" for word in random.permutation([*one, random.integers(40)]))
            for one in sentences
        ],
    )
    corpus = [
        Passage(str(at), *(" ".join(side[at : at + sentences_a_passage]) for side in sides))
        for at in range(0, 600, sentences_a_passage)
    ]
    return Material.of(("eu", "bg"), [corpus])


@pytest.mark.parametrize("sentences", [1, 200])
def test_a_planted_lexicon_is_recovered_from_sentences_and_from_whole_documents(sentences):
    explorer = Explorer(planted(sentences))
    for sides, (own, other) in [((0, 1), "st"), ((1, 0), "ts")]:
        found = explorer.terms([f"{own.upper()}{word}" for word in range(40)], count=1, sides=sides)
        assert [one.term for [one] in found] == [f"{other}{word}" for word in range(40)]


def test_the_table_does_not_depend_on_the_block_size(monkeypatch):
    whole = planted().table().forward.toarray()
    monkeypatch.setattr(tables, "_BLOCK", 500)
    np.testing.assert_allclose(planted().table().forward.toarray(), whole, atol=2e-4)


def first(word, pairs, *lexicons, whole=True):
    corpus = [Passage(str(at), *pair) for at, pair in enumerate(pairs)]
    found = Explorer(Material.of(("en", "id"), [corpus], *lexicons)).terms([word, "unseen", ""])
    assert found[1:] == [[], []]
    assert not whole or sum(one.score for one in found[0]) == pytest.approx(1)
    return found[0][0].term


def test_the_dictionary_gives_the_form_and_the_word_class():
    pairs = [("writing", "ditulisnya")] * 2 + [("writes", "tulisan")] * 3
    wordnet = [Concept("1", ["write"], "make letters", pos="v")]
    dictionary = [
        Concept("1", ["menulis"], "membuat huruf", pos="v"),
        Concept("2", ["tulisan"], "karangan", pos="n"),
    ]
    assert first("writes", pairs) == "tulisan"
    assert first("writes", pairs, wordnet, dictionary) == "menulis"


def test_a_common_function_word_is_learnt_from_a_sample(monkeypatch):
    monkeypatch.setattr(running_text, "_SAMPLE", 20)
    pairs = [(f"a{at % 7} and b{at % 11}", f"c{at % 7} dan d{at % 11}") for at in range(200)]
    assert (first("and", pairs), first("b3", pairs)) == ("dan", "d3")


def test_a_phrase_goes_by_the_lines_that_it_shares():
    pairs = [
        ("ice cream", "es krim"),
        ("cold ice cream", "es krim dingin"),
        ("cold ice", "es dingin"),
    ]
    lexicons = (
        [Concept(word, [word], "x") for word in words]
        for words in (["ice cream", "ice", "cold"], ["es krim", "es", "dingin"])
    )
    assert first("Ice cream", pairs, *lexicons, whole=False) == "es krim"
