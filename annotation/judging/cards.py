"""A synset with its suggestions, laid out for a judge."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.template.loader import render_to_string

from annotation.common import array_files
from annotation.judging.models import Assignment
from annotation.resources.models import Concept, Word
from annotation.studies.models import Item, Purpose, Study
from lexmap.arrays import Arrays
from lexmap.lexicon import fold

Sense = dict[str, Any]
Group = dict[str, Any]
_FIELDS = "pk", "words", "definition", "examples", "pos", "root", "homonym", "labels", "author_id"


def senses_of(concepts: QuerySet[Concept]) -> list[Sense]:
    return [dict(sense) for sense in concepts.values(*_FIELDS)]


def _entry(sense: Sense) -> tuple[str, str, str, str]:
    return fold(", ".join(sense["words"])), sense["root"], sense["homonym"], sense["pos"]


def in_dictionary_order(senses: Iterable[Sense], pos: str) -> list[Sense]:
    """By word, with the synset's word class first. It owes nothing to the study's own order."""

    def place(sense: Sense) -> tuple[object, ...]:
        return 0 if sense["pos"] == pos else 2 if sense["pos"] else 1, _entry(sense), sense["pk"]

    return sorted(senses, key=place)


def grouped(senses: Sequence[Sense], ticks: Mapping[int, str], first: int = 1) -> list[Group]:
    """Neighbours that define the same word go under one heading."""
    for number, sense in enumerate(senses, first):
        # As text, which spares the template a locale lookup for each.
        sense.update(id=str(sense["pk"]), number=str(number), relation=ticks.get(sense["pk"], ""))
    groups = (list(group) for _, group in groupby(senses, _entry))
    return [{**group[0], "senses": group} for group in groups]


def render_card(study: Study, assignment: Assignment) -> str:
    item, judgement = assignment.item, assignment.judgement
    ticks = dict(judgement.ticks.values_list("sense", "relation")) if judgement else {}
    senses = senses_of(Concept.objects.filter(pk__in=[*item.suggestions, *ticks]))
    suggested = set(item.suggestions)
    offered = in_dictionary_order(
        (one for one in senses if one["pk"] in suggested), item.synset.pos
    )
    if study.ranking:
        Assignment.objects.filter(pk=assignment.pk).update(assisted=True)
        scores = _scores(study.ranking, item.pk)
        offered.sort(key=lambda sense: -scores.get(sense["pk"], -np.inf))
    added = [sense for sense in senses if sense["pk"] not in suggested]
    context = {
        "study": study,
        "item": item,
        "synset": item.synset,
        "hypernyms": item.synset.hypernyms(),
        "groups": grouped(offered, ticks),
        "added": grouped(added, ticks, len(offered) + 1),
        "judgement": judgement,
        "said_none": judgement and not judgement.skipped and (judgement.none_reason or not ticks),
    }
    if assignment.purpose == item.purpose == Purpose.PRACTICE:
        context |= {"is_practice": True, "expected": Concept.objects.filter(pk__in=item.expected)}
    return render_to_string("judging/card.html", context)


def _scores(file: str, item: int) -> dict[int, float]:
    arrays = _ranking(file)
    own = np.flatnonzero(arrays["keys"] >> 32 == item)
    senses = arrays["keys"][own] & 0xFFFFFFFF
    return dict(zip(senses.tolist(), arrays["scores"][0, own].tolist(), strict=True))


@lru_cache(maxsize=4)
def _ranking(file: str) -> Arrays:
    return array_files.load(file, "keys", "scores")


def other_synsets(item: Item) -> list[tuple[str, list[Concept]]]:
    """For each of the synset's words, what else it means; the same word class first."""
    synset = item.synset
    words = {fold(word): word for word in synset.words}
    rows = Word.objects.filter(resource=synset.resource_id, text__in=words).exclude(concept=synset)
    found = sorted(rows.select_related("concept"), key=lambda row: row.concept.pos != synset.pos)
    meanings = [
        (word, [row.concept for row in found if row.text == key]) for key, word in words.items()
    ]
    return [(word, concepts) for word, concepts in meanings if concepts]
