"""From a study in the database to a problem for the library."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from annotation.common import array_files, bulk
from annotation.judging.panels import pair_keys
from annotation.resources.choosing import require_present
from annotation.resources.models import Concept, Resource
from annotation.studies.models import Study
from lexmap.arrays import Arrays, Ints, fingerprint
from lexmap.mapping.problem import Problem
from lexmap.mapping.settings import Settings
from lexmap.mapping.suggestions import Suggestions
from lexmap.progress import Progress
from lexmap.spaces.matrix import TermDocumentMatrix, collection
from lexmap.text.terms import lexicon_terms


class Texts(NamedTuple):
    words: list[str]
    definition: str
    examples: list[str]


def load_problem(
    study: Study, corpora: Sequence[Resource], settings: Settings, progress: Progress
) -> tuple[Problem, Ints]:
    """The problem, and the `pair_keys` of its suggestions."""
    progress(gettext_noop("Reading the study"), 0)
    rows = study.items.order_by("position").values_list("pk", "synset", "suggestions")
    items, synsets, lists = zip(*rows, strict=True)
    stored = Suggestions.from_lists(lists)
    senses, numbers = np.unique(stored.senses, return_inverse=True)

    def matrix() -> TermDocumentMatrix:
        sums = [one.checksum for one in (study.source, study.target, *corpora)]
        key = fingerprint("counts", sums, settings.size and [settings.size, settings.seed])
        return TermDocumentMatrix.from_arrays(
            array_files.cached(key, lambda: _count(study, corpora, settings, progress))
        )

    problem = Problem(
        languages=(study.source_language, study.target_language),
        synsets=_texts_in_order(synsets),
        senses=_texts_in_order(senses.tolist()),
        suggestions=Suggestions(stored.sizes, numbers),
        matrix=matrix,
        cache=array_files.cached,
        progress=progress,
    )
    return problem, pair_keys(np.array(items), stored)


def _texts(concepts: QuerySet[Concept]) -> Iterator[tuple[int, Texts]]:
    for pk, *texts in concepts.values_list("pk", *Texts._fields).iterator():
        yield pk, Texts(*texts)


def _texts_in_order(ids: Sequence[int]) -> list[Texts]:
    found: dict[int, Texts] = {}
    for chunk in bulk.in_chunks(ids):
        found.update(_texts(Concept.objects.filter(pk__in=chunk)))
    return [found[id] for id in ids]


def _count(
    study: Study, corpora: Sequence[Resource], settings: Settings, progress: Progress
) -> Arrays:
    """Within one language, both lexicons share one set of rows."""
    lexicons = study.source, study.target
    chosen = collection(sum(one.documents for one in corpora), settings.size, settings.seed)
    terms, documents = {}, {}
    for done, language in enumerate(dict.fromkeys(one.language for one in lexicons)):
        progress(gettext_noop("Listing the terms"), done / 2)
        own = [one for one in lexicons if one.language == language]
        imported = Concept.objects.filter(resource__in=own, author=None)
        terms[language] = lexicon_terms(texts for _, texts in _texts(imported))
        documents[language] = _documents(corpora, language, chosen, progress)
    matrix = TermDocumentMatrix.count(documents, terms)
    return matrix.to_arrays()


def _documents(
    corpora: Sequence[Resource], language: str, chosen: Ints, progress: Progress
) -> Iterator[str]:
    """One side of the chosen documents, a corpus in memory at a time."""
    first, total = 0, sum(one.documents for one in corpora)
    for corpus in corpora:
        progress(gettext_noop("Counting terms"), first / total)
        side = "source" if corpus.language == language else "target"
        lines: dict[str, list[str]] = {}
        for document, text in corpus.passages.order_by("pk").values_list("document", side):
            lines.setdefault(document, []).append(text)
        require_present([corpus.pk])
        texts = list(lines.values())
        for at in chosen[(chosen >= first) & (chosen < first + len(texts))].tolist():
            yield "\n".join(texts[at - first])
        first += len(texts)
