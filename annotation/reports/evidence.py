"""What each run made of one synset, and which terms it had to go on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from annotation.common import array_files
from annotation.judging.sheets import SenseRow
from annotation.resources.models import Concept
from annotation.runs.models import Run
from annotation.runs.results import Results, evidence_of
from annotation.studies.models import Item
from lexmap.arrays import Bools, paired, unpaired
from lexmap.ranking.features import REASONS

if TYPE_CHECKING:
    from lexmap.text.terms import Vocabulary

_NOTABLE = 3  # tenths of the log odds


@dataclass(frozen=True)
class Score:
    value: float  # in the first draw
    selected: bool
    draws: int
    times_selected: int


def scores_of(
    item: Item, rows: Sequence[SenseRow], runs: Sequence[Run]
) -> list[list[Score | None]]:
    """For each row, each run's score if it gave one."""
    keys = paired(item.pk, [row.sense.pk for row in rows])
    results = [Results.of(run).for_item(item.pk).at(keys) for run in runs]
    return [
        [
            Score(
                value=float(one.scores[0, at]),
                selected=bool(one.selected[0, at]),
                draws=len(one.selected),
                times_selected=int(one.selected[:, at].sum()),
            )
            if np.isfinite(one.scores[0, at])
            else None
            for one in results
        ]
        for at in range(len(rows))
    ]


def reasons_of(run: Run, item: Item) -> dict[int, tuple[list[str], list[str]]]:
    """For each sense, the strongest reasons for and against it. Only the ranker has any."""
    stored = array_files.load(run.file, "keys", "reasons")
    if "reasons" not in stored:
        return {}
    items, senses = unpaired(stored["keys"])
    own = np.flatnonzero(items == item.pk)
    found = {}
    for sense, moves in zip(senses[own].tolist(), stored["reasons"][own].tolist(), strict=True):
        ranked = sorted(zip(moves, REASONS.values(), strict=True), key=lambda pair: -abs(pair[0]))
        found[sense] = (
            [reason.in_favour for move, reason in ranked if move >= _NOTABLE][:3],
            [reason.against for move, reason in ranked if move <= -_NOTABLE][:3],
        )
    return found


def contexts(run: Run, language: str, concepts: Sequence[Concept]) -> list[list[list[str]]] | None:
    """For each concept's words, definition and examples: the terms that had a vector in the run."""
    from lexmap.mapping.contexts import context_parts  # scipy

    known = _vocabulary(run.file, language)
    if known is None:
        return None
    vocabulary, usable = known
    parts = context_parts(concepts, vocabulary)
    return [
        [[vocabulary.terms[at] for at in part[[row]].indices if usable[at]] for part in parts]
        for row in range(len(concepts))
    ]


@lru_cache(maxsize=4)
def _vocabulary(file: str, language: str) -> "tuple[Vocabulary, Bools] | None":
    from lexmap.text.terms import Vocabulary

    evidence = evidence_of(file, language)
    return (Vocabulary(evidence.terms), evidence.usable) if evidence else None
