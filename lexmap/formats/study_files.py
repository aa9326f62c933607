"""A study's files: a list of synsets, suggestions, and judgements made elsewhere."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from lexmap.errors import InputError
from lexmap.formats.files import File
from lexmap.formats.ids import IdResolver
from lexmap.formats.table import Row, heading, read_table

T = TypeVar("T", bound=Hashable)

SYNSET = ["synset", "synset id", "synsets", "sinset"]
SENSE = ["sense", "sense id", "makna"]
_JUDGE = ["judge", "annotator", "rater", "user", "penilai"]


@dataclass
class Answer(Generic[T]):
    row: Row  # the first that speaks of it
    judge: str
    synset: T
    senses: list[T] = field(default_factory=list)


def resolve(row: Row, column: str, ids: IdResolver[T]) -> T:
    try:
        return ids.resolve(row.required(column))
    except InputError as error:
        raise error.at(row.file, row.number) from None


def read_synsets(file: File, synsets: IdResolver[T]) -> list[T]:
    """Distinct synsets in file order, from one id a line or a table with a synset column."""
    found = list(dict.fromkeys(resolve(row, "synset", synsets) for row in _synset_rows(file)))
    if not found:
        raise InputError("It has no synsets.").at(file.name)
    return found


def _synset_rows(file: File) -> Iterator[Row]:
    lines, names = file.lines(), [*SYNSET, "id"]
    cells = (cell for line in lines[:50] for cell in re.split("[\t,;|:]", line))
    if any(heading(cell) in names for cell in cells):
        yield from read_table(file, {"synset": names}, ["synset"])
        return
    for number, line in enumerate(lines, 1):
        id = re.split("[\t,;]", line.strip())[0].strip('" ')
        if id and not id.startswith("#"):
            yield Row(file.name, number, {"synset": id})


def read_suggestions(file: File, synsets: IdResolver[T], senses: IdResolver[T]) -> dict[T, list[T]]:
    """Each synset's distinct senses, in file order. An empty sense adds just the synset."""
    suggestions: dict[T, dict[T, None]] = {}
    for row in read_table(file, {"synset": SYNSET, "sense": SENSE}, ["synset", "sense"]):
        offered = suggestions.setdefault(resolve(row, "synset", synsets), {})
        if row.text("sense"):
            offered[resolve(row, "sense", senses)] = None
    return {synset: list(offered) for synset, offered in suggestions.items()}


def read_judgements(file: File, synsets: IdResolver[T], senses: IdResolver[T]) -> list[Answer[T]]:
    """One answer a judge and synset. A row with an empty sense says that none fits."""
    columns = {"judge": _JUDGE, "synset": SYNSET, "sense": SENSE}
    answers: dict[tuple[str, T], Answer[T]] = {}
    for row in read_table(file, columns, list(columns)):
        judge = row.short("judge", row.required("judge"), 150)
        synset = resolve(row, "synset", synsets)
        answer = answers.setdefault((judge.casefold(), synset), Answer(row, judge, synset))
        if answer.row is not row and bool(answer.senses) != bool(row.text("sense")):
            raise row.error(
                "{judge} both ticks a sense and says that none fits (see row {other}). "
                "Remove one of the two.",
                judge=judge,
                other=answer.row.number,
            )
        if row.text("sense") and (sense := resolve(row, "sense", senses)) not in answer.senses:
            answer.senses.append(sense)
    return list(answers.values())
