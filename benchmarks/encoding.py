"""lexmap's encoding beside sentence-transformers' defaults: python -m benchmarks.encoding"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from benchmarks.real_data import real_installation
from benchmarks.report import print_table
from lexmap.arrays import Floats
from lexmap.evaluation.accuracy import Choices, accuracy
from lexmap.mapping.methods import map_senses
from lexmap.mapping.settings import Settings, encoder_models
from lexmap.progress import silent
from lexmap.spaces.encoder import RECOMMENDED_ENCODER, Encoder


def rows() -> Iterator[list[object]]:
    """The method encoder with top:2, on all entries of kbbi-study. Loading a model is not timed."""
    from django.conf import settings

    from annotation.judging.panels import counted_answers, load_panel
    from annotation.runs.problems import load_problem
    from annotation.studies.choosing import study_named

    study, chosen = study_named("kbbi-study"), Settings(select="top:2")
    panel = load_panel(study, counted_answers(study)).panel
    problem, _ = load_problem(study, [], chosen, silent)
    for name in encoder_models(RECOMMENDED_ENCODER):
        ours = Encoder(name, settings.DATA_FOLDER / "encoders")
        ways: list[Callable[[Sequence[str]], Floats]] = [
            partial(ours.model.encode, normalize_embeddings=True),
            ours.encode,
        ]
        row: list[object] = [name.removeprefix("sentence-transformers/")]
        for encode in ways:
            encode(["warm up"])
            started = time.perf_counter()
            scores, selected = map_senses("encoder", replace(problem, encoders=[encode]), chosen)
            rate = (len(problem.synsets) + len(problem.senses)) / (time.perf_counter() - started)
            choices = Choices.of(scores.draws, selected, panel.suggestions)
            row += [round(rate), accuracy(panel, panel.majority, choices).f1]
        yield row


if __name__ == "__main__":
    with real_installation() as installation:
        installation.set_up_django()
        print_table(["Model", "Defaults: texts/s", "F1", "lexmap: texts/s", "F1"], rows())
