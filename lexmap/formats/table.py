"""The one table reader, under every tabular format."""

import csv
import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from lexmap.errors import InputError, excerpt
from lexmap.formats.files import File
from lexmap.formats.formulas import unguard
from lexmap.lexicon import MAX_NAME_LENGTH

MAX_ROWS = 5_000_000
SEPARATORS = "\t,;|"
_HEADER_WITHIN = 50  # lines: room for a title and notes above the header

Columns = Mapping[str, Sequence[str]]  # a field -> the headings it may have, best first


@dataclass(slots=True)
class Row:
    file: str
    number: int
    cells: dict[str, Any]  # text; from JSON also lists, numbers and booleans

    def error(self, template: str, /, **values: object) -> InputError:
        return InputError(template, **values).at(self.file, self.number)

    def text(self, field: str) -> str:
        return self._clean(field, self.cells.get(field))

    def required(self, field: str) -> str:
        """A short value that every row must have: an id, a word or a name."""
        value = self.text(field)
        if not value:
            raise self.error(
                "The “{field}” cell is empty. Fill it in, or remove the row.", field=field
            )
        return self.short(field, value)

    def short(self, field: str, value: str, limit: int = MAX_NAME_LENGTH) -> str:
        if len(value) > limit:
            raise self.error(
                "The “{field}” cell is longer than {limit} characters.", field=field, limit=limit
            )
        return value

    def several(self, field: str) -> list[str]:
        """A JSON list, or a cell's values separated by “|”."""
        value = self.cells.get(field)
        values = value if isinstance(value, list) else self.text(field).split("|")
        return [text for one in values if (text := self._clean(field, one))]

    def number_in(self, field: str) -> float:
        """With a decimal point or a decimal comma."""
        text = self.required(field)
        try:
            value = float(text.replace(",", ".").replace("−", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error("“{value}” is not a number.", value=excerpt(text))
        return value

    def flag(self, field: str) -> bool:
        value = self.text(field).lower()
        if value in ("", "0", "0.0", "false", "no", "n", "f"):
            return False
        if value in ("1", "1.0", "true", "yes", "y", "t", "x"):
            return True
        raise self.error(
            "The “{field}” cell is “{value}”. Write true or false.",
            field=field,
            value=excerpt(value),
        )

    def _clean(self, field: str, value: object) -> str:
        if isinstance(value, str):
            return unguard(" ".join(value.split()))
        if isinstance(value, list | dict):
            raise self.error(
                "The “{field}” cell must be text, not a list or an object.", field=field
            )
        return "" if value is None else str(value)


def heading(text: str) -> str:
    """A column's name without what people vary: case, spaces, underscores and hyphens."""
    return re.sub(r"[\W_]+", " ", text).strip().casefold()


def read_table(
    file: File, columns: Columns, required: Collection[str], *, header_optional: bool = False
) -> Iterator[Row]:
    """The rows of a CSV, TSV or JSON Lines file, with cells named by field.

    The header is the first line that names every required field, under any usual separator.
    With `header_optional`, a file that has none holds just the required fields, in order.
    """
    lines = table_lines(file)
    text = "\n".join(line[:100] for line in lines[:_HEADER_WITHIN])
    if re.match(r'\s*\[\s*[{\[]|\s*\{\s*\n\s*"', text):
        raise InputError("This is one JSON document. Save it as JSON Lines: one object a line.").at(
            file.name
        )
    if re.match(r'(?:\s*(?:#|//).*\n)*\s*\{\s*"', text):
        rows = _json_rows(file.name, lines, columns, required)
    else:
        rows = _delimited_rows(file.name, lines, columns, required, header_optional)
    empty = True
    for row in rows:
        empty = False
        yield row
    if empty:
        raise InputError("It has no rows of data.").at(file.name)


def table_lines(file: File) -> list[str]:
    text = file.text()
    if text.count("\n") > MAX_ROWS:
        raise InputError("It has more than {limit:,} rows. Split it.", limit=MAX_ROWS).at(file.name)
    return text.split("\n")


def _match(headings: Sequence[str], columns: Columns) -> dict[str, int]:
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


def no_column(names: Sequence[str], found: Sequence[str]) -> InputError:
    return InputError(
        "No column is named {names}. The columns found are: {found}.",
        names=" / ".join(f"“{name}”" for name in names),
        found=excerpt(", ".join(found), 120) or "—",
    )


def _missing(columns: Columns, field: str, found: Sequence[str]) -> InputError:
    return no_column(
        sorted(dict.fromkeys(columns[field]), key=lambda name: name != field)[:3], found
    )


def _json_rows(
    name: str, lines: Sequence[str], columns: Columns, required: Collection[str]
) -> Iterator[Row]:
    layouts: dict[tuple[str, ...], dict[str, str]] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith(("#", "//")):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict) or ("\\u" in line and not _is_storable(record)):
            raise InputError("This is not a valid JSON object: {text}", text=excerpt(line)).at(
                name, number
            )
        keys = tuple(record)
        if keys not in layouts:
            layouts[keys] = {field: keys[at] for field, at in _match(keys, columns).items()}
            if absent := [field for field in required if field not in layouts[keys]]:
                raise _missing(columns, absent[0], keys).at(name, number)
        yield Row(name, number, {field: record[key] for field, key in layouts[keys].items()})


def _is_storable(record: object) -> bool:
    """JSON escapes can spell NUL and half surrogates, which are not text."""
    return not re.search(r"[\ud800-\udfff]|\\u0000", json.dumps(record, ensure_ascii=False))


def _delimited_rows(
    name: str,
    lines: Sequence[str],
    columns: Columns,
    required: Collection[str],
    header_optional: bool,
) -> Iterator[Row]:
    top = [
        (at, separator, _split(line, separator))
        for at, line in enumerate(lines[:_HEADER_WITHIN])
        if line.strip() and len(line) < csv.field_size_limit()
        for separator in SEPARATORS
    ]
    if not top:
        return

    def fit(candidate: tuple[int, str, list[str]]) -> tuple[int, int, int]:
        at, _, cells = candidate
        places = _match(cells, columns)
        return sum(field in places for field in required), -at, len(cells)

    at, separator, header = max(top, key=fit)
    places, start = _match(header, columns), at + 1
    if absent := [field for field in required if field not in places]:
        first = min((one[0] for one in top if sum(map(bool, one[2])) > 1), default=at)
        if places and not (header_optional and at > first):  # else a word that looks like a heading
            bare = []
        else:
            at, separator, header = max(top, key=lambda one: (sum(map(bool, one[2])), -one[0]))
            bare = [one for one in top if sum(map(bool, one[2])) == len(required)]
        if not (header_optional and bare and len(bare) >= len({one[0] for one in top}) / 2):
            raise _missing(columns, absent[0], header).at(name, at + 1)
        separator = max(SEPARATORS, key=[one[1] for one in bare].count)
        start, _, header = next(one for one in bare if one[1] == separator)
        places = dict(zip(required, (at for at, cell in enumerate(header) if cell), strict=True))
    else:
        _refuse_twins(name, start, header, places.values())

    for number, cells in records(name, lines, start, separator):
        if cells == header and not absent:  # files joined end to end repeat their header
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise too_wide(cells, len(header)).at(name, number)
        cells += [""] * (len(header) - len(cells))  # editors drop separators at the end of a line
        yield Row(name, number, {field: cells[at] for field, at in places.items()})


def too_wide(cells: Sequence[str], width: int) -> InputError:
    return InputError(
        "It has {count} cells, but the table has {expected} columns. "
        "Put quotes around text that holds the separator.",
        count=len(cells),
        expected=width,
    )


def _refuse_twins(name: str, number: int, header: Sequence[str], used: Iterable[int]) -> None:
    names = [heading(text) for text in header]
    used_names = [names[at] for at in used]
    for text in used_names:
        if names.count(text) > used_names.count(text):
            raise InputError("Two columns are named “{name}”. Rename one.", name=text).at(
                name, number
            )


def records(
    name: str, lines: Sequence[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each record from `start` that is not blank."""
    at = start
    while at < len(lines):
        number, line = at + 1, lines[at]
        cells, used = line.split(separator), 1
        if '"' in line:
            quoted = _quoted_record(lines, at, separator)
            if quoted:
                cells, used = quoted
            elif separator != "\t":  # in TSV, a quote that does not parse is just a quote
                raise InputError(
                    "A quote is not closed, or a quote inside a cell is not doubled."
                ).at(name, number)
        at += used
        if any(map(str.strip, cells)):
            yield number, cells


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
    # Two stray quotes would swallow the rows between them. Those rows are as wide as the result.
    taken = lines[at : at + reader.line_num]
    if len(taken) > 1 and len(cells) > 1:
        whole = (line.count(separator) == len(cells) - 1 for line in islice(taken, 3))
        if all(whole) and (separator == "\t" or len(taken) > 2):
            return None
    return cells, reader.line_num


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
