"""Labels that raters gave to items, gaps and all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from lexmap.arrays import Floats, Ints
from lexmap.evaluation.panel import Panel


@dataclass(frozen=True)
class Ratings:
    """One entry a rating. Items, raters and labels are numbered from 0."""

    items: Ints
    raters: Ints
    labels: Ints
    shape: tuple[int, int, int]  # how many items, raters and labels there are
    weights: Floats  # an item: how many equally rated items it stands for
    units: Ints  # an item: what it is resampled with, such as its synset

    @classmethod
    def of(cls, triples: Iterable[tuple[int, int, int]]) -> Self:
        """From (item, rater, label)."""
        columns = np.array(list(triples), np.int64).T
        items, raters, labels = (int(column.max()) + 1 for column in columns)
        shape = items, raters, labels
        return cls(columns[0], columns[1], columns[2], shape, np.ones(items), np.arange(items))

    @classmethod
    def of_panel(cls, panel: Panel, least: int = 2) -> tuple[Self, Ints]:
        """Label 1 is a tick. Also returns the suggestions that the first items stand for.

        A synset's suggestions that nobody ticked are all rated alike, so they become one item.
        """
        synsets, judged = panel.suggestions.synsets, panel.judges >= least
        ticked = np.flatnonzero((panel.votes > 0) & judged[synsets])
        rest = (panel.suggestions.sizes - panel.per_synset(panel.votes > 0)) * judged
        units = np.concatenate([synsets[ticked], np.flatnonzero(rest)])
        weights = np.concatenate([np.ones(len(ticked)), rest[rest > 0]])
        items, answers = panel.answers_of(units)
        labels = np.zeros(len(items), np.int64)
        own = np.flatnonzero(items < len(ticked))
        width = len(panel.answer_synsets)
        ticks = panel.tick_suggestions * width + panel.tick_answers
        labels[own] = np.isin(ticked[items[own]] * width + answers[own], ticks)
        shape = len(units), int(panel.answer_judges.max(initial=-1)) + 1, 2
        return cls(items, panel.answer_judges[answers], labels, shape, weights, units), ticked

    @cached_property
    def counts(self) -> sparse.csr_array:
        """How many raters gave each item each label."""
        entries = np.ones(len(self.items)), (self.items, self.labels)
        return sparse.csr_array(entries, (self.shape[0], self.shape[2]))

    @cached_property
    def choices(self) -> sparse.csr_array:
        """A row an item, and a column for each pair of a rater and a label."""
        items, raters, labels = self.shape
        entries = np.ones(len(self.items)), (self.items, self.raters * labels + self.labels)
        return sparse.csr_array(entries, (items, raters * labels))

    def by_unit(self, values: sparse.csr_array, units: int | None = None) -> sparse.csr_array:
        """Add up a row an item into a row a unit, by weight."""
        shape = units or int(self.units.max(initial=-1)) + 1, self.shape[0]
        return sparse.csr_array((self.weights, (self.units, np.arange(shape[1]))), shape) @ values
