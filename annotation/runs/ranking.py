"""From studies in the database to a task for the ranker."""

import numpy as np

from annotation.adjudication.links import linked_suggestions, standing_decisions
from annotation.common import array_files
from annotation.judging.panels import counted_answers, load_panel, pair_keys, study_suggestions
from annotation.resources.embeddings import stored_encoders
from annotation.resources.profiles import Setting
from annotation.resources.reading import parallel_corpora
from annotation.studies.making import word_lists
from annotation.studies.models import Study
from lexmap.arrays import Arrays, Ints, fingerprint, positions, text_digests
from lexmap.mapping.suggestions import Suggestions
from lexmap.ranking import STARTING_WEIGHTS
from lexmap.ranking.evidence import Pairs, gather
from lexmap.ranking.learning import Examples
from lexmap.ranking.lexical import Columns
from lexmap.ranking.ranker import RankingTask
from lexmap.ranking.weights import Stages, starting_weights


def ranking_task(
    study: Study, teacher: Study | None, setting: Setting, encoder: str
) -> RankingTask:
    """`teacher` is the study whose links are learnt from: this one, another, or none."""
    columns, stages = _features(study, setting, encoder)
    synsets = _synset_numbers(study)
    if teacher is None:
        nothing = np.zeros(len(synsets), bool)
        examples = Examples(columns, nothing, synsets).where(nothing)
    elif teacher == study:
        examples = examples_of(study, columns)
    else:
        sides = teacher.source, teacher.target
        if sides != (study.source, study.target):
            setting = Setting(
                *sides, list(word_lists(*sides)), parallel_corpora(*sides), setting.progress
            )
        examples = examples_of(teacher, _features(teacher, setting, encoder)[0])
    return RankingTask(columns, synsets, examples, stages)


def pairs_of(study: Study, setting: Setting, encoder: str) -> Pairs:
    _, stored = study_suggestions(study)
    synsets = np.array(study.items.order_by("position").values_list("synset", flat=True))
    suggestions = Suggestions(stored.sizes, setting.rows(1, stored.senses))
    encoders = stored_encoders(encoder, setting.progress)
    return Pairs(
        setting.lexical,
        setting.rows(0, synsets),
        suggestions,
        setting.texts,
        encoders,
        setting.progress,
    )


def examples_of(study: Study, columns: Columns) -> Examples:
    """Synsets that were judged or decided. An automatic link is never an example."""
    judged = load_panel(study, counted_answers(study))
    decided = np.isin(judged.items, list(standing_decisions(study).values_list("item", flat=True)))
    known = ((judged.panel.judges > 0) | decided)[judged.panel.suggestions.synsets]
    at = positions(judged.keys, pair_keys(*study_suggestions(study)))
    links = linked_suggestions(study, judged)[at]
    return Examples(columns, links, _synset_numbers(study)).where((at >= 0) & known[at])


def _features(study: Study, setting: Setting, encoder: str) -> tuple[Columns, Stages]:
    def compute() -> Arrays:
        pairs = pairs_of(study, setting, encoder)
        return {
            **gather(pairs, starting_weights()[pairs.variant]),
            "variant": np.array(pairs.variant),
        }

    models = [one.key for one in stored_encoders(encoder, setting.progress)]
    key = fingerprint("features", setting.key, study.checksum, models, STARTING_WEIGHTS.read_text())
    columns = dict(array_files.cached(key, compute))
    return columns, starting_weights()[str(columns.pop("variant"))]


def _synset_numbers(study: Study) -> Ints:
    """For each suggestion. By the synset's id, so that it is known again in another study."""
    keys = study.items.order_by("position").values_list("synset__key", flat=True)
    return text_digests(list(keys))[study_suggestions(study)[1].synsets]
