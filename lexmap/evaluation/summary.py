"""Everything that a paper reports about a study's judges and systems, with intervals."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from lexmap.arrays import Bools, Floats, ratio
from lexmap.errors import translatable
from lexmap.evaluation import coefficients, cohen
from lexmap.evaluation.accuracy import Choices, accuracy_counts, accuracy_measures, f1_of
from lexmap.evaluation.agreement import MIN_JUDGES, Agreement
from lexmap.evaluation.dawid_skene import dawid_skene
from lexmap.evaluation.findings import Comparison, JudgePair, JudgeSummary, Summary
from lexmap.evaluation.intervals import (
    RESAMPLES,
    Estimate,
    Statistic,
    bootstrap,
    corrected,
    estimates,
    paired_p_values,
)
from lexmap.evaluation.kappa import tick_kappa
from lexmap.evaluation.panel import Panel
from lexmap.evaluation.ratings import Ratings
from lexmap.evaluation.set_alpha import set_alpha
from lexmap.evaluation.stand_in import StandInTest
from lexmap.progress import Progress, silent

_FEWEST_SHARED = 10  # synsets, below which a judge's error rates would be noise
_F1 = 2  # its place among the accuracy measures


def summarise(
    panel: Panel,
    links: Bools,
    systems: Iterable[Choices],
    resamples: int = RESAMPLES,
    seed: int = 0,
    progress: Progress = silent,
) -> Summary:
    """Without resamples, there are values but no intervals and no paired tests."""
    judged = np.flatnonzero(panel.judges)  # the units: a synset that nobody judged is no evidence
    agreement, stand_in = Agreement(panel), StandInTest(panel)
    ratings, _ = Ratings.of_panel(panel)
    units = len(panel.judges)

    kappas, counts, verdicts = [_kappa_sums(agreement, None)], [], []
    for system in systems:
        progress(translatable("Comparing the runs"), 0)
        kappas.append(_kappa_sums(agreement, system.selected))
        counts.append(accuracy_counts(panel, links, system).mean(axis=0)[judged])
        verdicts.append(stand_in.verdict(system.selected[0]))
    kappas = [sums[judged] for sums in kappas]
    of_judges = [
        coefficients.coefficients(ratings, units),
        set_alpha(panel.answer_synsets, _ticked_senses(panel), units),
        cohen.with_the_others(ratings, units),
    ]
    statistics = [
        *(Statistic(one.sums[judged], one.measure) for one in of_judges),
        *(Statistic(sums, _kappa_measures) for sums in kappas),
        *(Statistic(sums, accuracy_measures) for sums in counts),
    ]
    nominal, on_sets, by_judge, *rest = bootstrap(statistics, resamples, seed, progress)
    of_kappa, of_accuracy = rest[: len(kappas)], rest[len(kappas) :]

    comparisons = []
    if resamples and len(counts) > 1:
        progress(translatable("Testing the differences"), 0)
        f1_sums, kappa_sums = [one[:, :3] for one in counts], [one[:, :2] for one in kappas[1:]]
        for name, sums, measure, values in [
            ("f1", f1_sums, f1_of, [one[:, _F1] for one in of_accuracy]),
            ("kappa", kappa_sums, _mean, [one[:, 0] for one in of_kappa[1:]]),
        ]:
            # Testing F1 against a system that selects nothing would only burden the correction.
            tested = [at for at, one in enumerate(counts) if name == "kappa" or one[:, 1].any()]
            if not (pairs := list(combinations(tested, 2))):
                continue
            p_values = paired_p_values(sums, measure, pairs, seed=seed)
            for (one, other), p, holm in zip(
                pairs, p_values, corrected(p_values, "holm"), strict=True
            ):
                [difference] = estimates((values[one] - values[other])[:, None])
                comparisons.append(Comparison(name, one, other, difference, p, holm))

    names = *coefficients.NAMES, "alpha_masi"
    return Summary(
        synsets=len(judged),
        shared_synsets=int((panel.judges > 1).sum()),
        links=int(panel.per_synset(links)[judged].sum()),
        measures=dict(zip(names, estimates(np.hstack([nominal, on_sets])), strict=True)),
        judges=_judges(panel, ratings, estimates(by_judge)),
        pairs=_pairs(panel, ratings),
        kappas=[estimates(values) for values in of_kappa],
        accuracies=[estimates(values) for values in of_accuracy],
        comparisons=comparisons,
        verdicts=verdicts,
    )


def _kappa_sums(agreement: Agreement, selected: Bools | None) -> Floats:
    """By synset, for each least number of judges: kappa, whether it counts, and `tick_sums`."""
    sums = agreement.sums(selected)
    kappas = np.where(agreement.defined, tick_kappa(sums).mean(axis=0), 0)
    each = np.column_stack([kappas, agreement.defined, sums.mean(axis=0)])
    return np.hstack([each * (agreement.panel.judges >= least)[:, None] for least in MIN_JUDGES])


def _mean(totals: Floats) -> Floats:
    return ratio(totals[..., 0], totals[..., 1])


def _kappa_measures(totals: Floats) -> Floats:
    rows = totals.reshape(len(totals), len(MIN_JUDGES), -1)
    return np.stack([_mean(rows), tick_kappa(rows[..., 2:])], axis=-1)


def _ticked_senses(panel: Panel) -> list[list[int]]:
    ticked: list[list[int]] = [[] for _ in panel.answer_synsets]
    senses = panel.suggestions.senses[panel.tick_suggestions]
    for answer, sense in zip(panel.tick_answers.tolist(), senses.tolist(), strict=True):
        ticked[answer].append(sense)
    return ticked


def _judges(panel: Panel, ratings: Ratings, kappas: Sequence[Estimate]) -> list[JudgeSummary]:
    answers = np.bincount(panel.answer_judges)
    shared = np.bincount(panel.answer_judges, panel.judges[panel.answer_synsets] > 1)
    ticks = np.bincount(panel.answer_judges[panel.tick_answers], minlength=len(answers))
    rates = dawid_skene(ratings).confusions.diagonal(axis1=1, axis2=2)
    rates = np.where(shared[:, None] >= _FEWEST_SHARED, rates, np.nan)
    return [
        JudgeSummary(
            synsets=int(answers[at]),
            shared_synsets=int(shared[at]),
            ticks_per_synset=float(ticks[at] / max(answers[at], 1)),
            kappa=kappas[at],
            sensitivity=float(rates[at, 1]),
            specificity=float(rates[at, 0]),
        )
        for at in range(len(answers))
    ]


def _pairs(panel: Panel, ratings: Ratings) -> list[JudgePair]:
    one, other = panel.answers_of(panel.answer_synsets)
    shared = np.zeros((ratings.shape[1],) * 2, np.int64)
    np.add.at(shared, (panel.answer_judges[one], panel.answer_judges[other]), 1)
    return [
        JudgePair(first, second, int(shared[first, second]), cohen.cohen_kappa(table))
        for first, second, table in cohen.pair_tables(ratings)
    ]
