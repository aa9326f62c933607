"""One synset's answers side by side, for researchers and adjudicators."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotation.judging.entries import in_dictionary_order, numbered, senses_of
from annotation.judging.models import Assignment, State
from annotation.resources.models import Concept
from annotation.studies.models import Item
from lexmap.mapping.suggestions import ORIGIN_NAMES, origins_in


@dataclass(frozen=True)
class SenseRow:
    sense: Concept
    number: int | None  # as on the judges' cards; a sense that was added has none that all share
    offered: bool
    origins: list[str]  # of a wider suggestion
    ticks: list[str]  # a judge: the relation, or nothing


@dataclass(frozen=True)
class Sheet:
    answers: list[Assignment]
    rows: list[SenseRow]  # the suggestions in the study's order, then other ticked senses
    notes: list[Assignment]  # skips, flags and comments


def sheet_of(item: Item, also: Iterable[int] = ()) -> Sheet:
    current = item.assignments.exclude(judgement=None).order_by("judge__username")
    everyone = current.select_related("judge", "judgement").prefetch_related("judgement__ticks")
    pairs = [(one, one.judgement) for one in everyone if one.judgement]
    ticks = [
        {tick.sense_id: tick.relation for tick in judgement.ticks.all()}
        for one, judgement in pairs
        if one.state != State.SKIPPED
    ]
    ids = dict.fromkeys([*item.suggestions, *(sense for one in ticks for sense in one), *also])
    origins = dict(zip(item.suggestions, item.origins, strict=False))
    senses = Concept.objects.in_bulk(ids)
    suggestions = senses_of(Concept.objects.filter(pk__in=item.suggestions))
    numbers = numbered(in_dictionary_order(suggestions, item.synset.pos))
    return Sheet(
        answers=[one for one, _ in pairs if one.state != State.SKIPPED],
        rows=[
            SenseRow(
                senses[id],
                numbers.get(id),
                at < len(item.suggestions),
                [ORIGIN_NAMES[name] for name in origins_in(origins.get(id, 0))],
                [one.get(id, "") for one in ticks],
            )
            for at, id in enumerate(ids)
        ],
        notes=[one for one, said in pairs if said.skipped or said.flagged or said.comment],
    )
