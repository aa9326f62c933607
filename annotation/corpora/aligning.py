"""The job that aligns a corpus's sentences, and the one that makes a corpus of the result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext_noop

from annotation.common import bulk
from annotation.common.messages import message
from annotation.corpora.checking import examined
from annotation.corpora.groups import FIELDS, IS_DOUBTFUL, group_rows
from annotation.corpora.kept_corrections import keep_corrections
from annotation.corpora.models import Alignment, Document, Group, Health
from annotation.corpora.passages import (
    passages_of,
    replace_corpus,
)
from annotation.jobs.models import Job
from annotation.jobs.queue import plan
from annotation.jobs.work import Work
from annotation.resources.choosing import require_present
from annotation.resources.embeddings import stored_encoders
from annotation.resources.models import Resource
from annotation.resources.reading import listed_translations
from lexmap import __version__
from lexmap.bitext.faults import Fault
from lexmap.bitext.groups import DOUBTFUL
from lexmap.bitext.parameters import PAPERS, Parameters
from lexmap.errors import InputError
from lexmap.formats.corpus import Passage
from lexmap.lexicon import MAX_NAME_LENGTH
from lexmap.progress import Progress
from lexmap.spaces.encoder import models_signature
from lexmap.text.sentences import split_sentences

if TYPE_CHECKING:
    from lexmap.bitext.aligning import Aligned

_PLOTTED = 1000  # points of a document


def plan_alignment(
    corpus: Resource, encoder: str, method: str = "refined", parameters: Parameters = PAPERS
) -> Job:
    settings = {"method": method, "parameters": str(parameters)}
    settings["encoder"] = encoder if method == "refined" and encoder else "none"
    title = gettext_noop("Alignment")
    return plan(run_alignment, title, corpus.name, corpus_id=corpus.pk, **settings)


def run_alignment(work: Work, *, corpus_id: int, **settings: str) -> None:
    from lexmap.bitext.aligning import align

    [corpus] = require_present([corpus_id])
    (passages, faults), languages = _mended(corpus, work.report), corpus.language_pair
    work.report(gettext_noop("Cutting the sentences"))
    sides = (split_sentences([one[side] for one in passages]) for side in (1, 2))
    texts = list(zip(*sides, strict=True))
    encoders = stored_encoders(settings["encoder"], work.report)
    found = align(
        texts,
        languages,
        listed_translations(languages),
        encoders,
        settings["method"],
        Parameters.parse(settings["parameters"]),
        work.report,
    )
    if encoders:
        settings["models"] = models_signature([encoder.key for encoder in encoders])
    parts = {**settings, "corpus": corpus.signature, "lexmap": __version__}
    require_present([corpus_id])
    alignment = Alignment.objects.create(
        corpus=corpus, job=work.job, signature="|".join(map(":".join, parts.items()))
    )
    summaries = [_summary(*one) for one in zip(_names(passages), faults, found, strict=True)]
    fields = "name", "fault", "points", "pairs", "doubtful", "omitted"
    bulk.insert(Document, fields, summaries, alignment=alignment)
    ids = alignment.documents.order_by("pk").values_list("pk", flat=True)
    rows = (
        (pk, *row)
        for pk, text, own in zip(ids, texts, found, strict=True)
        for row in group_rows([(one.sentences(text), one.confidence) for one in own.groups])
    )
    saving = work.counter(gettext_noop("Saving"), sum(len(one.groups) for one in found))
    bulk.insert(Group, ("document", *FIELDS), rows, saving)
    kept = keep_corrections(alignment)
    said = message(
        "Pairs: {pairs:,}. Doubtful groups: {doubtful:,}. Sentences in omissions: {omitted:,}. "
        "Faulty documents, left out: {faulty:,}.",
        **totals(alignment),
    )
    with work.finishing(alignment.get_absolute_url(), said):
        alignment.publish()
        if kept:
            work.tell(said, message("Corrected and confirmed groups kept: {kept:,}.", kept=kept))


def totals(alignment: Alignment) -> dict[str, int]:
    """Count what the alignment gives. Of a faulty document, only the confirmed pairs count."""
    sums = {
        name: Sum(name, filter=Q(fault=0), default=0) for name in ("pairs", "doubtful", "omitted")
    }
    counts = alignment.documents.aggregate(**sums, faulty=Count("pk", filter=Q(fault__gt=0)))
    if counts["faulty"]:
        counts["pairs"] += pair_groups(alignment).filter(document__fault__gt=0).count()
    return counts


def _mended(corpus: Resource, progress: Progress) -> tuple[list[Passage], list[int]]:
    """Swapped passages are turned round. Each has the fault that no alignment can mend, or 0."""
    health = Health.objects.filter(corpus=corpus).first() or examined(corpus, progress)
    passages, lasting = (
        passages_of(corpus),
        (Fault.WRONG_LANGUAGE, Fault.UNTRANSLATED, Fault.DUPLICATE),
    )
    for pk in health.faults[Fault.SWAPPED.code]:
        passages[pk] = passages[pk].turned()
    faults = {pk: int(fault) for fault in lasting for pk in health.faults[fault.code]}
    return list(passages.values()), [faults.get(pk, 0) for pk in passages]


def _names(passages: Sequence[Passage]) -> Iterator[str]:
    """Passages that share a document are numbered."""
    every, seen = Counter(one.document for one in passages), Counter[str]()
    for name in (one.document for one in passages):
        seen[name] += 1
        yield f"{name}/{seen[name]}" if every[name] > 1 else name


def _summary(name: str, fault: int, aligned: "Aligned") -> tuple[Any, ...]:
    groups, points = aligned.groups, aligned.points
    return (
        name,
        fault,
        points[:: len(points) // _PLOTTED + 1].astype(int).tolist(),
        sum(bool(one.source and one.target) for one in groups),
        sum(fault > 0 or one.confidence < DOUBTFUL for one in groups),
        sum(one.sentences for one in aligned.omissions),
    )


def pair_groups(alignment: Alignment, *, doubtful: bool = True) -> QuerySet[Group]:
    """Return the groups that runs and downloads get, which all have both sides."""
    groups = alignment.groups.filter(
        Q(document__fault=0) | Q(is_confirmed=True), source_count__gt=0, target_count__gt=0
    )
    return groups if doubtful else groups.exclude(IS_DOUBTFUL)


def sentence_pairs(alignment: Alignment, *, doubtful: bool = True) -> Iterator[Passage]:
    """Return the pairs, each under its document's name."""
    groups = pair_groups(alignment, doubtful=doubtful)
    rows = groups.values_list("document__name", "sources", "targets")
    return (Passage(name, " ".join(one), " ".join(other)) for name, one, other in rows.iterator())


def plan_finer_corpus(alignment: Alignment, *, doubtful: bool = True) -> Job:
    title = gettext_noop("Sentence pairs")
    return plan(
        make_finer_corpus, title, str(alignment), alignment_id=alignment.pk, doubtful=doubtful
    )


def make_finer_corpus(work: Work, *, alignment_id: int, doubtful: bool) -> None:
    """Each pair is a document, and the granularity up:1 gives the old ones back."""
    if not (alignment := Alignment.objects.filter(pk=alignment_id, ready=True).first()):
        raise InputError("A resource that this job needs has been deleted.")
    [corpus], numbers, passages = require_present([alignment.corpus_id]), Counter[str](), []
    for name, *texts in sentence_pairs(alignment, doubtful=doubtful):
        numbers[name] += 1
        passages.append(Passage(f"{name}/{numbers[name]}"[-MAX_NAME_LENGTH:], *texts))
    said = message("The aligned sentences of “{name}”.", name=corpus.name)

    def record_use(made: Resource) -> None:
        # The revision was read before the pairs, so a change since then counts as unused.
        alignments = Alignment.objects.filter(corpus=corpus)
        alignments.filter(used_as=made).update(used_as=None)
        alignments.filter(pk=alignment_id).update(
            used_as=made, used_revision=alignment.revision, uses_doubtful=doubtful
        )

    replace_corpus(work, corpus, passages, "sentences", said, record_use)
