"""A run's scores and selection, as an array file."""

import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from annotation.common import array_files
from annotation.judging.panels import StudyPanel
from annotation.runs.models import Run
from lexmap.arrays import (
    Bools,
    Floats,
    Ints,
    fingerprint,
    pack_lines,
    positions,
    unpack_lines,
    unpaired,
)
from lexmap.evaluation.accuracy import Choices
from lexmap.formats.writers import Value, Writable, write_delimited
from lexmap.mapping.chance import DRAWS
from lexmap.mapping.problem import Evidence
from lexmap.mapping.suggestions import Suggestions


@dataclass(frozen=True)
class Results:
    keys: Ints  # `pair_keys` of the suggestions
    scores: Floats  # a row a draw
    selected: Bools

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(**array_files.load(run.file, "keys", "scores", "selected"))

    def at(self, keys: Ints) -> Self:
        """For these suggestions. One that the run never scored comes last and is not selected."""
        found = positions(self.keys, keys)  # -1 finds the column that is added here
        scores = np.pad(self.scores, [(0, 0), (0, 1)], constant_values=-np.inf)
        return type(self)(keys, scores[:, found], np.pad(self.selected, [(0, 0), (0, 1)])[:, found])

    def for_item(self, item: int) -> Self:
        own = unpaired(self.keys)[0] == item
        return type(self)(self.keys[own], self.scores[:, own], self.selected[:, own])

    def save(
        self,
        suggestions: Suggestions,
        evidence: Mapping[str, Evidence],
        reasons: Ints | None = None,
    ) -> str:
        arrays = vars(self) | {
            "firsts": Choices.of(self.scores, self.selected, suggestions).firsts,
            "digest": np.array(fingerprint(self.keys)),
        }
        if reasons is not None:
            arrays["reasons"] = reasons
        for language, known in evidence.items():
            arrays[f"terms.{language}"] = pack_lines(known.terms)
            arrays[f"usable.{language}"] = known.usable
        return array_files.save(f"runs/{uuid.uuid4()}.npz", arrays)


def choices_of(run: Run | None, judged: StudyPanel) -> Choices:
    """On a panel's suggestions. Without a run, those of a system that selects nothing."""
    if run is None:
        return Choices(*np.zeros((2, 1, len(judged.keys)), bool))
    stored = array_files.load(run.file, "digest", "firsts", "selected")
    if stored["digest"] == judged.digest:  # the usual case, in which the scores need not be read
        return Choices(stored["firsts"], stored["selected"])
    results = Results.of(run).at(judged.keys)
    return Choices.of(results.scores, results.selected, judged.panel.suggestions)


def evidence_of(file: str, language: str) -> Evidence | None:
    arrays = array_files.load(file, "terms.", "usable.")
    if f"terms.{language}" not in arrays:
        return None
    return Evidence(unpack_lines(arrays[f"terms.{language}"]), arrays[f"usable.{language}"])


def draws_of(run: Run) -> int:
    """Return how many draws the run's figures are the mean of."""
    return DRAWS if run.method == "random" else 1


def score_rows(run: Run) -> Iterator[tuple[Value, ...]]:
    """Yield the rows of `write_scores`, in the study's order."""
    results = Results.of(run)
    synsets = dict(run.study.items.values_list("pk", "synset__key"))
    senses = dict(run.study.target.concepts.values_list("pk", "key"))
    first, *later = results.selected.astype(np.int8)
    columns = [*unpaired(results.keys), results.scores[0], first]
    if later:
        columns += [np.full(len(first), len(results.selected)), *later]
    for item, sense, *figures in zip(*(column.tolist() for column in columns), strict=True):
        yield synsets[item], senses[sense], *figures


def write_scores(out: Writable, run: Run) -> None:
    """Write a run as TSV. `score` and `selected` are the first draw's.

    A run of several draws also gets their number and each later draw's selection, so that the
    mean kappa and F1 of its tables can be worked out from the file.
    """
    header, draws = ["synset", "sense", "score", "selected"], draws_of(run)
    if draws > 1:
        header += ["draws", *(f"selected_{draw}" for draw in range(2, draws + 1))]
    write_delimited(out, header, score_rows(run))
