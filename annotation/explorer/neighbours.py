"""What the explorer's pages show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from annotation.accounts.models import User
from annotation.explorer.opening import Opened
from annotation.resources.accepting import accepted_pairs, may_withdraw
from annotation.resources.models import Concept, Resource
from annotation.resources.reading import word_pairs
from annotation.resources.scope import Scope
from lexmap.arrays import positions
from lexmap.lexicon import fold
from lexmap.mapping.methods import SPACE_METHODS
from lexmap.text.stopwords import stopwords

_SHOWN = 10


class Pair(NamedTuple):
    """A word's neighbour. `source` and `target` are empty if both are of one language."""

    term: str
    score: float
    source: str = ""
    target: str = ""
    is_listed: bool = False  # imported, or accepted by someone else: this user cannot withdraw it
    is_accepted: bool = False


class Lists(NamedTuple):
    """The neighbours in one language."""

    language: str
    side: int
    by_method: list[tuple[str, Sequence[object]]]


def _lists(opened: Opened, side: int, found: Sequence[Sequence[object]]) -> Lists:
    shown = [(method, one[:_SHOWN]) for method, one in zip(SPACE_METHODS, found, strict=True)]
    return Lists(opened.scope.languages[side], side, shown)


class Translations:
    def __init__(self, scope: Scope, user: User) -> None:
        self.user = user
        lists = tuple(scope.imported_lists())
        self.listed = _listed(lists, scope.languages[0], tuple(one.checksum for one in lists))
        self.accepted = accepted_pairs(scope.languages)

    def pair(self, word: str, term: str, score: float, side: int) -> Pair:
        source, target = (term, fold(word)) if side else (fold(word), term)
        author = self.accepted.get((source, target))
        is_fixed = target in self.listed.get(source, ()) or not may_withdraw(
            self.user, author or self.user
        )
        return Pair(term, score, source, target, is_fixed, bool(author))


@lru_cache(maxsize=2)
def _listed(lists: tuple[Resource, ...], language: str, content: object) -> dict[str, set[str]]:
    listed = defaultdict(set)
    for word, translation in word_pairs(lists, language):
        listed[fold(word)].add(fold(translation))
    return dict(listed)


def word_neighbours(opened: Opened, known: Translations, word: str, side: int) -> Iterator[Lists]:
    """For the other language and then its own: a list for each method."""
    for other in (1 - side, side):
        found = (
            opened.explorer.terms([word], one, _SHOWN + 1, (side, other))[0]
            for one in SPACE_METHODS
        )
        found = ([one for one in some if one.score >= 0.0005] for some in found)  # or it shows as 0
        lists = [
            [Pair(*one) for one in some if one.term != fold(word)]
            if other == side
            else [known.pair(word, *one, side) for one in some]
            for some in found
        ]
        yield _lists(opened, other, lists)


def concept_neighbours(opened: Opened, concept: Concept, side: int) -> Iterator[Lists]:
    row = positions(opened.ids[side], np.array([concept.pk]))
    for other in (one for one in (1 - side, side) if one in opened.ids):
        lists = []
        for method in SPACE_METHODS:
            rows, scores = (
                one[0] for one in opened.explorer.concepts(row, method, _SHOWN + 1, (side, other))
            )
            ids = opened.ids[other][rows[rows >= 0]].tolist()
            concepts = Concept.objects.in_bulk(ids)
            found = zip(ids, scores.tolist(), strict=False)
            lists.append([(concepts[id], score) for id, score in found if id != concept.pk])
        yield _lists(opened, other, lists)


def untranslated(opened: Opened, known: Translations) -> list[str]:
    """The corpora's words that the imported translations lack, most frequent first."""
    table, language = opened.explorer.aligner.table, opened.scope.languages[0]
    left_out = stopwords(language) | known.listed.keys()
    words = (table.words[0][at] for at in np.argsort(-table.frequency[0], kind="stable").tolist())
    wanted = opened.explorer.aligner.profiles[0].known  # only a lexicon's words give suggestions
    return [
        word
        for word in words
        if word not in left_out and word.isalpha() and (not wanted or word in wanted)
    ]


def translated(
    opened: Opened, known: Translations, words: Sequence[str], count: int
) -> list[tuple[str, list[Pair]]]:
    found = opened.explorer.terms(words, "alignment", count)
    return [
        (word, [known.pair(word, *one, 0) for one in some if one.score >= 0.01])
        for word, some in zip(words, found, strict=True)
    ]
