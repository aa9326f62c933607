"""Judges' current answers as plain records, read and written in bulk."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from annotation.common import bulk
from annotation.judging.models import Assignment, Batch, Judgement, State, Tick
from annotation.judging.places import recount
from lexmap.formats.judgements import Details

# One statement, so that the write lock is held for a moment however large the file is.
_MAKE_CURRENT = """
    INSERT INTO judging_assignment
        (study_id, item_id, judge_id, state, judgement_id, purpose, assisted, seconds)
    SELECT %s, item_id, judge_id, CASE WHEN skipped THEN %s ELSE %s END, id, purpose, assisted,
        seconds
    FROM judging_judgement WHERE batch_id = %s
    ON CONFLICT (item_id, judge_id) DO UPDATE SET
        state = excluded.state, judgement_id = excluded.judgement_id,
        purpose = excluded.purpose, expires = NULL,
        seconds = COALESCE(excluded.seconds, judging_assignment.seconds)
    WHERE %s OR judging_assignment.answered_at IS NULL
"""


_JUDGEMENT_FIELDS = (  # the first of `Details`, in its order
    *("seconds", "created", "assisted", "flagged", "comment", "none_reason", "guideline_version"),
)


class Record(NamedTuple):
    item: int
    judge: int
    ticks: dict[int, str]  # a sense -> its relation
    shown: list[int]
    details: Details


def records_of(answers: QuerySet[Assignment]) -> Iterator[Record]:
    """In the order of `answers`. The seconds are those of the answer and all its corrections."""
    fields = ["judgement__shown", "seconds"]
    fields += [f"judgement__{name}" for name in _JUDGEMENT_FIELDS[1:]]
    rows = list(answers.values_list("judgement", "item", "judge", *fields, "state", "purpose"))
    # By the judgements' own ids: they never change, though the current ones may be others by now.
    ticks: dict[int, dict[int, str]] = defaultdict(dict)
    for ids in bulk.id_lists(row[0] for row in rows):
        own = Tick.objects.filter(judgement__in=ids).values_list("judgement", "sense", "relation")
        for judgement, sense, relation in bulk.raw_rows(own):
            ticks[judgement][sense] = relation
    for judgement, item, judge, shown, *details in rows:
        yield Record(item, judge, ticks[judgement], shown, Details(*details))


def write_records(batch: Batch, records: Sequence[Record], written: Callable[[int], None]) -> None:
    """They count only after `make_current`."""
    now = timezone.now()
    rows = (
        (
            *(item, judge, shown, details.answer_state == State.SKIPPED, details.item_purpose),
            *(details.seconds, details.answered_at or now, *details[2 : len(_JUDGEMENT_FIELDS)]),
        )
        for item, judge, _, shown, details in records
    )
    fields = "item", "judge", "shown", "skipped", "purpose", *_JUDGEMENT_FIELDS
    bulk.insert(Judgement, fields, rows, written, batch=batch)
    ids = batch.judgements.order_by("pk").values_list("pk", flat=True)
    ticks = [
        (pk, *tick) for pk, one in zip(ids, records, strict=True) for tick in one.ticks.items()
    ]
    bulk.insert(Tick, ("judgement", "sense", "relation"), ticks)


def make_current(batch: Batch, records: Sequence[Record], *, replace: bool) -> None:
    """Inside the transaction that ends the job."""
    current = Assignment.objects.filter(item=OuterRef("item"), judge=OuterRef("judge"))
    corrections = batch.judgements.filter(Exists(current.exclude(judgement=None)))
    corrections.update(replaces=Subquery(current.values("judgement")))
    bulk.execute(_MAKE_CURRENT, batch.study_id, State.SKIPPED, State.ANSWERED, batch.pk, replace)
    own = Assignment.objects.filter(judgement__batch=batch)
    for record in records:
        if record.details.answer_state == State.LATE:
            own.filter(item=record.item, judge=record.judge).update(state=State.LATE)
    recount(batch.study.items.filter(pk__in=batch.judgements.values("item")))
    batch.publish()
