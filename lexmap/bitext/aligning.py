"""Aligning the sentences of documents and their translations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexmap.arrays import Encode, Floats
from lexmap.bitext.axis import sentence_starts
from lexmap.bitext.bitext import Bitext, Document
from lexmap.bitext.groups import Group, groups_along
from lexmap.bitext.omissions import Omission, omissions_among
from lexmap.bitext.parameters import METHODS, PAPERS, Parameters
from lexmap.bitext.refining import refine
from lexmap.bitext.stamps import StampedText, shared_series
from lexmap.errors import InputError, require_one_of
from lexmap.progress import Progress, silent

MAX_SENTENCES = 300_000  # a side


@dataclass(frozen=True)
class Aligned:
    """One document. Every sentence is in just one group."""

    groups: list[Group]
    points: Floats  # SIMR's, in characters
    omissions: list[Omission]


def align(
    documents: Sequence[Document],
    languages: tuple[str, str] = ("", ""),
    translations: Iterable[tuple[str, str]] = (),
    encoders: Sequence[Encode] = (),
    method: str = "refined",
    parameters: Parameters = PAPERS,
    progress: Progress = silent,
) -> list[Aligned]:
    """Languages, if known, choose the stop lists and the stemmers. GSA uses no encoder.

    Documents whose lines have counters or time stamps are aligned without those first. That
    shows which of them both sides share, and only those are then used as evidence.
    """
    require_one_of(method, METHODS)
    counts = [sum(len(document[side]) for document in documents) for side in (0, 1)]
    if not 0 < min(counts) <= max(counts) <= MAX_SENTENCES:
        raise InputError("Each side must have 1 to {limit:,} sentences.", limit=MAX_SENTENCES)
    aligned = partial(_aligned, languages, list(translations), method, parameters, progress)
    stamped = [(StampedText.of(source), StampedText.of(target)) for source, target in documents]
    if not any(text.series for texts in stamped for text in texts):
        return aligned(documents, encoders)
    found = aligned([(source.sentences, target.sentences) for source, target in stamped], ())
    shared = [shared_series(texts, own.groups) for texts, own in zip(stamped, found, strict=True)]
    seen = [
        (source.with_stamps(series[0]), target.with_stamps(series[1]))
        for (source, target), series in zip(stamped, shared, strict=True)
    ]
    if encoders or any(map(any, shared)):
        found = aligned(seen, encoders)
    return list(map(_in_original, found, seen, stamped, documents))


def _in_original(
    found: Aligned, seen: Document, texts: Sequence[StampedText], original: Document
) -> Aligned:
    """Return the alignment of `seen`, counted in the original sentences and characters."""
    path = np.array([(0, 0), *((group.source.stop, group.target.stop) for group in found.groups)])
    cuts, corners, points = [], [], []
    for side, text in enumerate(texts):
        starts = sentence_starts(original[side])[text.cuts]
        cuts.append(text.cuts[path[:, side]])
        corners.append(starts[path[:, side]])
        points.append(np.interp(found.points[:, side], sentence_starts(seen[side]), starts))
    return Aligned(
        groups_along(np.column_stack(cuts), (group.confidence for group in found.groups)),
        np.column_stack(points),
        omissions_among(np.column_stack(cuts), np.column_stack(corners).astype(np.float64)),
    )


def _aligned(
    languages: tuple[str, str],
    translations: Iterable[tuple[str, str]],
    method: str,
    parameters: Parameters,
    progress: Progress,
    documents: Sequence[Document],
    encoders: Sequence[Encode],
) -> list[Aligned]:
    bitext = Bitext(documents, languages, translations)
    points = bitext.points(parameters, progress)
    if method == "gsa":
        from lexmap.bitext.gsa import geometric_path  # scipy.special is slow to load

        path = geometric_path(bitext, points)
        confidences: Floats = np.ones(len(path) - 1)
    else:
        path, confidences = refine(bitext, points, encoders, progress)
    places, origins = bitext.places(path), bitext.places(bitext.bounds)
    cuts = path.sum(axis=1).searchsorted(bitext.bounds.sum(axis=1))
    own_points = np.split(points, points[:, 0].searchsorted(origins[1:-1, 0]))
    return [
        Aligned(
            groups_along(path[first : last + 1] - path[first], confidences[first:last].tolist()),
            own - origin,
            omissions_among(path[first : last + 1], places[first : last + 1]),
        )
        for first, last, own, origin in zip(cuts, cuts[1:], own_points, origins, strict=False)
    ]
