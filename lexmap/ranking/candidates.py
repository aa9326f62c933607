"""Wider suggestions: every lead is followed, and the best-scored senses are kept."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexmap.arrays import Floats, Ints, paired
from lexmap.errors import translatable
from lexmap.mapping.selection import ranks
from lexmap.mapping.suggestions import ORIGINS, Suggestions
from lexmap.progress import Progress, silent
from lexmap.ranking.lexical import Lexical
from lexmap.ranking.weights import Linear
from lexmap.spaces.sparse_rows import PairDots, scale_rows, strongest

_SYNSETS_AT_ONCE = 500
_WORDS = 70  # for a synset, whose senses are then scored
_NEAREST = 5
_FEWEST, _MOST = 3, 150  # suggestions that a synset keeps
_RARE = 300  # senses; a stem in more definitions than this finds no neighbour by itself
# These were set by how well they bring back a quarter of the translations, held out.
_TRUST = {
    **{"translations": 4, "corpus": 3.1, "partner": 1.1, "shared": 0.75, "cognate": 0.5},
    **{"below": 0.5, "defining": 0.4, "synonym": 0.35, "phrase": 0.25, "root": 0.25},
    **{"related": 0.25, "gloss": 0.1},
}
# The weights of a word's leads, of its synset's, and of its best sense.
_LEADS, _ALL_LEADS, _MODEL = 1.35, 0.4, 0.25
_LISTED, _DEFINING, _MEANINGS = 0.3, 0.15, 0.2  # and of three signs that it is a common word
# A judge who sees a word can look up its other senses, but cannot think of every missing word.
# So a word's best sense may get in on the word's own score, on the senses' scale by this shift.
_NEW_WORD = -0.7
_FAINT = 0.02  # the strength of no lead at all
_BY_ENCODER = 10.0  # a nearness above any cosine, which marks an encoder's find
_ORIGIN_OF = {"partner": "corpus", "shared": "synonym", "defining": "synonym"} | dict.fromkeys(
    ("gloss", "root", "phrase", "below"), "related"
)


@dataclass(frozen=True)
class Candidates:
    suggestions: Suggestions  # senses by their rows in the profile, in that order
    origins: Ints  # a bit for each of ORIGINS


def widen(
    lexical: Lexical,
    model: Linear,
    synsets: Ints,
    mean_length: float,
    nearest: Ints | None = None,
    progress: Progress = silent,
) -> Candidates:
    """`nearest` may add, for each synset, a row of senses that an encoder found."""
    target = lexical.bridge.target
    usable = 1.0 - target.xref
    senses_of = sparse.csr_array(scale_rows(target.headwords, usable).T)
    by_stem = sparse.csr_array(scale_rows(lexical.entries, usable).T)
    by_stem = scale_rows(by_stem, np.diff(by_stem.indptr) <= _RARE)
    parts = []
    order = np.argsort(synsets)
    for start in range(0, len(order), _SYNSETS_AT_ONCE):
        progress(translatable("Finding the suggestions"), start / len(order))
        block = order[start : start + _SYNSETS_AT_ONCE]
        near = _by_definition(lexical, synsets[block], by_stem)
        if nearest is not None:
            rows = np.repeat(np.arange(len(block)), nearest.shape[1])
            found = nearest[block].ravel()
            near += sparse.csr_array((_BY_ENCODER * usable[found], (rows, found)), near.shape)
        rows, *rest = _scored(lexical, model, synsets[block], senses_of, near)
        parts.append((block[rows].astype(np.int32), *rest))
    owners, senses, scores, origins = map(np.concatenate, zip(*parts, strict=True))
    room = min(round(mean_length * len(synsets)), len(scores))
    kept = np.argsort(-scores, kind="stable")[:room]
    kept = kept[np.lexsort((senses[kept], owners[kept]))]
    sizes = np.bincount(owners[kept], minlength=len(synsets))
    return Candidates(Suggestions(sizes, senses[kept].astype(np.int64)), origins[kept])


def _by_definition(lexical: Lexical, synsets: Ints, by_stem: sparse.csr_array) -> sparse.csr_array:
    source = lexical.bridge.source
    glosses = lexical.translated(source.definition[synsets] + source.headwords[synsets])
    return strongest(glosses @ by_stem, _NEAREST)


def _scored(
    lexical: Lexical,
    model: Linear,
    synsets: Ints,
    senses_of: sparse.csr_array,
    near: sparse.csr_array,
) -> list[NDArray[Any]]:
    """Each candidate of these ascending synsets: its synset's place, sense, score and origins."""
    leads = lexical.leads.of(synsets)
    every = leads | lexical.leads.fainter(synsets)
    words = strongest(sum(_TRUST[name] * strength for name, strength in every.items()), _WORDS)
    found = sparse.csr_array((words + leads["translations"]) @ senses_of + near)
    found.eliminate_zeros()
    found.sort_indices()
    pool = Suggestions(np.diff(found.indptr), found.indices.astype(np.int64))
    filled = np.flatnonzero(pool.sizes)
    if not len(filled):
        return [np.zeros(0, np.int32)] * 4
    columns = lexical.of(
        synsets[pool.synsets], pool.senses, {name: one[filled] for name, one in leads.items()}
    )
    nearness = near[pool.synsets, pool.senses]
    origins = (nearness > 0) << ORIGINS.index("nearest")
    word_of = PairDots(lexical.words, pool.senses)
    for name, lead in every.items():
        origins |= (word_of(lead, pool.synsets) > 0) << ORIGINS.index(_ORIGIN_OF.get(name, name))
    strength = word_of(words, pool.synsets) + _FAINT * (1 + nearness)
    bridge, own_words = lexical.bridge, lexical.words[pool.senses]
    prior = _ALL_LEADS * np.log(words.sum(axis=1) + _FAINT)[pool.synsets] + own_words @ (
        _LISTED * np.log1p(bridge.listed.sum(axis=0))
        + _DEFINING * np.log1p(bridge.target.definition.sum(axis=0))
        + _MEANINGS * np.log1p(bridge.target.meanings)
    )
    scores = model(columns)

    word = lexical.first_words[pool.senses]
    order = np.lexsort((-scores, word, pool.synsets))
    leading = np.diff(paired(pool.synsets, word)[order], prepend=-1) != 0
    best = order[leading]
    of_word = _LEADS * np.log(strength[best]) + prior[best] + _MODEL * scores[best]
    scores[best] = np.maximum(scores[best], of_word + _NEW_WORD)
    place = ranks(scores, pool)
    scores[place < _FEWEST] += 100
    kept = place < _MOST
    return [
        pool.synsets[kept],
        pool.senses[kept].astype(np.int32),
        scores[kept].astype(np.float32),
        origins[kept].astype(np.int8),
    ]


def nearest_senses(synsets: Floats, senses: Floats, count: int = 2 * _NEAREST) -> Ints:
    """Each synset's nearest senses by an encoder's vectors."""
    centred = [side.astype(np.float32) for side in (synsets, senses)]
    for side in centred:
        side -= side.mean(axis=0) * len(side) / (len(side) + 5)
        side /= np.maximum(np.linalg.norm(side, axis=1, keepdims=True), 1e-9)
    count = min(count, len(senses))
    blocks = (centred[0][at : at + 256] @ centred[1].T for at in range(0, len(synsets), 256))
    return np.vstack([np.argpartition(-block, count - 1, axis=1)[:, :count] for block in blocks])
