"""The random baseline."""

import numpy as np

from lexmap.arrays import Floats, Ints
from lexmap.mapping.problem import Problem, Scores
from lexmap.mapping.settings import Settings
from lexmap.mapping.suggestions import Suggestions

DRAWS = 10


def random(problem: Problem, settings: Settings) -> Scores:
    return Scores(random_scores(problem.suggestions, settings.seed))


def random_scores(suggestions: Suggestions, seed: int) -> Floats:
    """Uniform, and drawn several times so that a table can report their mean."""
    return np.random.default_rng(seed).random((DRAWS, len(suggestions.senses)))


def random_candidates(shape: tuple[int, int, int], candidates: int, seed: int) -> Ints:
    """By draw, query and place, with no repeat in a list. Where they run out, -1."""
    generator, drawn = np.random.default_rng(seed), np.full(shape, -1)
    count = min(shape[2], candidates)
    for row in drawn.reshape(-1, shape[2]):
        row[:count] = generator.choice(candidates, count, replace=False)
    return drawn
