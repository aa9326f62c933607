"""A study's judgements as arrays."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lexmap.arrays import Bools, Floats, Ints, ranges
from lexmap.mapping.suggestions import Suggestions


@dataclass(frozen=True)
class Panel:
    """Who answered for which synset, and what they ticked. No answer is not an answer of none."""

    suggestions: Suggestions
    answer_synsets: Ints
    answer_judges: Ints
    tick_answers: Ints
    tick_suggestions: Ints

    @classmethod
    def from_ticks(
        cls, shown: Sequence[Sequence[int]], judges: Sequence[Mapping[int, Collection[int]]]
    ) -> Self:
        """From each synset's senses and, for each judge, {synset's position: ticked senses}."""
        suggestions = Suggestions.from_lists(shown)
        answers = [(synset, judge) for judge, ticks in enumerate(judges) for synset in ticks]
        ticks = [
            (answer, suggestions.starts[synset] + place)
            for answer, (synset, judge) in enumerate(answers)
            for place, sense in enumerate(shown[synset])
            if sense in judges[judge][synset]
        ]
        columns = (np.array(rows, np.int64).reshape(-1, 2).T for rows in (answers, ticks))
        return cls(suggestions, *(column for pair in columns for column in pair))

    @cached_property
    def judges(self) -> Ints:
        """How many answered for each synset."""
        return np.bincount(self.answer_synsets, minlength=len(self.suggestions.sizes))

    @cached_property
    def votes(self) -> Ints:
        """How many ticked each suggestion."""
        return np.bincount(self.tick_suggestions, minlength=len(self.suggestions.senses))

    @cached_property
    def majority(self) -> Bools:
        """The suggestions that more than half of their judges ticked."""
        return 2 * self.votes > self.judges[self.suggestions.synsets]

    def of_synsets(self, wanted: Bools) -> Self:
        offered, answers = wanted[self.suggestions.synsets], wanted[self.answer_synsets]
        ticks = answers[self.tick_answers]
        return type(self)(
            Suggestions(self.suggestions.sizes[wanted], self.suggestions.senses[offered]),
            (np.cumsum(wanted) - 1)[self.answer_synsets[answers]],
            self.answer_judges[answers],
            (np.cumsum(answers) - 1)[self.tick_answers[ticks]],
            (np.cumsum(offered) - 1)[self.tick_suggestions[ticks]],
        )

    def answers_of(self, synsets: Ints) -> tuple[Ints, Ints]:
        """Each answer to each of these synsets: the synset's place in the list, and the answer."""
        by_synset = np.argsort(self.answer_synsets, kind="stable")
        starts, counts = (np.cumsum(self.judges) - self.judges)[synsets], self.judges[synsets]
        return np.repeat(np.arange(len(synsets)), counts), by_synset[ranges(starts, counts)]

    def per_synset(self, values: Ints | Bools | Floats) -> Floats:
        """Sum a value of each suggestion. Ticks and selections are few, so zeros are skipped."""
        at = np.flatnonzero(values)
        sums = np.bincount(self.suggestions.synsets[at], values[at], len(self.judges))
        return sums.astype(np.float64)
