"""Fits the weights that the ranker ships with: python -m benchmarks.starting_weights

They are fitted on starting_labels.tsv alone: 640 synsets against KBBI, model-labelled in one pass.
None of them is a core synset, or in a study on which figures are reported.
"""

import csv
import json
from collections.abc import Collection
from dataclasses import asdict
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.installation import Installation
from benchmarks.real_data import real_installation
from lexmap.arrays import Bools, Ints
from lexmap.progress import silent
from lexmap.ranking import STARTING_WEIGHTS, evidence
from lexmap.ranking.learning import Examples, fit_linear
from lexmap.ranking.lexical import Columns
from lexmap.ranking.weights import Linear, Stages

LABELS = Path(__file__).with_name("starting_labels.tsv")
# With one model, the first encoder and the others are the same, and so get equal weights.
LABSE = "sentence-transformers/LaBSE"


def fit(columns: Columns, links: Bools, synsets: Ints, listwise: float = 0) -> Linear:
    examples = Examples(columns, links, synsets)
    model = fit_linear(examples, Linear(dict.fromkeys(columns, 0.0), 0.0), 10, listwise)
    scored = Examples({"score": model(columns)}, links, synsets)
    calibration = fit_linear(scored, Linear({"score": 1.0}, 0.0), 0.1)
    slope = calibration.weights["score"]
    weights = {name: round(slope * weight, 4) + 0.0 for name, weight in model.weights.items()}
    return Linear(weights, round(slope * model.bias + calibration.bias, 4))


def fit_stages(pairs: evidence.Pairs, links: Bools, left_out: Collection[str] = ()) -> Stages:
    """Features that are left out get no weight."""

    def kept(columns: Columns) -> Columns:
        return {name: column * (name not in left_out) for name, column in columns.items()}

    synsets, own = pairs.synsets, evidence.lexical_columns(pairs)
    lexical = fit(kept(own), links, synsets)
    contest = evidence.Contest(pairs, lexical, lexical(own))
    encoded, pair = evidence.encoder_columns(pairs, contest), Linear({"lexical": 1.0}, 0.0)
    if encoded:
        cosines = {name: encoded[name][: contest.own] for name in evidence.COSINES}
        pair = fit({"lexical": lexical(own), **kept(cosines)}, links, synsets)
    columns = evidence.in_context(pairs, own, contest, encoded, pair)
    return Stages(lexical, pair, fit(kept(columns), links, synsets, listwise=1))


def starting_links() -> Bools:
    with LABELS.open(encoding="utf-8") as file:
        return np.array([row["ticked"] == "1" for row in csv.DictReader(file, delimiter="\t")])


def main(lexmap: Installation) -> None:
    lexmap.run("study", "starting", "--suggestions", LABELS)
    lexmap.set_up_django()
    from annotation.resources.profiles import Setting
    from annotation.resources.reading import parallel_corpora
    from annotation.runs.ranking import pairs_of
    from annotation.studies.choosing import study_named
    from annotation.studies.making import word_lists

    links = starting_links()
    study, fitted = study_named("starting"), {}
    sides = study.source, study.target
    for translations, corpora in product(
        [list(word_lists(*sides)), []], [parallel_corpora(*sides), []]
    ):
        setting = Setting(*sides, translations, corpora, silent)
        for encoder in ("none", LABSE):
            pairs = pairs_of(study, setting, encoder)
            fitted[pairs.variant] = [asdict(stage) for stage in fit_stages(pairs, links)]
    STARTING_WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with real_installation() as installation:
        main(installation)
