"""A list of words: one a line, or a table with a column of them."""

import re

from lexmap.errors import InputError
from lexmap.formats.files import File
from lexmap.formats.table import MAX_ROWS, heading, read_table
from lexmap.lexicon import MAX_NAME_LENGTH, fold

_NAMES = ["term", "terms", "word", "words", "lemma", "source", "kata"]


def read_words(file: File) -> list[str]:
    """Distinct words in file order. Further columns, such as a count, are passed over."""
    lines = [(number, line.strip()) for number, line in enumerate(file.lines(), 1)]
    lines = [(n, line) for n, line in lines if line.strip(',;"') and not line.startswith("#")]
    if len(lines) > MAX_ROWS:
        raise InputError("It has more than {limit:,} rows. Split it.", limit=MAX_ROWS).at(file.name)
    rows = [[cell.strip(' "') for cell in re.split("[\t,;|]", line)] for _, line in lines]
    headed = [cells for cells in rows[:50] if set(map(heading, cells)) & set(_NAMES)]
    # “word” beside a count is an entry, and beside another name a header.
    if headed and sum(any(map(str.isalpha, cell)) for cell in headed[0]) > 1:
        words = [
            row.short("term", row.required("term"))
            for row in read_table(file, {"term": _NAMES}, ["term"])
        ]
    else:
        words = [next(filter(None, cells), "") for cells in rows]
        for (number, _), word in zip(lines, words, strict=True):
            if len(word) > MAX_NAME_LENGTH:
                raise InputError(
                    "A word must have 1 to {limit} characters.", limit=MAX_NAME_LENGTH
                ).at(file.name, number)
        # In a bare list “word” is a word like any other, but nobody starts one with “term”.
        words = words[1:] if len(words) > 1 and heading(words[0]) in ("term", "terms") else words
    distinct: dict[str, str] = {}
    for word in filter(None, words):
        distinct.setdefault(fold(word), " ".join(word.split()))
    if not distinct:
        raise InputError("It has no words.").at(file.name)
    return list(distinct.values())
