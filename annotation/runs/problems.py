"""From a study in the database to a problem for the library."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.utils.translation import gettext_noop

from annotation.common import array_files
from annotation.judging.panels import pair_keys, study_suggestions
from annotation.resources.choosing import require_present
from annotation.resources.embeddings import stored_encoders
from annotation.resources.models import Concept, Resource
from annotation.resources.profiles import Setting
from annotation.resources.reading import texts_in_order, texts_of
from annotation.runs.ranking import ranking_task
from annotation.studies.models import Study
from lexmap.arrays import Arrays, Ints, fingerprint
from lexmap.mapping.problem import Problem
from lexmap.mapping.settings import Settings
from lexmap.mapping.suggestions import Suggestions
from lexmap.progress import Progress
from lexmap.spaces.matrix import TermDocumentMatrix, collection
from lexmap.text.terms import lexicon_terms


def load_problem(
    study: Study,
    corpora: Sequence[Resource],
    settings: Settings,
    progress: Progress,
    teacher: Study | None = None,
    translations: Sequence[Resource] = (),
) -> tuple[Problem, Ints]:
    """The problem, and the `pair_keys` of its suggestions."""
    progress(gettext_noop("Reading the study"), 0)
    items, stored = study_suggestions(study)
    synsets = list(study.items.order_by("position").values_list("synset", flat=True))
    senses, numbers = np.unique(stored.senses, return_inverse=True)

    def matrix() -> TermDocumentMatrix:
        sums = [one.checksum for one in (study.source, study.target, *corpora)]
        key = fingerprint("matrix", sums, settings.size and [settings.size, settings.seed])
        return TermDocumentMatrix.from_arrays(
            array_files.cached(key, lambda: _count(study, corpora, settings, progress))
        )

    setting = Setting(study.source, study.target, translations, corpora, progress)
    problem = Problem(
        languages=(study.source_language, study.target_language),
        synsets=texts_in_order(synsets),
        senses=texts_in_order(senses.tolist()),
        suggestions=Suggestions(stored.sizes, numbers),
        matrix=matrix,
        ranking=lambda: ranking_task(study, teacher, setting, settings.encoder),
        encoders=stored_encoders(settings.encoder, progress),
        cache=array_files.cached,
        progress=progress,
    )
    return problem, pair_keys(items, stored)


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
        terms[language] = lexicon_terms(texts for _, texts in texts_of(imported))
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
