"""The task with suggestions: a study's synsets, scored by its judges."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lexmap.arrays import Floats
from lexmap.evaluation.accuracy import Choices, accuracy
from lexmap.evaluation.agreement import JUDGES_ONLY, SELECTS_NOTHING, Agreement
from lexmap.evaluation.panel import Panel
from lexmap.experiments.results import Result
from lexmap.experiments.spaces import Spaces
from lexmap.experiments.variables import Values
from lexmap.lexicon import Described
from lexmap.mapping.chance import random_scores
from lexmap.mapping.cosines import Side
from lexmap.mapping.methods import DECIMALS
from lexmap.mapping.selection import select
from lexmap.mapping.settings import Rule


@dataclass(frozen=True)
class Judged:
    synsets: Sequence[Described]
    senses: Sequence[Described]
    panel: Panel  # whose suggestions number these synsets and senses


def map_suggestions(spaces: Spaces, judged: Judged) -> Iterator[Result]:
    agreement, pairs = Agreement(judged.panel), judged.panel.suggestions
    if spaces.part.shared == next(spaces.grid.combinations(list(spaces.part.shared))):
        nothing = Choices(*np.zeros((2, 1, len(pairs.senses)), bool))
        yield from _results(agreement, {"method": JUDGES_ONLY}, None)
        yield from _results(agreement, {"method": SELECTS_NOTHING}, nothing)
    for values, draws in _scores(spaces, judged):
        draws = draws.round(DECIMALS)
        for rule in spaces.grid.values["select"]:
            selected = np.array([select(draw, pairs, Rule.parse(rule)) for draw in draws])
            own = spaces.read_by({**values, "select": rule})
            yield from _results(agreement, own, Choices.of(draws, selected, pairs))


def _scores(spaces: Spaces, judged: Judged) -> Iterator[tuple[Values, Floats]]:
    pairs, methods = judged.panel.suggestions, spaces.part.methods
    if "random" in methods:
        yield {**spaces.part.shared, "method": "random"}, random_scores(pairs, spaces.settings.seed)
    sides = zip((judged.synsets, judged.senses), spaces.material.languages, strict=True)
    contexts = [spaces.full.contexts(*side) for side in sides]
    for method in (one for one in methods if one != "random"):
        for values, space in spaces.concept_spaces(method):
            left, right = (space.scaled(one, spaces.grid.settings(values)) for one in contexts)
            sides_of_pairs = Side(left, pairs.synsets), Side(right, pairs.senses)
            yield values, space.pair_cosines(*sides_of_pairs, spaces.material.progress)[None]


def _results(agreement: Agreement, values: Values, choices: Choices | None) -> Iterator[Result]:
    """One for each row of the kappa table; or just one, where no synset has two judges."""
    panel = agreement.panel
    cells = agreement.column(choices.selected if choices else None).cells
    rows = {
        cell.min_judges: {
            "kappa": cell.kappa,
            "pooled_kappa": cell.pooled_kappa,
            "undefined": cell.undefined,
        }
        for cell in cells
    }
    for least, measures in (rows or {1: {}}).items():
        measures["scored"] = int((panel.judges >= least).sum())
        if choices:
            measures |= vars(accuracy(panel, panel.majority, choices, least))
        defined = {name: value for name, value in measures.items() if not math.isnan(value)}
        yield Result({**values, "judges": f"≥ {least}"}, defined)
