"""A wordnet's words: deriving them from its studies and its base, and asking which ones count."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.db.models.functions import Greatest
from django.utils.translation import gettext_noop

from annotation.accounts.models import User
from annotation.adjudication.links import (
    ADJUDICATED,
    AUTOMATIC,
    links_state,
    standing_decisions,
    study_links,
)
from annotation.common import bulk
from annotation.jobs.models import ACTIVE, Job
from annotation.jobs.queue import enqueue, plan
from annotation.jobs.work import Work
from annotation.judging.models import Relation
from annotation.judging.panels import counted_answers, load_panel
from annotation.resources.bases import base_words
from annotation.resources.models import Concept, Supplement, Word
from annotation.studies.models import Study
from annotation.wordnets.models import Fact, Lemma, Wordnet
from lexmap.arrays import Bools, fingerprint
from lexmap.lexicon import fold

BASE = "base"
_SMALL = 5000  # judgements and words of the base that a page can go through while it is asked for
# A word with several reasons goes by the first of these. A link by a study's rule counts as 1.
_TRUST = {
    **{Lemma.EDITOR: 0, ADJUDICATED: 0, AUTOMATIC: 2},
    **{Lemma.PROVISIONAL: 3, Lemma.UNCHECKED: 4, Lemma.CHECKED: 5},
}


class Row(NamedTuple):
    """A `Lemma`'s fields. The first three are its key."""

    synset: str
    folded: str
    reason: str
    word: str
    pos: str
    origin: str
    relation: str = Relation.EXACT.value
    study: int | None = None
    sense: int | None = None
    clashes: bool = False
    votes: int = 0
    judges: int = 0
    probability: float | None = None
    to_come: int = 0

    @property
    def sense_id(self) -> int | None:
        return self.sense


def best_first(lemma: Row | Lemma) -> tuple[str, int, float, str, int]:
    """Return the key that orders a synset's words. A word is spelt as its first reason has it."""
    share = lemma.votes / (lemma.judges or 1)
    return lemma.synset, _TRUST.get(lemma.origin, 1), -share, lemma.folded, lemma.sense_id or 0


def rows_of(lemmas: QuerySet[Lemma]) -> list[Row]:
    return [Row(*row) for row in bulk.raw_rows(lemmas.values_list(*Row._fields))]


def removal() -> Exists:
    """Whether an editor has taken a lemma's word out of its synset."""
    slot = {"wordnet": OuterRef("wordnet"), "synset": OuterRef("synset"), "key": OuterRef("folded")}
    return Exists(Fact.objects.filter(**slot, kind=Fact.WORD, is_current=True, value=""))


def standing(wordnet: Wordnet, *, provisional: bool = False) -> QuerySet[Lemma]:
    """The links that no editor has removed, of any relation, and the words that need no link."""
    apart = [Lemma.CHECKED] if wordnet.keeps_unchecked else [Lemma.CHECKED, Lemma.UNCHECKED]
    apart += [] if provisional else [Lemma.PROVISIONAL]
    return wordnet.lemmas.exclude(origin__in=apart).filter(~removal())


def members(wordnet: Wordnet, *, provisional: bool = False) -> QuerySet[Lemma]:
    """Those that make a word a member of its synset."""
    return standing(wordnet, provisional=provisional).filter(relation=Relation.EXACT)


def link_rows(study: Study) -> Iterator[Row]:
    """Yield a row for each word of each link, the provisional ones too."""
    links = study_links(study, provisional=True)
    synsets = {
        pk: rest
        for pk, *rest in bulk.raw_rows(study.items.values_list("pk", "synset__key", "synset__pos"))
    }
    senses = {
        pk: (words, pos)
        for ids in bulk.id_lists({link.sense for link in links})
        for pk, words, pos in Concept.objects.filter(pk__in=ids).values_list("pk", "words", "pos")
    }
    for link in links:
        (synset, pos), (words, own_pos) = synsets[link.item], senses[link.sense]
        probability = None if math.isnan(link.probability) else link.probability
        clashes = bool(pos and own_pos and pos != own_pos)
        origin = Lemma.PROVISIONAL if link.provisional else str(link.origin)
        for word in words:
            yield Row(
                *(synset, fold(word), f"{study.pk}:{link.sense}", word, pos),
                *(origin, link.relation, study.pk, link.sense),
                clashes,
                link.votes,
                link.judges,
                probability,
                link.to_come,
            )


def _settled_words(study: Study) -> set[tuple[str, str]]:
    """By synset: those that an adjudicator ruled on, or that all its judges saw without a tie."""
    judged = load_panel(study, counted_answers(study))
    panel, offered = judged.panel, judged.panel.suggestions
    quota = Greatest("wanted", "taken", 1)
    complete = study.items.filter(answered__gte=quota).values_list("pk", flat=True)
    items, judges = judged.items[offered.synsets], panel.judges[offered.synsets]
    is_decided = np.isin(items, list(standing_decisions(study).values_list("item", flat=True)))
    is_complete = np.isin(items, list(complete))
    spellings = defaultdict(list)
    for sense, text in bulk.raw_rows(
        Word.objects.filter(resource=study.target_id).values_list("concept", "text")
    ):
        spellings[sense].append(text)
    keys = dict(bulk.raw_rows(study.items.values_list("pk", "synset__key")))

    def words(chosen: Bools) -> set[tuple[str, str]]:
        pairs = zip(items[chosen].tolist(), offered.senses[chosen].tolist(), strict=True)
        return {(keys[item], text) for item, sense in pairs for text in spellings[sense]}

    return words(is_decided) | (
        words(is_complete) - words(is_complete & (2 * panel.votes == judges))
    )


def _base_rows(wordnet: Wordnet, studies: list[Study]) -> Iterator[Row]:
    if not wordnet.base:
        return
    seen = set().union(*map(_settled_words, studies))
    classes = dict(bulk.raw_rows(wordnet.source.imported.values_list("key", "pos")))
    for synset, words in base_words(wordnet.base, wordnet.source).items():
        for word in words:
            origin = Lemma.CHECKED if (synset, folded := fold(word)) in seen else Lemma.UNCHECKED
            yield Row(synset, folded, BASE, word, classes[synset], origin)


def _state(wordnet: Wordnet, studies: list[Study]) -> str:
    parts = [(study.pk, links_state(study)) for study in studies]
    maps = Supplement.objects.filter(wordnet__in=[wordnet.source_id, wordnet.base_id], ready=True)
    return fingerprint(parts, wordnet.base_id, sorted(maps.values_list("pk", "size")))


def refresh(wordnet: Wordnet) -> None:
    """Write only what has changed. The editors' own lemmas are kept by `editing`."""
    studies = list(wordnet.studies.filter(ready=True))
    state = _state(wordnet, studies)
    rows = [*(row for study in studies for row in link_rows(study)), *_base_rows(wordnet, studies)]
    wanted = {row[:3]: row for row in rows}
    derived = wordnet.lemmas.exclude(reason=Lemma.EDITOR).values_list("pk", *Row._fields)
    held = {row[1:4]: row for row in bulk.raw_rows(derived)}
    changed = (row for key, row in wanted.items() if held.get(key, ())[1:] != row)
    bulk.insert(
        Lemma, Row._fields, changed, replacing=["wordnet", *Row._fields[:3]], wordnet=wordnet
    )
    for ids in bulk.id_lists(row[0] for key, row in held.items() if key not in wanted):
        Lemma.objects.filter(pk__in=ids).delete()
    Wordnet.objects.filter(pk=wordnet.pk).update(state=state)


def catch_up(wordnet: Wordnet, user: User) -> bool:
    """Bring the lemmas up to date, or have a worker do it. Returns whether one is at it."""
    studies = list(wordnet.studies.filter(ready=True))
    if wordnet.state == _state(wordnet, studies):
        return False
    size = sum(
        (one.items.aggregate(n=Sum("answered"))["n"] or 0) + _SMALL * one.audits.count()
        for one in studies
    )
    if size + (wordnet.base.size if wordnet.base else 0) <= _SMALL:
        refresh(wordnet)
        return False
    with transaction.atomic():
        last = Job.objects.filter(pk__in=Wordnet.objects.filter(pk=wordnet.pk).values("job"))
        if not last.filter(state__in=ACTIVE).exists():
            last.delete()
            job = plan(run_refresh, gettext_noop("Update"), wordnet.name, wordnet_id=wordnet.pk)
            job.is_minor = job.is_quick = True
            Wordnet.objects.filter(pk=wordnet.pk).update(job=enqueue(job, user))
    return True


def run_refresh(work: Work, *, wordnet_id: int) -> None:
    wordnet = Wordnet.objects.get(pk=wordnet_id)
    work.report(gettext_noop("Reading the study"))
    refresh(wordnet)
    with work.finishing(wordnet.get_absolute_url()):
        pass
