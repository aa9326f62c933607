"""How the paper's methods do under each setting: python -m benchmarks.defaults"""

from itertools import product

import numpy as np

from benchmarks.real_data import real_installation
from benchmarks.report import print_table
from lexmap.arrays import Floats
from lexmap.evaluation.accuracy import Choices, accuracy_counts, accuracy_measures
from lexmap.evaluation.agreement import Agreement
from lexmap.mapping.methods import map_senses
from lexmap.mapping.settings import Settings
from lexmap.progress import silent

F1, FIRST = 2, 3


def measure(name: str, method: str, settings: Settings) -> tuple[Floats, float]:
    """Accuracy counts by synset, averaged over draws, and the mean kappa."""
    from annotation.judging.panels import counted_answers, load_panel
    from annotation.runs.problems import load_problem
    from annotation.runs.recipes import default_corpora
    from annotation.studies.choosing import study_named

    study = study_named(name)
    panel = load_panel(study, counted_answers(study)).panel
    problem, _ = load_problem(study, default_corpora(study), settings, silent)
    scores, selected = map_senses(method, problem, settings)
    choices = Choices.of(scores.draws, selected, panel.suggestions)
    counts = accuracy_counts(panel, panel.majority, choices).mean(axis=0)
    return counts, Agreement(panel).column(selected).cells[0].kappa


def figure(counts: Floats, which: int) -> float:
    return float(accuracy_measures(counts.sum(axis=0))[which])


def cross_validated(candidates: list[Floats]) -> float:
    """First choice right, when each fifth of the synsets gets the setting best on the rest."""
    folds = np.random.default_rng(0).permutation(len(candidates[0])) % 5
    held_out = [
        max(candidates, key=lambda counts: figure(counts[folds != fold], FIRST))[folds == fold]
        for fold in range(5)
    ]
    return figure(np.vstack(held_out), FIRST)


def main() -> None:
    methods = "lsa", "frequency"
    grid = list(product(("log-entropy", "tf-idf", "none"), (False, True), (True, False)))
    counts = {
        method: [measure("kbbi-study", method, Settings("auto", *one))[0] for one in grid]
        for method in methods
    }
    print_table(
        ["Weighting", "Stopwords", "Unit terms", *methods],
        (
            [weighting, "kept" if kept else "removed", "yes" if unit else "no"]
            + [figure(counts[method][at], FIRST) for method in methods]
            for at, (weighting, kept, unit) in enumerate(grid)
        ),
    )
    print(
        "\nCross-validated:",
        {method: f"{cross_validated(counts[method]):.3f}" for method in methods},
    )
    seeds = [measure("kbbi-study", "lsa", Settings(seed=seed))[0] for seed in range(5)]
    print("LSA by seed:", [f"{figure(one, FIRST):.3f}" for one in seeds])
    print(f"Random: {figure(measure('kbbi-study', 'random', Settings())[0], FIRST):.3f}")

    rows = []
    for rule in ("top:1", "top:2", "top:3", "mean", "minmax:50", "minmax:90"):
        results = (
            measure(name, "lsa", Settings(select=rule)) for name in ("kbbi-study", "mwsa/en")
        )
        rows.append(
            [rule, *(value for one, kappa in results for value in (kappa, figure(one, F1)))]
        )
    print_table(["Rule", "kbbi-study kappa", "F1", "mwsa/en kappa", "F1"], rows)


if __name__ == "__main__":
    with real_installation() as installation:
        installation.set_up_django()
        main()
