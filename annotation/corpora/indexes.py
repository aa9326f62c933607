"""The suffix arrays of corpora. A worker builds them, and the web server keeps them open."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext_noop
from numpy.typing import NDArray

from annotation.common import array_files
from annotation.corpora.searched_pairs import pairs_keys, searched_pairs
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.models import Resource
from lexmap.arrays import Arrays, fingerprint, pack_lines
from lexmap.progress import Progress, silent
from lexmap.text.concordance import Concordance
from lexmap.text.suffix_index import SuffixIndex, shown_form

_opening = threading.Lock()  # so that requests which come together load them once


class Lines:
    """Texts that stay in one block of bytes until one is asked for."""

    def __init__(self, packed: Sequence[NDArray[np.uint8]]) -> None:
        block = np.concatenate([pack_lines([""]), *packed])
        self._breaks, self._block = np.flatnonzero(block == ord("\n")), block.tobytes()

    def __getitem__(self, number: int) -> str:
        return self._block[self._breaks[number] + 1 : self._breaks[number + 1]].decode()


@dataclass(frozen=True)
class Indexes:
    """Pairs are counted through the corpora, as in `Hits.passages`."""

    languages: tuple[str, str]
    corpora: Sequence[Resource]
    sides: Sequence[Concordance]
    texts: Sequence[Lines]  # each side's, as they are shown
    documents: Lines  # the name of each pair's document

    def corpus_of(self, pair: int) -> Resource:
        return self.corpora[int(self.sides[0].firsts.searchsorted(pair, "right")) - 1]


def _keys(corpora: Sequence[Resource]) -> tuple[str, ...]:
    return tuple(fingerprint("concordance", key) for key in pairs_keys(corpora))


def _build(corpus: Resource, progress: Progress = silent) -> Arrays:
    """Return the names of the documents, and each side's arrays under “0.” and “1.”."""
    documents, *sides = zip(*searched_pairs(corpus, progress), strict=True)
    arrays = {"documents": pack_lines(list(map(shown_form, documents)))}
    for side, texts in enumerate(sides):
        own = {**SuffixIndex.build(texts), "shown": pack_lines(list(map(shown_form, texts)))}
        arrays |= {f"{side}.{name}": array for name, array in own.items()}
    return arrays


def _indexes(
    languages: tuple[str, str], corpora: Sequence[Resource], stored: Sequence[Arrays]
) -> Indexes:
    def side_of(corpus: Resource, arrays: Arrays, language: str) -> Arrays:
        prefix = f"{corpus.language_pair.index(language)}."
        return {name[2:]: array for name, array in arrays.items() if name.startswith(prefix)}

    sides = [
        [side_of(corpus, arrays, language) for corpus, arrays in zip(corpora, stored, strict=True)]
        for language in languages
    ]
    return Indexes(
        languages,
        corpora,
        [Concordance(list(map(SuffixIndex, side))) for side in sides],
        [Lines([arrays["shown"] for arrays in side]) for side in sides],
        Lines([arrays["documents"] for arrays in stored]),
    )


def built(languages: tuple[str, str], corpora: Sequence[Resource]) -> Indexes:
    """Return the indexes, building in this process any that is not cached."""
    keyed = zip(_keys(corpora), corpora, strict=True)
    stored = [array_files.cached(key, partial(_build, corpus)) for key, corpus in keyed]
    return _indexes(languages, corpora, stored)


def opened(languages: tuple[str, str], corpora: Sequence[Resource]) -> Indexes:
    """Raises `NotStored` until the job of `plan_indexing` is done."""
    keys = _keys(corpora)
    with _opening:
        return _opened(languages, tuple(corpora), keys)


@lru_cache(maxsize=2)
def _opened(
    languages: tuple[str, str], corpora: tuple[Resource, ...], keys: tuple[str, ...]
) -> Indexes:
    return _indexes(languages, corpora, list(map(array_files.required, keys)))


def plan_indexing(corpora: Sequence[Resource]) -> Job:
    ids = [one.pk for one in corpora]
    subject, key = ", ".join(map(str, corpora)), fingerprint("indexing", ids)
    job = plan(index, gettext_noop("Concordance"), subject, key=key, corpus_ids=ids)
    job.is_quick = True
    return job


def index(work: Work, *, key: str, corpus_ids: list[int]) -> None:
    corpora = require_present(corpus_ids)
    for done, (cache_key, corpus) in enumerate(zip(_keys(corpora), corpora, strict=True)):
        work.report(gettext_noop("Indexing the corpora"), done / len(corpus_ids))
        array_files.cached(cache_key, partial(_build, corpus, work.report))
    with work.finishing(reverse("concordance")):
        pass
