"""Scripts without spaces. The sentences and word lists are model-written."""

from collections import Counter

import pytest

from lexmap.formats.corpus import Passage
from lexmap.lexicon import Concept
from lexmap.mapping.settings import Settings
from lexmap.mapping.term_space import TermSpace
from lexmap.material import Material
from lexmap.ranking.profile import Profile
from lexmap.text.terms import Vocabulary, as_term, count_words, lexicon_terms
from lexmap.text.tokens import tokenize


def found(words, text):
    terms = sorted(map(as_term, words.split()))
    counts = Vocabulary(terms).count([text]).toarray()[0]
    return sorted(
        term for term, count in zip(terms, counts, strict=True) for _ in range(int(count))
    )


@pytest.mark.parametrize(
    "words, text, expected",
    [
        ("หมา แมว น้ำ แมวน้ำ กิน", "แมวน้ำกินปลาหมากินน้ำ", "แมวน้ำ กิน หมา กิน น้ำ"),
        ("มา หา มาหา หาร ราคา", "มาหาราคา", "มาหา ราคา"),
        ("กา มา เก", "เกาะมาก่อน", "มา"),  # no word starts or ends inside a syllable
        ("研究 研究生 生命 起源", "研究生命起源", "研究 生命 起源"),
        ("狗 T恤 iphone 3", "狗有3件T恤和iPhone", "狗 3 t恤 iphone"),
        ("犬 パン 食べる が", "犬がパンダとパンを食べる", "犬 が パン 食べる"),
        ("ໝາ ກິນ ເຂົ້າ", "ໝາກິນເຂົ້າແລ້ວ", "ໝາ ກິນ ເຂົ້າ"),
        ("ឆ្កែ កែ ស៊ី បាយ", "ឆ្កែស៊ីបាយ", "ឆ្កែ ស៊ី បាយ"),
        ("ခွေး ထမင်း စား ထမ", "ခွေးထမင်းစားတယ်", "ခွေး ထမင်း စား"),
    ],
    ids=[
        "thai",
        "fewest words",
        "syllables",
        "chinese",
        "mixed",
        "japanese",
        "lao",
        "khmer",
        "burmese",
    ],
)
def test_text_is_cut_by_the_lexicons_words(words, text, expected):
    assert found(words, text) == sorted(map(as_term, expected.split()))


def test_a_language_with_spaces_keeps_its_tokens_whole():
    words = " ".join(f"word{number}" for number in range(300))
    assert found(f"{words} 北京", "word1北京 北京 北京大学") == ["北京"]


def test_the_words_of_a_definition_are_terms():
    concepts = [
        Concept("dog", ["狗"], "会叫的动物"),
        Concept("animal", ["动物"], "生物（狗、猫）"),
    ]
    assert lexicon_terms(concepts) == sorted(["狗", "动物", *"会叫的生物猫"])
    profile = Profile.of(concepts, "zh")
    assert "动物" in [profile.terms[at] for at in profile.definition[[0]].indices]


def test_a_compound_that_the_corpus_lacks_does_not_count_as_its_parts():
    cat, water, seal = "แมว", "น้ำ", "แมวน้ำ"
    dictionary = [Concept(word, [word], seal) for word in (cat, water, seal)]
    dictionary.append(Concept("both", ["ปลา"], water + cat))
    corpus = [Passage("a", "cat water", f"{cat}กิน{water}"), Passage("b", "cat", cat)]
    space = TermSpace.of(Material.of(("en", "th"), [corpus], (), dictionary).counted, Settings())
    assert space.contexts(dictionary[2:], "th").count_nonzero(axis=1).tolist() == [0, 2]


@pytest.fixture
def thai(shared):
    """Messages in which people marked the edges of words with “|”."""
    return (shared / "thai/wisesight-1000.txt").read_text(encoding="utf-8").splitlines()


def test_thai_is_cut_much_as_people_cut_it(thai):
    words = {as_term(word) for line in thai[::2] for word in line.split("|")}
    vocabulary = Vocabulary(sorted(words - {""}))
    by_people, by_us = (
        vocabulary.count(line.replace("|", separator) for line in thai[1::2])
        for separator in (" ", "")
    )
    assert by_people.minimum(by_us).sum() > 0.85 * max(by_people.sum(), by_us.sum())


def frequencies(texts):
    terms, counts = count_words(texts)
    return Counter(dict(zip(terms, counts.sum(axis=0).tolist(), strict=True)))


def test_without_a_lexicon_the_words_are_learnt_from_the_text(thai):
    by_people, by_us = (frequencies(line.replace("|", gap) for line in thai) for gap in (" ", ""))
    assert (by_people & by_us).total() > 0.65 * max(by_people.total(), by_us.total())


def test_without_a_lexicon_text_that_is_already_cut_stays_as_it_is(thai):
    text = " ".join(thai).replace("|", " ")
    assert frequencies([text]) == Counter(tokenize(text))
