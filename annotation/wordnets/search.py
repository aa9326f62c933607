"""Searching a wordnet's synsets by a word in either language, or by an id."""

from itertools import chain

from django.db.models import Q

from annotation.common import bulk
from annotation.resources.models import Resource, Word
from annotation.resources.search import find_concepts, starting_with
from annotation.wordnets.graphs import source_rows
from annotation.wordnets.lemmas import members
from annotation.wordnets.models import Fact, Wordnet
from lexmap.lexicon import fold
from lexmap.text.word_forms import base_forms

# How a synset matches, best first: by the word, by its dictionary form, or by a longer word.
_WORD, _BASE_FORM, _START = range(3)
Match = tuple[int, str]  # one of those, and the word that matched


def find_synsets(wordnet: Wordnet, text: str) -> list[str]:
    """Return their ids: the closest matches first, then synsets with words, then usual meanings.

    Words that are unchecked, dropped or removed are found too, so that editors can get at them.
    """
    word, source = fold(text), wordnet.source
    own = wordnet.lemmas.values_list("synset", "folded")
    theirs = Word.objects.filter(resource=source).values_list("concept__key", "text")
    matches: dict[str, Match] = {}
    for rows, field, language in (
        (own, "folded", wordnet.language),
        (theirs, "text", source.language),
    ):
        forms = base_forms(word, language)
        # Two queries, because the database would not use the index for an OR.
        found = rows.filter(starting_with(field, word)), rows.filter(**{f"{field}__in": forms})
        for key, matched in chain(*map(bulk.raw_rows, found)):
            match = (
                _WORD if matched == word else _BASE_FORM if matched in forms else _START,
                matched,
            )
            matches[key] = min(match, matches.get(key, match))
    # An id, or a part of a definition.
    facts = wordnet.current_facts.filter(
        Q(kind=Fact.CONCEPT, synset=text) | Q(kind=Fact.DEFINITION, value__icontains=text)
    )
    others = find_concepts(source, text).values_list("key"), facts.values_list("synset")
    for (key,) in chain(*map(bulk.raw_rows, others)):
        matches.setdefault(key, (_WORD if key == text else _START + 1, ""))
    worded = {
        key
        for chunk in bulk.in_chunks(matches)
        for (key,) in bulk.raw_rows(
            members(wordnet, provisional=True).filter(synset__in=chunk).values_list("synset")
        )
    }
    ranks = _sense_ranks(source, {key: own for key, (how, own) in matches.items() if how < _START})

    def order(key: str) -> tuple[int, bool, str, int, str]:
        how, matched = matches[key]
        return how, key not in worded, matched, ranks.get(key, 1), key

    return sorted(matches, key=order)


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
