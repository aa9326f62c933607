"""What an adjudicator who is also a judge may do with the synsets that they may still be given.

The other judges' answers to those stay hidden. But a synset that nobody has answered gives nothing
away, and neither does the member's own decision, so they can open both, without the answers.
"""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.judging.models import Assignment
from annotation.judging.sheets import Sheet
from annotation.studies.models import Item, Member


def decidable_unseen(member: Member) -> QuerySet[Item]:
    """Return the items that the member may decide even if the answers are hidden from them."""
    answers = Assignment.objects.filter(item=OuterRef("pk")).exclude(judgement=None)
    untouched = Q(case__decision=None) & ~Exists(answers)
    return member.study.items.filter(untouched | Q(case__decision__adjudicator=member.user_id))


def without_answers(sheet: Sheet, keep: Collection[int]) -> Sheet:
    """Return the sheet as a judge may see it: the suggestions, and the added senses in `keep`."""
    rows = [row for row in sheet.rows if row.offered or row.sense.pk in keep]
    return Sheet([], [replace(row, origins=[], ticks=[]) for row in rows], [])
