"""Term mapping by word alignment. It reads corpora and lexicons, and never a word list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints, ratio
from lexmap.mapping.term_space import TermSpace
from lexmap.ranking.profile import Profile
from lexmap.spaces.nearest import Nearest
from lexmap.spaces.sparse_rows import (
    PairDots,
    binary,
    one_hot,
    row_numbers,
    rows_best,
    shares,
    strongest,
    unit_rows,
)
from lexmap.spaces.translation_table import TranslationTable
from lexmap.text.cognates import likeness
from lexmap.text.terms import as_term
from lexmap.text.word_forms import base_form

_RERANKED = 15  # of a word's likeliest partners; the rest are too faint to be lifted
# Each multiplies a partner's probability by e to its weight, at most. They were chosen on other
# words than those that precision is reported on.
_SPELLING, _COPY = 1.0, -0.7
_HEADWORD, _IN_DEFINITIONS, _SAME_CLASS, _SYNONYMS, _DEFINITION = 0.6, 0.25, 1.5, 2.2, 2.3


@dataclass(frozen=True)
class Aligner:
    table: TranslationTable
    profiles: tuple[Profile, Profile]  # empty for a language that has no lexicon

    @property
    def targets(self) -> Sequence[str]:
        return self.table.words[1]

    def reversed(self) -> Self:
        return type(self)(self.table.reversed(), self.profiles[::-1])

    def translate(self, words: Sequence[str], count: int) -> Nearest:
        """Among `targets`, with scores that sum to 1 over all of a word's partners.

        A word's partners in text include its neighbours, and forms that no dictionary would list.
        So those gain that the lexicons bear out.
        """
        selected = self._select(words, 0)
        chances = selected @ self.table.forward
        best = strongest(chances, _RERANKED)
        rows, partners = row_numbers(best), best.indices
        spelt = [
            (as_term(words[row]), self.targets[at]) for row, at in zip(rows, partners, strict=True)
        ]
        gain = _SPELLING * likeness(spelt) ** 4 + _COPY * np.array([a == b for a, b in spelt])
        gain += self._by_lexicons(selected, rows, partners)
        rest = chances - best
        best.data = best.data * np.exp(gain - _COPY)
        return rows_best(shares(best + rest), count)

    def paraphrase(self, words: Sequence[str], count: int) -> Nearest:
        """Words of the same language that are translated alike."""
        there = self._select(words, 0) @ self.table.forward
        return rows_best(sparse.csr_array(there @ self.table.backward.T), count)

    def space(self, space: TermSpace) -> TermSpace:
        """The same terms, as vectors over the target's words: a source term is its partners."""
        sources, targets = (
            self._select(space.matrix.terms[profile.language], side)
            for side, profile in enumerate(self.profiles)
        )
        rarity = sparse.diags_array(-np.log(self.table.frequency[1] / 2))
        vectors = sparse.vstack([sources @ self.table.forward, targets], format="csr") @ rarity
        return replace(space, vectors=vectors)

    def _select(self, words: Sequence[str], side: int) -> sparse.csr_array:
        """A row a word, with 1 for its dictionary form among the table's words."""
        profile = self.profiles[side]
        forms = [base_form(as_term(word), profile.language, profile.known) for word in words]
        return one_hot(forms, self._indexes[side])

    @cached_property
    def _indexes(self) -> list[dict[str, int]]:
        return [{word: at for at, word in enumerate(words)} for words in self.table.words]

    @cached_property
    def _terms(self) -> list[sparse.csr_array]:
        """For each side, from the table's words to the profile's terms."""
        return [one.find(words) for one, words in zip(self.profiles, self.table.words, strict=True)]

    def _by_lexicons(self, words: sparse.csr_array, rows: Ints, partners: Ints) -> Floats:
        source, target = self.profiles
        synsets = words @ self._terms[0] @ source.headwords.T  # a row a word
        distinct, at = np.unique(partners, return_inverse=True)
        terms = self._terms[1][distinct]
        senses = terms @ target.headwords.T  # a row a partner
        translate = self._terms[0].T @ self.table.forward

        fellows = synsets @ source.headwords
        fellows = shares(fellows - fellows.multiply(words @ self._terms[0])) @ translate
        partner = PairDots(sparse.eye_array(len(self.targets), format="csr"), partners)
        uses = target.definition.sum(axis=0)
        rarity = sparse.diags_array(np.log((target.words.shape[0] + 1) / (uses + 1)))
        glosses = binary(synsets @ source.definition) @ translate @ self._terms[1]
        definitions = PairDots(unit_rows(binary(senses @ target.definition) @ rarity), at)

        own, other = synsets @ source.open_classes, (senses @ target.open_classes) > 0
        known = own.any(axis=1)[rows] & other.any(axis=1)[at]
        same_class = ratio((own[rows] * other[at]).sum(axis=1), own.sum(axis=1)[rows])
        return np.asarray(
            _HEADWORD * (np.diff(senses.indptr) > 0)[at]
            + _IN_DEFINITIONS * np.log1p(terms @ uses)[at]
            + _SAME_CLASS * np.where(known, same_class, 0.5)
            + _SYNONYMS * np.sqrt(partner(fellows, rows))
            + _DEFINITION * np.sqrt(definitions(unit_rows(glosses @ rarity), rows))
        )
