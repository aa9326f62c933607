"""Features of a synset and a sense that need only the lexicons and the bridge between them."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints
from lexmap.ranking.bridge import Bridge
from lexmap.ranking.leads import Leads
from lexmap.spaces.sparse_rows import PairDots, binary, shares, unit_rows

Columns = dict[str, Floats]

_PAIRS_AT_ONCE = 100_000
_NOUN = 1


class Lexical:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge, self.leads = bridge, Leads(bridge)
        source, target = bridge.source, bridge.target

        def weighted(terms: sparse.csr_array) -> sparse.csr_array:
            return unit_rows(binary(terms @ target.to_stems) @ sparse.diags_array(target.idf))

        self.definitions, self._examples, self._genera, self._word_stems = map(
            weighted, (target.definition, target.examples, target.genus, target.headwords)
        )
        self.entries = unit_rows(self.definitions + 0.7 * self._word_stems)
        self.words, self.synonyms = shares(target.headwords), shares(target.synonyms)
        self.first_words = target.headwords.argmax(axis=1).astype(np.int64)
        self._below = source.above.T.tocsr()
        self._translate = sparse.diags_array(source.idf[source.stems]) @ bridge.to_target_stems
        self._unambiguous = sparse.diags_array(1 / np.maximum(source.meanings, 1)) @ bridge.listed
        self._orders = [side.words.max(axis=1).toarray() for side in (source, target)]
        self._sense_counts = np.log1p(self.words @ target.meanings)
        self._frequencies = np.log1p(1e5 * (self.words @ bridge.frequency))

    def translated(self, terms: sparse.csr_array) -> sparse.csr_array:
        """Bags of source terms as unit vectors over the target's stems, weighted by IDF."""
        return unit_rows(binary(terms) @ self._translate)

    def in_blocks(self, synsets: Ints, senses: Ints) -> Iterator[tuple[slice, Columns]]:
        """Pairs of one synset should be neighbours, so that its work is done once."""
        for start in range(0, len(synsets), _PAIRS_AT_ONCE):
            block = slice(start, start + _PAIRS_AT_ONCE)
            yield block, self.of(synsets[block], senses[block])

    def of(
        self, synsets: Ints, senses: Ints, leads: dict[str, sparse.csr_array] | None = None
    ) -> Columns:
        """`leads`, if given, are those of the distinct synsets in ascending order."""
        source, target = self.bridge.source, self.bridge.target
        distinct, rows = np.unique(synsets, return_inverse=True)
        leads = leads or self.leads.of(distinct)
        words, gloss, examples = (
            self.translated(terms[distinct])
            for terms in (source.headwords, source.definition, source.examples)
        )
        above, akin, below = source.above[distinct], source.akin[distinct], self._below[distinct]
        around = (
            above @ source.definition,
            akin @ source.definition,
            akin @ source.headwords,
            below @ source.headwords,
        )
        relatives = sum(map(self.translated, around))
        definition, example, genus, word_stem, word = (
            PairDots(matrix, senses)
            for matrix in (
                self.definitions,
                self._examples,
                self._genera,
                self._word_stems,
                self.words,
            )
        )
        overlaps = {
            "gloss_definition": definition(gloss, rows),
            "words_genus": genus(words, rows),
            "examples": example(examples + gloss, rows) + definition(examples, rows),
            "relatives_definition": definition(relatives, rows),
            "words_word": word_stem(words, rows),
            "gloss_word": word_stem(gloss, rows),
            "unambiguous": word(source.headwords[distinct] @ self._unambiguous, rows),
            **{name: word(strength, rows) for name, strength in leads.items()},
        }
        own, other = source.classes[synsets], target.classes[senses]
        length = np.log1p(np.diff(self.definitions.indptr)[senses])
        columns = {name: np.sqrt(overlap) for name, overlap in overlaps.items()} | {
            "frequency": self._frequencies[senses],
            "same_class": own == other,
            "noun_clash": ((own == _NOUN) != (other == _NOUN)) & (own > 0) & (other > 0),
            "sense_order": self._orders[1][senses],
            "sense_count": self._sense_counts[senses],
            "synset_order": self._orders[0][synsets],
            "length": length,
            "length_gap": np.abs(length - np.log1p(np.diff(source.definition.indptr)[synsets])),
        }
        return {name: column.astype(np.float32) for name, column in columns.items()}
