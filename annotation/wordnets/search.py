"""Searching a wordnet's synsets by a word in either language, or by an id."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet

from annotation.common import bulk
from annotation.resources.models import Resource, Word
from annotation.resources.search import find_concepts, starting_with, words_meant_by
from annotation.wordnets.graphs import source_rows
from annotation.wordnets.lemmas import members
from annotation.wordnets.models import Fact, Wordnet
from lexmap.lexicon import fold
from lexmap.text.word_forms import base_forms

# How a synset matches, best first: by the word or its id, by a word that it stands for (makan for
# dimakan, risiko for resiko), by a longer word, or in some other way.
_WORD, _MEANT, _START, _OTHER = range(4)
Match = tuple[int, str]  # one of those, and the word that matched


def find_synsets(wordnet: Wordnet, text: str) -> list[str]:
    """Return their ids: the closest matches first, then synsets with words, then usual meanings.

    Words that are unchecked, dropped or removed are found too, so that editors can get at them.
    """
    matches: dict[str, Match] = {}
    for key, match in _matches(wordnet, text):
        matches[key] = min(match, matches.get(key, match))
    lemmas = members(wordnet, provisional=True).values_list("synset")
    worded = {
        key
        for chunk in bulk.in_chunks(matches)
        for (key,) in bulk.raw_rows(lemmas.filter(synset__in=chunk))
    }
    whole = {key: word for key, (how, word) in matches.items() if how < _START}
    ranks = _sense_ranks(wordnet.source, whole)

    def order(key: str) -> tuple[int, bool, str, int, str]:
        how, word = matches[key]
        return how, key not in worded, word, ranks.get(key, 1), key

    return sorted(matches, key=order)


def _matches(wordnet: Wordnet, text: str) -> Iterator[tuple[str, Match]]:
    source = wordnet.source
    own_words = wordnet.lemmas.values_list("synset", "folded")
    source_words = Word.objects.filter(resource=source).values_list("concept__key", "text")
    word = fold(text)
    meant = base_forms(word, wordnet.language)
    for dictionary in Resource.objects.filter(pk__in=wordnet.studies.values("target")):
        meant += words_meant_by(dictionary, word)
    yield from _word_matches(own_words, "folded", word, meant)
    yield from _word_matches(source_words, "text", word, base_forms(word, source.language))
    # By an id, or by a part of a definition.
    facts = wordnet.current_facts.filter(
        Q(kind=Fact.CONCEPT, synset=text) | Q(kind=Fact.DEFINITION, value__icontains=text)
    )
    others = find_concepts(source, text).values_list("key"), facts.values_list("synset")
    for (key,) in chain(*map(bulk.raw_rows, others)):
        yield key, (_WORD if key == text else _OTHER, "")


def _word_matches(
    rows: QuerySet[Any], field: str, word: str, meant: list[str]
) -> Iterator[tuple[str, Match]]:
    """Search rows of a synset's id and a folded word, which is in `field`."""
    # Two queries, because the database would not use the index for an OR.
    found = rows.filter(starting_with(field, word)), rows.filter(**{f"{field}__in": meant})
    for key, matched in chain(*map(bulk.raw_rows, found)):
        how = _WORD if matched == word else _MEANT if matched in meant else _START
        yield key, (how, matched)


def _sense_ranks(source: Resource, matched: dict[str, str]) -> dict[str, int]:
    """Return each synset's place among the meanings of the word that matched it, from 1.

    A word of the new wordnet has no such order, so the synset's first source word stands in.
    """
    ranks = {}
    for key, words, places in source_rows(source, matched, "words", "ranks"):
        if places:
            ranks[key] = dict(zip(map(fold, words), places, strict=True)).get(
                matched[key], places[0]
            )
    return ranks
