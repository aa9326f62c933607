"""Finding a table's columns by their headings, and as a user has corrected them."""

import re
from collections.abc import Mapping, Sequence

from lexmap.errors import InputError, excerpt, require_one_of
from lexmap.formats.reading import Layout

Columns = Mapping[str, Sequence[str]]  # a field -> the headings it may have, best first

_HEADING_WORDS = 4  # at most


def heading(text: str) -> str:
    """A column's name without what people vary: case, spaces, underscores and hyphens."""
    return re.sub(r"[\W_]+", " ", text).strip().casefold()


def match(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    names = [heading(text) for text in headings]
    places: dict[str, int] = {}
    for field, aliases in columns.items():
        free = (
            place
            for alias in map(heading, aliases)
            for place, name in enumerate(names)
            if name == alias and place not in places.values()
        )
        if (place := next(free, None)) is not None:
            places[field] = place
    return places


def renamed(columns: Columns, corrections: Mapping[str, str]) -> Columns:
    """A corrected field goes by the heading that it was given, and chooses first."""
    for field in corrections:
        require_one_of(field, columns)
    named = {field: [text] for field, text in corrections.items() if text and not text.isdecimal()}
    return {**named, **columns, **named}


def correct(layout: Layout, corrections: Mapping[str, str]) -> None:
    for field, text in corrections.items():
        if text.isdecimal() and 0 < int(text[:9]) <= len(layout.headings):
            place = int(text) - 1
            layout.places = {key: at for key, at in layout.places.items() if at != place}
            layout.places[field] = place
        elif not text:
            layout.places.pop(field, None)
        elif text.isdecimal() or field not in layout.places:
            raise no_column([text], layout.headings)


def match_loosely(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    """Match short headings that hold a known one among other words, such as “Kata Entri”."""
    names = [
        f" {name} " if name.count(" ") < _HEADING_WORDS else "" for name in map(heading, headings)
    ]
    places = match(headings, columns)
    # The first word counts most: “Arti Kata” is a meaning, and not a word.
    for holds in (str.startswith, str.__contains__):
        for field, aliases in columns.items():
            # A short one, such as a language's code, is too often a word in a phrase.
            known = [f" {heading(alias)} " for alias in aliases if len(alias) > 3]
            for at, name in enumerate(names):
                is_free = field not in places and at not in places.values()
                if is_free and any(holds(name, alias) for alias in known):
                    places[field] = at
    return places


def looks_like_header(layout: Layout) -> bool:
    """Guess whether a first row with no known heading is a header. A person must confirm it."""
    first = {at: text.strip() for at, text in enumerate(layout.headings) if text.strip()}
    if any(len(text.split()) > _HEADING_WORDS or text.isdecimal() for text in first.values()):
        return False

    def stands_out(at: int, text: str) -> bool:
        below = [cell for row in layout.rows[1:] if (cell := row[at].strip())]
        return bool(below) and (
            all(cell[0].isdigit() for cell in below) > text[0].isdigit()
            or (text[0].isupper() and not any(cell[0].isupper() for cell in below))
            or all(len(cell) > 1.5 * len(text) for cell in below)
        )

    is_terse = all(len(text.split()) == 1 for text in first.values())
    return bool(layout.hints) or is_terse or any(stands_out(*cell) for cell in first.items())


def guess(layout: Layout) -> dict[str, int]:
    """The places, with missing fields filled in by what the cells hold. A person must confirm it.

    A heading that hints at a field comes first. Else a definition is the longest text, and other
    fields take the columns of words from left to right.
    """
    places = dict(layout.places)
    places |= {
        field: at
        for field, at in layout.hints.items()
        if field in layout.required and field not in places and at not in places.values()
    }
    rows = layout.rows[1:] or layout.rows
    lengths = {
        at: sum(len(row[at]) for row in rows)
        for at in range(len(layout.headings))
        if at not in places.values()
        and 2 * sum(bool(re.search(r"[^\W\d_]{2}", row[at])) for row in rows) > len(rows)
    }
    for field in sorted(layout.required, key=lambda field: field != "definition"):
        if field not in places and lengths:
            places[field] = (
                max(lengths, key=lengths.__getitem__) if field == "definition" else min(lengths)
            )
            del lengths[places[field]]
    return places


def no_column(names: Sequence[str], found: Sequence[str]) -> InputError:
    return InputError(
        "No column is named {names}. The columns found are: {found}.",
        names=" / ".join(f"“{name}”" for name in names),
        found=excerpt(", ".join(found), 120) or "—",
    )


def missing(columns: Columns, field: str, found: Sequence[str]) -> InputError:
    return no_column(
        sorted(dict.fromkeys(columns[field]), key=lambda name: name != field)[:3], found
    )
