"""CSV and its kin: the separator, the header and the records."""

import csv
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from lexmap.errors import InputError, excerpt
from lexmap.formats.columns import Columns, heading, match, match_loosely
from lexmap.formats.reading import Layout, Reading

SEPARATORS = "\t,;|"
HEADER_WITHIN = 50  # lines: room for a title and notes above the header
_TITLE_ROWS = 5  # of several cells, among which a header with unknown headings is looked for


def regular_separator(lines: Sequence[str]) -> str | None:
    """The one that gives the most lines the same number of cells."""
    top = list(islice((line for line in lines if line.strip()), 200))

    def regularity(separator: str) -> int:
        try:
            widths = Counter(map(len, csv.reader(top, delimiter=separator, skipinitialspace=True)))
        except csv.Error:
            return 0
        del widths[1]
        return max(widths.values(), default=0)

    separator = max(SEPARATORS, key=regularity)
    return separator if regularity(separator) else None


class _Line(NamedTuple):
    """One of a file's first lines, split at one of the separators."""

    at: int
    separator: str
    cells: list[str]


def find_layout(
    lines: Sequence[str],
    columns: Columns,
    required: Collection[str],
    header_optional: bool,
    reading: Reading | None = None,
) -> tuple[str, Layout] | None:
    """Return the table's separator, and its first row with the columns that were found."""
    reading = reading or Reading()
    top = [
        _Line(at, separator, _split(line, separator))
        for at, line in enumerate(lines[:HEADER_WITHIN])
        if line.strip() and len(line) < csv.field_size_limit()
        for separator in SEPARATORS
    ]
    if not top:
        return None
    if reading.header_row is not None:
        line = _chosen_header(top, reading.header_row, lines, columns, required)
        layout = Layout(line.cells, True, match(line.cells, columns))
    else:
        line, layout = _find_start(top, lines, columns, required, header_optional, reading)
    layout.first_row = line.at + 1
    layout.hints = match_loosely(line.cells, {field: columns[field] for field in required})
    layout.top = [
        (other.at + 1, excerpt(" | ".join(filter(None, other.cells))))
        for other in top
        if other.separator == line.separator and _filled(other.cells)
    ]
    return line.separator, layout


def _chosen_header(
    top: list[_Line], row: int, lines: Sequence[str], columns: Columns, required: Collection[str]
) -> _Line:
    splits = [line for line in top if line.at + 1 == row and _filled(line.cells)]
    if not splits:
        raise InputError(
            "Row {row} cannot be the header. Choose a filled row among the first {limit}.",
            row=row,
            limit=HEADER_WITHIN,
        )
    usual = regular_separator(lines[row - 1 :])
    return max(splits, key=lambda line: (_known(line, columns, required), line.separator == usual))


def _find_start(
    top: list[_Line],
    lines: Sequence[str],
    columns: Columns,
    required: Collection[str],
    header_optional: bool,
    reading: Reading,
) -> tuple[_Line, Layout]:
    best = max(top, key=lambda line: (_known(line, columns, required), -line.at, len(line.cells)))
    places = match(best.cells, columns)
    if set(required) <= set(places):
        return best, Layout(best.cells, True, places)

    first = min((line.at for line in top if _filled(line.cells) > 1), default=best.at)
    bare = [line for line in top if _filled(line.cells) == len(required)]
    # Below the first row, a match is just a word that looks like a heading.
    if (
        header_optional
        and not (places and best.at <= first)
        and 2 * len(bare) * len(SEPARATORS) >= len(top)
    ):
        separator = max(SEPARATORS, key=[line.separator for line in bare].count)
        rows = [line for line in bare if line.separator == separator]
        if reading.has_header is not False and (line := _hinted(rows, columns, required)):
            return line, Layout(line.cells, True, match_loosely(line.cells, columns))
        filled = (place for place, cell in enumerate(rows[0].cells) if cell)
        return rows[0], Layout(rows[0].cells, False, dict(zip(required, filled, strict=True)))

    separator = regular_separator(lines) or best.separator
    own = [line for line in top if line.separator == separator]
    width = Counter(len(line.cells) for line in own).most_common(1)[0][0]
    rows = [line for line in own if len(line.cells) >= width and _filled(line.cells) > 1] or own[:1]
    line = rows[0]
    if reading.has_header is not False:
        line = _hinted(rows, columns, required) or _below_title(rows, lines, columns)
    places = match(line.cells, columns)
    return line, Layout(line.cells, True if places else None, places)


def _known(line: _Line, columns: Columns, required: Collection[str]) -> int:
    """Count the required fields that the line names."""
    return len(set(required) & set(match(line.cells, columns)))


def _hinted(rows: list[_Line], columns: Columns, required: Collection[str]) -> _Line | None:
    """Return an early row whose cells hint at every required field, such as “English word”."""
    wanted = {field: columns[field] for field in required}
    early = rows[:_TITLE_ROWS]
    return next(
        (row for row in early if len(match_loosely(row.cells, wanted)) == len(wanted)), None
    )


def _below_title(rows: list[_Line], lines: Sequence[str], columns: Columns) -> _Line:
    """Return the first row that is no title. A spreadsheet pads a title to the table's width.

    A title fills fewer cells than the rows below it, or is a phrase above the only blank row.
    """
    # The first cell is not counted, because a column of row numbers often has no heading.
    sizes = [_filled(row.cells[1:]) for row in rows]
    between = range(rows[0].at, rows[-1].at)
    blanks = [at for at in between if not lines[at].strip(f" {SEPARATORS}")]
    is_one_gap = bool(blanks) and blanks[-1] - blanks[0] < len(blanks)
    for at, row in enumerate(rows[: min(len(rows) - 1, _TITLE_ROWS)]):
        is_short = sizes[at] < max(sizes[at + 1], median_high(sizes))
        is_set_off = is_one_gap and row.at + 1 == blanks[0] and " " in row.cells[0].strip()
        if len(match(row.cells, columns)) > is_short or not (is_short or is_set_off):
            return row
    return rows[0]


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def too_wide(cells: Sequence[str], width: int) -> InputError:
    return InputError(
        "It has {count} cells, but the table has {expected} columns. "
        "Put quotes around text that holds the separator.",
        count=len(cells),
        expected=width,
    )


def refuse_twins(name: str, number: int, header: Sequence[str], used: Iterable[int]) -> None:
    names = [heading(text) for text in header]
    used_names = [names[at] for at in used]
    for text in used_names:
        if names.count(text) > used_names.count(text):
            raise InputError("Two columns are named “{name}”. Rename one.", name=text).at(
                name, number
            )


def records(
    name: str,
    lines: Sequence[str],
    start: int,
    separator: str,
    skip: Callable[[InputError], None] | None = None,
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each record from `start` that is not blank.

    The error for a line with a stray quote goes to `skip`. Without that it is raised.
    """
    at = start
    while at < len(lines):
        number, line = at + 1, lines[at]
        cells, used = line.split(separator), 1
        if '"' in line:
            if quoted := _quoted_record(lines, at, separator):
                cells, used = quoted
            # In TSV, a quote that does not parse is just a quote.
            elif separator != "\t" and not all(map(_quotes_part_of_itself, cells)):
                error = InputError(
                    "A quote is not closed, or a quote inside a cell is not doubled."
                ).at(name, number, first_word(cells))
                if not skip:
                    raise error
                skip(error)
                cells = []
        at += used
        if any(map(str.strip, cells)):
            yield number, cells


def first_word(cells: Iterable[object]) -> str:
    """Return the start of the first cell that has letters, by which a person knows the row."""
    texts = (cell for cell in cells if isinstance(cell, str) and any(map(str.isalpha, cell)))
    return excerpt(next(texts, ""), 40)


def _quotes_part_of_itself(cell: str) -> bool:
    """Whether any quotes are plainly a cell's own text, as in: "so" he said."""
    text = cell.strip()
    return text.count('"') % 2 == 0 and not (text.startswith('"') and text.endswith('"'))


def _quoted_record(lines: Sequence[str], at: int, separator: str) -> tuple[list[str], int] | None:
    reader = csv.reader(
        (lines[index] + "\n" for index in range(at, len(lines))),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        cells = next(reader)
    except csv.Error:
        return None
    end = at + reader.line_num
    if end > at + 1 and _swallows_rows(lines, at, end, separator, len(cells)):
        return None
    return cells, reader.line_num


def _swallows_rows(lines: Sequence[str], at: int, end: int, separator: str, cells: int) -> bool:
    """Whether a record of several lines is really rows of the table between two stray quotes."""
    widths = [line.count(separator) + 1 for line in lines[at : min(end, at + 4)]]
    if set(widths[:3]) == {cells} != {1} and (separator == "\t" or len(widths) > 2):
        return True
    # The line with the first quote may have any width. The next three must be like a row
    # outside, with more separators than each line of a text would have by chance.
    neighbour = lines[at - 1 if at else min(end, len(lines) - 1)].count(separator) + 1
    return len(widths) > 3 and neighbour > 2 and set(widths[1:4]) == {neighbour}


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
