"""The table of mapping methods. Their modules load only when one is run."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import numpy as np

from lexmap.arrays import Bools
from lexmap.errors import translatable
from lexmap.mapping.selection import select
from lexmap.mapping.settings import Rule, Settings

if TYPE_CHECKING:
    from lexmap.mapping.problem import Problem, Scores

DECIMALS = 7  # scores are rounded before selection, so that a file of them selects the same


@dataclass(frozen=True)
class Method:
    function: str
    summary: str
    settings: tuple[str, ...]  # those that it reads

    @property
    def reads_corpus(self) -> bool:
        return "size" in self.settings


_ANY = ("select", "seed")
_CORPUS = ("weighting", "stopwords", "unit_terms", "size", *_ANY)

METHODS = {
    "lsa": Method(
        "lexmap.mapping.term_space:lsa",
        translatable("Latent semantic analysis of the parallel corpora."),
        ("rank", *_CORPUS),
    ),
    "frequency": Method(
        "lexmap.mapping.term_space:frequency",
        translatable("The same term-document matrix, at full rank."),
        _CORPUS,
    ),
    "random": Method(
        "lexmap.mapping.chance:random",
        translatable("Chance, as the mean of ten draws."),
        _ANY,
    ),
}


def map_senses(method: str, problem: "Problem", settings: Settings) -> tuple["Scores", Bools]:
    """A method's scores and, for each draw, its selection."""
    scores: Scores = resolve_name(METHODS[method].function)(problem, settings)
    np.round(scores.draws, DECIMALS, out=scores.draws)
    rule = Rule.parse(settings.select)
    return scores, np.array([select(draw, problem.suggestions, rule) for draw in scores.draws])
