"""Each method against the judges, out of fold, and an ablation: python -m benchmarks.ranker"""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.installation import Installation
from benchmarks.real_data import DATA, real_installation
from benchmarks.report import print_table
from benchmarks.starting_weights import LABELS, LABSE, fit_stages, starting_links
from lexmap.evaluation.accuracy import Choices, accuracy
from lexmap.progress import silent
from lexmap.ranking.evidence import gather
from lexmap.ranking.features import REASONS
from lexmap.ranking.ranker import rank
from lexmap.spaces.encoder import RECOMMENDED_ENCODER

RUNS = {
    "random": ["random"],
    "lsa": ["lsa", "--select", "top:2"],
    "alignment": ["alignment", "--select", "top:2"],
    "encoder, LaBSE": ["encoder", "--encoder", LABSE, "--select", "top:2"],
    "ranker, no encoder, no judgements": ["ranker", "--encoder", "none", "--train", "none"],
    "ranker, no encoder": ["ranker", "--encoder", "none"],
    "ranker, no judgements": ["ranker", "--train", "none"],
    "ranker": ["ranker"],
}


def scored(lexmap: Installation, study: str, arguments: list[str]) -> dict[str, float]:
    """By the scorer that comes with the data."""
    lexmap.run("run", study, "--method", *arguments, "--out", "run.tsv")
    command = [
        sys.executable,
        DATA.parent / "tools/score.py",
        DATA / study,
        lexmap.folder / "run.tsv",
    ]
    return dict(json.loads(subprocess.check_output(command)))  # type: ignore[arg-type]


def results(lexmap: Installation) -> Iterator[list[object]]:
    for name, arguments in RUNS.items():
        own = scored(lexmap, "kbbi-study", arguments)
        others = [
            "—"
            if arguments[0] in ("lsa", "alignment")
            else scored(lexmap, study, arguments)["top1"]
            for study in ("mwsa/eu", "mwsa/bg")
        ]
        yield [name, own["f1"], own["top1"], own["recall_at_5"], *others]


def ablation(encoder: str) -> Iterator[list[object]]:
    """Refits every stage without one group of features: on the starting labels, then the study."""
    from annotation.judging.panels import counted_answers, load_panel
    from annotation.resources.profiles import Setting
    from annotation.resources.reading import parallel_corpora
    from annotation.runs.ranking import pairs_of, ranking_task
    from annotation.studies.choosing import study_named
    from annotation.studies.making import word_lists

    study, starting = study_named("kbbi-study"), study_named("starting")
    sides = study.source, study.target
    setting = Setting(*sides, list(word_lists(*sides)), parallel_corpora(*sides), silent)
    task = ranking_task(study, study, setting, encoder)
    panel = load_panel(study, counted_answers(study)).panel
    groups = {"nothing": (), **{name: reason.features for name, reason in REASONS.items()}}
    for name, left_out in groups.items():
        if left_out and not set(left_out) & set(task.columns):
            continue
        stages = fit_stages(pairs_of(starting, setting, LABSE), starting_links(), left_out)
        everything = gather(pairs_of(study, setting, encoder), stages)
        columns = {key: column * (key not in left_out) for key, column in everything.items()}
        examples = replace(task.examples, columns=columns)
        scores = rank(replace(task, columns=columns, examples=examples, stages=stages))
        assert scores.selected is not None
        found = accuracy(
            panel, panel.majority, Choices.of(scores.draws, scores.selected, panel.suggestions)
        )
        chances, links = scores.draws[0], panel.majority
        loss = -np.log(np.where(links, chances, 1 - chances)).mean()
        yield [name, found.f1, found.first_choice, f"{loss:.4f}"]
        if not left_out:
            bins = np.digitize(chances, [0.1, 0.3, 0.5, 0.7, 0.9])
            pairs = (
                f"{chances[bins == at].mean():.2f}: {links[bins == at].mean():.2f}"
                for at in range(6)
            )
            print("Predicted and observed share of links:", ", ".join(pairs), file=sys.stderr)


if __name__ == "__main__":
    with real_installation() as installation:
        header = ["Method", "F1", "First choice", "Links in the top 5", "mwsa/eu", "mwsa/bg"]
        print_table(header, results(installation))
        if "--ablation" in sys.argv:
            installation.run("study", "starting", "--suggestions", LABELS)
            installation.set_up_django()
            print_table(
                ["Without", "F1", "First choice", "Log loss"], ablation(RECOMMENDED_ENCODER)
            )
