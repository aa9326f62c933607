"""The methods `ranker` and `encoder`."""

from dataclasses import dataclass

import numpy as np

from lexmap.arrays import Bools, Floats, Ints
from lexmap.errors import InputError, translatable
from lexmap.mapping.problem import Problem, Scores
from lexmap.mapping.settings import Settings
from lexmap.progress import Progress, silent
from lexmap.ranking.encoded import entry_text, pair_dots
from lexmap.ranking.features import REASONS
from lexmap.ranking.learning import Examples, Model, best_threshold
from lexmap.ranking.lexical import Columns
from lexmap.ranking.weights import Linear, Stages

FOLDS = 10
_BLOCK = 100_000
_SAMPLE = 20_000  # suggestions from which a threshold is worked out


@dataclass(frozen=True)
class RankingTask:
    columns: Columns  # of the suggestions to be scored
    synsets: Ints  # for each, its synset as `Examples` number it
    examples: Examples
    stages: Stages


def ranker(problem: Problem, settings: Settings) -> Scores:
    if problem.ranking is None:
        raise ValueError("The ranker needs the problem's ranking task.")
    return rank(problem.ranking(), settings.seed, problem.progress)


def rank(task: RankingTask, seed: int = 0, progress: Progress = silent) -> Scores:
    """A synset that is among the examples is scored, and selected, by a model that never saw it."""
    examples, size = task.examples, len(task.synsets)
    known = np.random.default_rng(seed).permutation(np.unique(examples.synsets))
    chances, chosen = np.zeros(size), np.zeros(size, bool)
    reasons = np.zeros((size, len(REASONS)), np.int8)
    sample = _rows(task.columns, slice(None, None, size // _SAMPLE + 1))
    for fold in range(FOLDS + 1):
        progress(translatable("Learning from the judgements"), fold / (FOLDS + 1))
        held_out = known[fold::FOLDS] if fold < FOLDS else known[:0]
        scored = np.isin(task.synsets, held_out) if fold < FOLDS else ~np.isin(task.synsets, known)
        if not scored.any():
            continue
        model = Model.fit(
            examples.where(~np.isin(examples.synsets, held_out)), task.stages.final, seed
        )
        threshold = best_threshold(model(sample))
        for rows in np.array_split(np.flatnonzero(scored), scored.sum() // _BLOCK + 1):
            columns = _rows(task.columns, rows)
            chances[rows] = model(columns)
            chosen[rows] = chances[rows] >= threshold
            reasons[rows] = _reasons(columns, sample, model.linear, task.stages)
    facts = {"fitted_on": len(known)}
    return Scores(chances[None], facts=facts, selected=chosen[None], reasons=reasons)


def _rows(columns: Columns, rows: Ints | Bools | slice) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def _reasons(columns: Columns, usual: Columns, final: Linear, stages: Stages) -> Floats:
    """How far each reason moves the linear model's log odds from the usual, in tenths.

    Being behind the best suggestion has its own causes, so that part is passed on to them.
    """
    through_lexical = stages.pair.weights["lexical"]
    earlier = {name: weight * through_lexical for name, weight in stages.lexical.weights.items()}
    earlier |= stages.pair.weights
    passed_on = final.weights["behind_best"]
    moves = np.zeros((len(REASONS), len(columns["place"])))
    for move, reason in zip(moves, REASONS.values(), strict=True):
        for name in set(reason.features) & set(columns) - {"behind_best"}:
            weight = final.weights[name] + passed_on * earlier.get(name, 0)
            move += weight * (columns[name] - usual[name].mean())
    return np.asarray(np.round(10 * moves.T).clip(-127, 127))


def encoder(problem: Problem, settings: Settings) -> Scores:
    """The cosine of the two entries; the mean, if there are several encoders."""
    if not problem.encoders:
        raise InputError("The method encoder needs an encoder.")
    texts = [list(map(entry_text, side)) for side in (problem.synsets, problem.senses)]
    pairs = problem.suggestions
    cosines = [
        pair_dots(encode(texts[0]), pairs.synsets, encode(texts[1]), pairs.senses)
        for encode in problem.encoders
    ]
    return Scores(np.array(cosines, np.float64).mean(axis=0, keepdims=True))
