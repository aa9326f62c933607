"""A study's own files, in the forms in which they are imported."""

from collections.abc import Iterator
from itertools import zip_longest

from annotation.judging.models import Relation
from annotation.judging.panels import counted_answers
from annotation.studies.models import Study
from lexmap.mapping.suggestions import origins_in

Rows = tuple[list[str], Iterator[tuple[str, ...]]]


def suggestion_rows(study: Study) -> Rows:
    keys = dict(study.target.concepts.values_list("pk", "key"))
    items = study.items.order_by("position").values_list("synset__key", "suggestions", "origins")
    rows = (
        (synset, keys.get(sense, ""), "|".join(origins_in(bits)))
        for synset, senses, origins in items.iterator()
        for sense, bits in zip_longest(senses or [0], origins, fillvalue=0)
    )
    return ["synset", "sense", "origins"], rows


def judgement_rows(study: Study) -> Rows:
    """Each judge's current answers, practice and checks aside. An exact tick has no relation."""
    ticks = counted_answers(study).values_list(
        "judge__username",
        "item__synset__key",
        "judgement__ticks__sense__key",
        "judgement__ticks__relation",
    )
    rows = (
        (judge, synset, sense or "", "" if relation == Relation.EXACT else relation or "")
        for judge, synset, sense, relation in ticks.order_by(
            "judge__username", "item__position"
        ).iterator()
    )
    return ["judge", "synset", "sense", "relation"], rows


EXPORTS = {"judgements": judgement_rows, "suggestions": suggestion_rows}
