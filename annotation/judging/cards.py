"""A synset with its suggestions, laid out for a judge."""

from functools import lru_cache

import numpy as np
from django.template.loader import render_to_string

from annotation.common import array_files
from annotation.judging.entries import Sense, entries_html, in_dictionary_order, numbered, senses_of
from annotation.judging.models import Assignment
from annotation.resources.models import Concept, Word
from annotation.studies.models import Item, Purpose, Study
from lexmap.arrays import Arrays, paired, unpaired
from lexmap.lexicon import fold

_NEVER_FOLDED = 5
_IN_VIEW = 0.9  # of the links that the ranker expects among a synset's suggestions


def render_card(study: Study, assignment: Assignment) -> str:
    item, judgement = assignment.item, assignment.judgement
    ticks = dict(judgement.ticks.values_list("sense", "relation")) if judgement else {}
    senses = senses_of(Concept.objects.filter(pk__in=[*item.suggestions, *ticks]))
    suggested = set(item.suggestions)
    offered = in_dictionary_order((one for one in senses if one.pk in suggested), item.synset.pos)
    added = [sense for sense in senses if sense.pk not in suggested]
    numbers = numbered([*offered, *added])
    folded: list[Sense] = []
    # An answer that was given blind is also corrected blind, so that it stays in the blind tables.
    was_blind = judgement and not (judgement.skipped or judgement.assisted)
    if study.ranking and not (item.is_audited or was_blind):
        Assignment.objects.filter(pk=assignment.pk).update(assisted=True)
        offered, folded = _ranked(offered, study.ranking, item.pk)
        if judgement and any(sense.pk in judgement.shown for sense in folded):
            offered, folded = offered + folded, []
    context = {
        "study": study,
        "item": item,
        "synset": item.synset,
        "hypernyms": item.synset.hypernyms(),
        "offered": entries_html(offered, ticks, numbers),
        "added": entries_html(added, ticks, numbers),
        "folded": entries_html(folded, ticks, numbers),
        "folded_count": len(folded),
        "judgement": judgement,
        "said_none": judgement and not judgement.skipped and (judgement.none_reason or not ticks),
    }
    if assignment.purpose == item.purpose == Purpose.PRACTICE:
        context |= {"is_practice": True, "expected": Concept.objects.filter(pk__in=item.expected)}
    return render_to_string("judging/card.html", context)


def _ranked(senses: list[Sense], file: str, item: int) -> tuple[list[Sense], list[Sense]]:
    """Best first: those to show, and those to fold away, if the scores are probabilities."""
    arrays = _ranking(file)
    own = slice(*np.searchsorted(arrays["keys"], paired([item, item + 1], 0)))  # items ascend
    ids = unpaired(arrays["keys"][own])[1]
    scores = dict(zip(ids.tolist(), arrays["scores"][0, own].tolist(), strict=True))
    ranked = sorted(senses, key=lambda sense: -scores.get(sense.pk, -np.inf))
    if "reasons" not in arrays or not ranked:
        return ranked, []
    expected = np.cumsum([scores.get(sense.pk, 0) for sense in ranked])
    likely = max(_NEVER_FOLDED, int(np.searchsorted(expected, _IN_VIEW * expected[-1])) + 1)
    if len(ranked) < likely + 3:
        return ranked, []
    return ranked[:likely], ranked[likely:]


@lru_cache(maxsize=4)
def _ranking(file: str) -> Arrays:
    return array_files.load(file, "keys", "scores", "reasons")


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
