"""A synset with its suggestions, laid out for a judge."""

from functools import lru_cache

import numpy as np
from django.template.loader import render_to_string

from annotation.common import array_files
from annotation.judging.entries import entries_html, in_dictionary_order, senses_of
from annotation.judging.models import Assignment
from annotation.resources.models import Concept, Word
from annotation.studies.models import Item, Purpose, Study
from lexmap.arrays import Arrays
from lexmap.lexicon import fold


def render_card(study: Study, assignment: Assignment) -> str:
    item, judgement = assignment.item, assignment.judgement
    ticks = dict(judgement.ticks.values_list("sense", "relation")) if judgement else {}
    senses = senses_of(Concept.objects.filter(pk__in=[*item.suggestions, *ticks]))
    suggested = set(item.suggestions)
    offered = in_dictionary_order((one for one in senses if one.pk in suggested), item.synset.pos)
    if study.ranking:
        Assignment.objects.filter(pk=assignment.pk).update(assisted=True)
        scores = _scores(study.ranking, item.pk)
        offered.sort(key=lambda sense: -scores.get(sense.pk, -np.inf))
    added = [sense for sense in senses if sense.pk not in suggested]
    context = {
        "study": study,
        "item": item,
        "synset": item.synset,
        "hypernyms": item.synset.hypernyms(),
        "offered": entries_html(offered, ticks),
        "added": entries_html(added, ticks, len(offered) + 1),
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
