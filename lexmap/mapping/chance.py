"""The random baseline."""

import numpy as np

from lexmap.mapping.problem import Problem, Scores
from lexmap.mapping.settings import Settings

DRAWS = 10


def random(problem: Problem, settings: Settings) -> Scores:
    """Uniform scores, drawn several times so that a table can report their mean."""
    shape = DRAWS, len(problem.suggestions.senses)
    return Scores(np.random.default_rng(settings.seed).random(shape))
