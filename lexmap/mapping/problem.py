"""What a mapping method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from lexmap.arrays import Bools, Cache, Floats, no_cache
from lexmap.lexicon import Described
from lexmap.mapping.suggestions import Suggestions
from lexmap.progress import Progress, silent
from lexmap.spaces.matrix import TermDocumentMatrix


@dataclass(frozen=True)
class Problem:
    languages: tuple[str, str]
    synsets: Sequence[Described]
    senses: Sequence[Described]
    suggestions: Suggestions  # by position in `synsets` and `senses`
    matrix: Callable[[], TermDocumentMatrix]  # called only by methods that read a corpus
    cache: Cache = no_cache
    progress: Progress = silent


@dataclass(frozen=True)
class Evidence:
    """A language's terms in the space, to show what a method had to go on."""

    terms: Sequence[str]
    usable: Bools  # False where the term's vector is zero


@dataclass(frozen=True)
class Scores:
    draws: Floats  # a row a draw, a column a suggestion; one row unless the method is random
    evidence: Mapping[str, Evidence] = field(default_factory=dict)
    facts: Mapping[str, int] = field(default_factory=dict)  # such as the rank that was reached
