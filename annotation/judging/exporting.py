"""A study's own files, in the forms in which they are imported."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.common import bulk
from annotation.judging.blindness import require_sight
from annotation.judging.models import Assignment
from annotation.judging.panels import counted_answers
from annotation.judging.records import Record, records_of
from annotation.resources.models import Concept
from annotation.resources.reading import concept_keys
from annotation.studies.models import Member, Role, Study
from lexmap.formats.judgements import COLUMNS, Proposal, Ticked, answer_rows, sense_digest
from lexmap.formats.writers import Value
from lexmap.mapping.suggestions import origins_in

Rows = tuple[list[str], Iterator[Sequence[Value]]]


def suggestion_rows(study: Study) -> tuple[list[str], Iterator[tuple[str, str, str]]]:
    keys = dict(study.target.concepts.values_list("pk", "key"))
    items = study.items.order_by("position").values_list("synset__key", "suggestions", "origins")
    rows = (
        (synset, keys.get(sense, ""), "|".join(origins_in(bits)))
        for synset, senses, origins in items.iterator()
        for sense, bits in zip_longest(senses or [0], origins, fillvalue=0)
    )
    return ["synset", "sense", "origins"], rows


def require_answers_access(member: Member, *, names: bool) -> None:
    if not member.may(Role.OWNER if names else Role.RESEARCHER):
        raise PermissionDenied
    require_sight(member)


def exported_records(
    answers: QuerySet[Assignment], *, names: bool, details: bool
) -> tuple[list[Record], dict[int, str]]:
    """Return the answers as they may leave lexmap, and each judge's name or pseudonym.

    A comment, or the time of an answer, can tell who is behind a pseudonym. So those go out only
    with the judges' `names`, or if such `details` are asked for.
    """
    records = list(records_of(answers))
    if not (names or details):
        records = [
            record._replace(details=record.details._replace(comment="", answered_at=None))
            for record in records
        ]
    users = User.objects.in_bulk({record.judge for record in records})
    return records, {pk: user.username if names else user.pseudonym for pk, user in users.items()}


def judgement_rows(
    study: Study, *, names: bool = False, everything: bool = False, details: bool = False
) -> Rows:
    """Each judge's current answers. `everything` adds skips, late answers, practice and checks."""
    answers = study.assignments.exclude(judgement=None) if everything else counted_answers(study)
    answers = answers.order_by("item__position", "judge")
    records, judges = exported_records(answers, names=names, details=details)
    synsets = dict(study.items.values_list("pk", "synset__key"))
    keys = concept_keys(sense for one in records for sense in (*one.ticks, *one.shown))
    ticked: dict[int, Ticked] = {}
    for ids in bulk.id_lists({sense for one in records for sense in one.ticks}):
        texts = Concept.objects.filter(pk__in=ids).values_list(
            "pk", "words", "definition", "author"
        )
        for pk, words, definition, author in texts:
            proposal = Proposal(words[0], definition) if author else Proposal("", "")
            ticked[pk] = Ticked(keys[pk], "", proposal, sense_digest(definition))
    rows = (
        row
        for item, judge, ticks, shown, about in sorted(records, key=lambda one: judges[one.judge])
        for row in answer_rows(
            judges[judge],
            synsets[item],
            [ticked[sense]._replace(relation=name) for sense, name in sorted(ticks.items())],
            [keys[sense] for sense in shown],
            about,
        )
    )
    return COLUMNS, rows
