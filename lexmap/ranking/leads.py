"""The ways in which a synset leads to the words of the dictionary."""

from functools import cached_property

import numpy as np
from scipy import sparse

from lexmap.arrays import Ints
from lexmap.ranking.bridge import Bridge
from lexmap.spaces.sparse_rows import binary, scale_rows, shares, strongest


class Leads:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge

    @cached_property
    def _synonyms(self) -> sparse.csr_array:
        """Target words of which one is defined by, or refers to, the other."""
        target = self.bridge.target
        defined_by = binary(target.headwords.T @ target.synonyms)
        return _damped(defined_by + defined_by.T)

    @cached_property
    def _listed(self) -> sparse.csr_array:
        return _damped(self.bridge.listed)

    @cached_property
    def _direct(self) -> sparse.csr_array:
        return self._listed + self.bridge.learnt

    @cached_property
    def _shared_translations(self) -> sparse.csr_array:
        """Target words that translate the same source words."""
        return strongest(sparse.csr_array(self._listed.T @ self._listed), 30)

    def of(self, synsets: Ints) -> dict[str, sparse.csr_array]:
        """For each kind of lead, its strength: a row a synset, a column a target term."""
        bridge, source = self.bridge, self.bridge.source
        words = source.headwords[synsets]
        direct = self._direct
        around = (shares(source.akin[synsets]) + 0.5 * shares(source.above[synsets])) @ source.words
        return {
            "translations": words @ bridge.listed,
            "corpus": source.words[synsets].power(0.5) @ bridge.learnt,
            "cognate": words @ bridge.alike.power(4),
            "related": around @ direct,
            "gloss": (source.genus[synsets] + source.synonyms[synsets]) @ direct,
        }

    def fainter(self, synsets: Ints) -> dict[str, sparse.csr_array]:
        """Leads that help to find words, but say nothing about which of their senses is right."""
        bridge, source, own = self.bridge, self.bridge.source, self._translated(synsets)
        below = shares(sparse.csr_array(source.above[:, synsets].T))
        return {
            "synonym": own @ self._synonyms,
            "shared": own @ self._shared_translations,
            "root": own @ bridge.target.to_stems @ self._derivatives,
            "phrase": source.headwords[synsets] @ _damped(bridge.listed_parts),
            "partner": shares(source.words[synsets].power(0.5)) @ bridge.likely,
            "defining": own @ self._defining,
            "below": below @ source.words @ self._direct,
        }

    @cached_property
    def _derivatives(self) -> sparse.csr_array:
        target = self.bridge.target
        return _damped(sparse.csr_array(scale_rows(target.to_stems, np.sign(target.meanings)).T))

    @cached_property
    def _defining(self) -> sparse.csr_array:
        """From a target word to those that its definitions start with."""
        return _damped(binary(self.bridge.target.headwords.T @ self.bridge.target.genus))

    def _translated(self, synsets: Ints) -> sparse.csr_array:
        # A word's translations are mostly those of its first meanings.
        return shares(self.bridge.source.words[synsets].power(0.5)) @ self._direct


def _damped(links: sparse.csr_array) -> sparse.csr_array:
    """A link counts less, the more links its two ends have."""
    rows, columns = (np.maximum(links.sum(axis=axis), 1) ** -0.25 for axis in (1, 0))
    return sparse.csr_array(
        scale_rows(links, rows) @ sparse.diags_array(columns.astype(np.float32))
    )
