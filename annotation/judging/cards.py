"""A synset with its suggestions, laid out for a judge."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.template.loader import render_to_string

from annotation.judging.models import Assignment
from annotation.resources.models import Concept
from annotation.studies.models import Study
from lexmap.lexicon import fold

Sense = dict[str, Any]
_SENSE_FIELDS = "pk", "words", "definition", "examples", "pos", "root", "homonym", "labels"


def grouped_senses(ids: Iterable[int], pos: str) -> list[dict[str, Any]]:
    """By word and word class, the synset's class first, then as in the dictionary.

    The order owes nothing to the study's own, which may come from a system.
    """

    def entry(sense: Sense) -> tuple[int, str, str, str, str]:
        rank = 0 if sense["pos"] == pos else 2 if sense["pos"] else 1
        return rank, fold(", ".join(sense["words"])), sense["root"], sense["homonym"], sense["pos"]

    rows = Concept.objects.filter(pk__in=ids).values(*_SENSE_FIELDS)
    senses = sorted(map(dict, rows), key=lambda sense: (entry(sense), sense["pk"]))
    for number, sense in enumerate(senses, 1):
        # As text, which spares the template a locale lookup for each.
        sense["id"], sense["number"] = str(sense["pk"]), str(number)
    groups = (list(group) for _, group in groupby(senses, entry))
    return [{**group[0], "senses": group} for group in groups]


def render_card(study: Study, assignment: Assignment) -> str:
    item, judgement = assignment.item, assignment.judgement
    groups = grouped_senses(item.suggestions, item.synset.pos)
    ticks = dict(judgement.ticks.values_list("sense", "relation")) if judgement else {}
    for group in groups:
        for sense in group["senses"]:
            sense["relation"] = ticks.get(sense["pk"], "")
    context = {
        "study": study,
        "item": item,
        "synset": item.synset,
        "hypernyms": item.synset.hypernyms(),
        "groups": groups,
        "judgement": judgement,
        "said_none": judgement and not ticks,
    }
    return render_to_string("judging/card.html", context)
