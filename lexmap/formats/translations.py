"""A bilingual word list: a table, or a FreeDict dictionary."""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat

from lexmap.errors import InputError
from lexmap.formats.columns import Columns
from lexmap.formats.dictd import dictd_pairs, is_dictd
from lexmap.formats.files import File, only
from lexmap.formats.reading import Reading
from lexmap.formats.senses import tidy
from lexmap.formats.table import TABLE, read_table
from lexmap.formats.tei import tei_files, tei_pairs
from lexmap.languages import is_same_language, language_names
from lexmap.lexicon import MAX_NAME_LENGTH, fold

_SOURCE, _TARGET = ("source", "word", "kata"), ("target", "translation", "terjemahan")

Pair = tuple[str, str]


def read_translations(
    files: list[File], source: str, target: str, reading: Reading | None = None
) -> list[Pair]:
    """Distinct word pairs, with the word in `source` first."""
    reading = reading or Reading()
    if is_dictd(files) or tei_files(files):
        reading.format = "FreeDict"
        found = _freedict(files, source, target, reading)
    else:
        reading.format = TABLE
        found = _table(only(files), source, target, reading)
    pairs: dict[Pair, Pair] = {}
    for pair in found:
        if pairs.setdefault((fold(pair[0]), fold(pair[1])), pair) is not pair:
            reading.note("Repeats", " = ".join(pair))
    reading.require_some(len(pairs), files[0].name)
    return list(pairs.values())


def language_columns(source: str, target: str) -> Columns:
    """Two columns, found by language in either order."""
    if source == target:
        return {"source": [*_SOURCE, source], "target": [*_TARGET, target]}
    first, second = language_names(source), language_names(target)
    return {
        # The name comes before the code, because a column “id” may number the rows.
        source: [*(name for name in reversed(first) if name not in second), source, *_SOURCE],
        target: [*(name for name in reversed(second) if name not in first), target, *_TARGET],
    }


def _table(file: File, source: str, target: str, reading: Reading) -> Iterator[Pair]:
    """A file of two columns needs no header, and is then read as source, target."""
    columns = language_columns(source, target)
    for row in read_table(file, columns, list(columns), header_optional=True, reading=reading):
        try:
            words, translations = (
                [row.short(field, word) for word in row.several(field) or [row.required(field)]]
                for field in columns
            )
        except InputError as error:
            reading.skip(error)
        else:
            yield from ((word, translation) for word in words for translation in translations)


def _freedict(files: list[File], source: str, target: str, reading: Reading) -> Iterator[Pair]:
    """Which way round it is comes from its markup, or else from its name, such as eng-ind."""
    found = zip(dictd_pairs(files), repeat(("", ""))) if is_dictd(files) else tei_pairs(files)
    names = (re.search(r"\b([a-z]{3})-([a-z]{3})\.(?:index|tei|xml)$", file.name) for file in files)
    named = next((one.groups() for one in names if one), ("", ""))

    def fit(own: Sequence[str], wanted: Pair) -> bool:
        return all(
            not one or is_same_language(one, other) for one, other in zip(own, wanted, strict=True)
        )

    if not (fit(named, (source, target)) or fit(named, (target, source))):
        raise InputError("Its name says that its languages are {names}.", names=" → ".join(named))
    for texts, marked in found:
        # Some dictionaries join the words of a phrase with one of these signs.
        word, translation = (tidy(re.sub("[~_]", " ", text)) for text in texts)
        own = [marked[at] or named[at] for at in (0, 1)]
        if not all(0 < len(one) <= MAX_NAME_LENGTH for one in (word, translation)):
            reading.note("Translations that are empty or too long", word)
        elif fit(own, (source, target)):
            yield word, translation
        elif fit(own, (target, source)):
            yield translation, word
        else:
            reading.note("Entries in other languages", f"{word} = {translation}")
