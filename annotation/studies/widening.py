"""Suggestions from every lead that the resources offer, pruned by score."""

from collections.abc import Sequence

import numpy as np

from annotation.resources.embeddings import stored_encoders
from annotation.resources.models import Resource
from annotation.resources.profiles import Setting
from annotation.resources.reading import parallel_corpora
from lexmap.progress import Progress
from lexmap.ranking.candidates import nearest_senses, widen
from lexmap.ranking.encoded import entry_text
from lexmap.ranking.weights import starting_weights, variant


def wider_suggestions(
    source: Resource,
    target: Resource,
    translations: Sequence[Resource],
    synsets: Sequence[int],
    *,
    mean_length: float,
    encoder: str,
    progress: Progress,
) -> dict[int, dict[int, int]]:
    """For each synset, its senses with their origins."""
    setting = Setting(source, target, translations, parallel_corpora(source, target), progress)
    rows, bridge, nearest = setting.rows(0, np.array(synsets)), setting.lexical.bridge, None
    for encode in stored_encoders(encoder, progress)[:1]:  # it has to read the whole dictionary
        sides = setting.texts(0, rows), setting.texts(1, np.arange(len(setting.ids[1])))
        left, right = (encode(list(map(entry_text, side))) for side in sides)
        nearest = nearest_senses(left, right)
    model = starting_weights()[variant(bridge, encoder=False)].lexical
    found = widen(setting.lexical, model, rows, mean_length, nearest, progress)
    senses, origins = setting.ids[1][found.suggestions.senses].tolist(), found.origins.tolist()
    ends = np.cumsum(found.suggestions.sizes).tolist()
    return {
        synset: dict(zip(senses[start:end], origins[start:end], strict=True))
        for synset, start, end in zip(synsets, [0, *ends], ends, strict=False)
    }
