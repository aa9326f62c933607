"""Fitting a table on the page of a LaTeX article: wrap its text, and split what is still too big.

Widths are in em, and heights in lines, of the table's own font. So the same layout fits the class
`article` at 10, 11 and 12 points.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from lexmap.formats.latex_text import text_width, word_width, wrap

PAGE_WIDTH, PAGE_HEIGHT = 35.4, 39.0
COLUMN_GAP = 0.8
_RULES = 2.5  # lines that a tabular's rules and the space after it take
_INTERVAL_SCALE = 0.88  # of \scriptsize to \small
_LONGEST_WORD = 7.5  # a column is not made wider for the sake of one word
_WIDEST_TEXT = 15.0  # unless the page has room to spare
_WIDEST_KEYS = 18.0  # of the columns that are repeated in every part
_TALLEST_ROW = 12


class Entry(NamedTuple):
    """A cell, as it will read."""

    text: str
    is_number: bool = False
    interval: tuple[str, str] | None = None  # set beneath it


@dataclass(frozen=True)
class SizedColumn:
    label: str
    group: str
    entries: Sequence[Entry]
    width: float  # that it gets
    full_width: float  # at which nothing in it would wrap

    @property
    def is_text(self) -> bool:
        return not all(entry.is_number for entry in self.entries)


class Block(NamedTuple):
    """One tabular: some rows of some columns."""

    columns: Sequence[SizedColumn]
    rows: list[Sequence[Entry]]
    height: float


def sized_column(label: str, group: str, entries: Sequence[Entry]) -> SizedColumn:
    """Return a column of the least width at which it reads well."""
    distinct = set(entries)
    numbers = max((_number_width(entry) for entry in distinct if entry.is_number), default=0)
    texts = [entry.text for entry in distinct if not entry.is_number]
    lengths = list(map(text_width, texts)) or [0]
    longest_text = max(lengths)
    words = (word for text in (label, group, *texts) for word in text.split())
    width = max(
        numbers,
        min(max(map(word_width, words), default=0), _LONGEST_WORD),
        # Longer texts get both more lines and more width, and a heading four lines or so.
        min(longest_text, 1.6 * math.sqrt(fmean(lengths)), _WIDEST_TEXT),
        min(max(text_width(label), text_width(group)) / 4, _WIDEST_TEXT),
    )
    return SizedColumn(label, group, entries, width, max(width, longest_text, text_width(label)))


def _number_width(entry: Entry) -> float:
    interval = "[{}, {}]".format(*entry.interval) if entry.interval else ""
    return max(text_width(entry.text), _INTERVAL_SCALE * text_width(interval))


def span(columns: Sequence[SizedColumn]) -> float:
    """Return the width of neighbouring columns, with the gaps between them."""
    return sum(column.width + COLUMN_GAP for column in columns) - COLUMN_GAP


def groups_of(columns: Sequence[SizedColumn]) -> list[list[SizedColumn]]:
    """Return the runs of columns that share a heading."""
    return [list(run) for _, run in groupby(columns, lambda column: column.group)]


def paginate(columns: Sequence[SizedColumn], caption_height: float) -> list[list[Block]]:
    """Return the blocks of each float. No float is wider or taller than a page."""
    height = PAGE_HEIGHT - caption_height
    floats: list[list[Block]] = []
    room = 0.0
    for some in _split_columns(columns):
        for block in _split_rows(_widened(some), height):
            if block.height > room:
                floats.append([])
                room = height
            floats[-1].append(block)
            room -= block.height
    return floats


def _split_columns(columns: Sequence[SizedColumn]) -> list[list[SizedColumn]]:
    """Return sets of columns that fit the page. Each starts with those that name the rows."""
    if span(columns) <= PAGE_WIDTH:
        return [list(columns)]
    keys, rest = _key_columns(columns)
    room = PAGE_WIDTH - span(keys) - COLUMN_GAP
    units: list[list[SizedColumn]] = []  # a group stays together if it can
    for group in groups_of(rest):
        units += [group] if group[0].group and span(group) <= room else [[one] for one in group]
    parts = _packed(units, room)
    # Spread them evenly, so that the last part is not a lone column.
    while room > 1 and len(tighter := _packed(units, room := room - 1)) == len(parts):
        parts = tighter
    return [[*keys, *part] for part in parts]


def _packed(units: Sequence[list[SizedColumn]], room: float) -> list[list[SizedColumn]]:
    parts: list[list[SizedColumn]] = []
    for unit in units:
        if parts and span([*parts[-1], *unit]) <= room:
            parts[-1] += unit
        else:
            parts.append(list(unit))
    return parts


def _key_columns(
    columns: Sequence[SizedColumn],
) -> tuple[Sequence[SizedColumn], Sequence[SizedColumn]]:
    """Return the first columns that tell the rows apart, or else row numbers, and the others."""
    rows = len(columns[0].entries)
    for count in range(1, len(columns)):
        keys = columns[:count]
        if span(keys) > _WIDEST_KEYS:
            break
        if len(set(zip(*(key.entries for key in keys), strict=True))) == rows:
            return keys, columns[count:]
    numbers = [Entry(str(row), is_number=True) for row in range(1, rows + 1)]
    return [sized_column("#", "", numbers)], columns


def _widened(columns: Sequence[SizedColumn]) -> list[SizedColumn]:
    """Share the page's spare width among the columns that would wrap. Small needs come first."""
    widened, spare = list(columns), max(PAGE_WIDTH - span(columns), 0)
    needs = sorted((column.full_width - column.width, at) for at, column in enumerate(columns))
    for done, (need, at) in enumerate(needs):
        extra = min(need, spare / (len(needs) - done))
        widened[at] = replace(columns[at], width=columns[at].width + extra)
        spare -= extra
    return widened


def _split_rows(columns: Sequence[SizedColumn], height: float) -> Iterator[Block]:
    heading = _RULES + max(len(wrap(column.label, column.width)) for column in columns)
    if any(column.group for column in columns):
        heading += 0.5 + max(len(wrap(run[0].group, span(run))) for run in groups_of(columns))
    rows: list[Sequence[Entry]] = []
    used = heading
    for whole in zip(*(column.entries for column in columns), strict=True):
        for row, lines in _row_parts(whole, columns):
            if rows and used + lines > height:
                yield Block(columns, rows, used)
                rows, used = [], heading
            rows.append(row)
            used += lines
    yield Block(columns, rows, used)


def _row_parts(
    row: Sequence[Entry], columns: Sequence[SizedColumn]
) -> Iterator[tuple[Sequence[Entry], int]]:
    """Yield the row and its height. A very tall one comes as several, which pages can part."""
    cells = [
        [entry.text] if entry.is_number else wrap(entry.text, column.width)
        for entry, column in zip(row, columns, strict=True)
    ]
    height = max(*map(len, cells), 2 if any(entry.interval for entry in row) else 1)
    if height <= _TALLEST_ROW:
        yield row, height
        return
    for start in range(0, height, _TALLEST_ROW):
        part = [
            entry
            if entry.is_number and not start
            else Entry(" ".join(lines[start : start + _TALLEST_ROW]))
            for entry, lines in zip(row, cells, strict=True)
        ]
        yield part, min(height - start, _TALLEST_ROW)
