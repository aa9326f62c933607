"""The one table reader, under every tabular format."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from lexmap.errors import InputError, excerpt, translatable
from lexmap.formats import delimited
from lexmap.formats.columns import Columns, correct, match, missing, renamed
from lexmap.formats.files import File
from lexmap.formats.formulas import unguard
from lexmap.formats.json_records import flat_records, is_json
from lexmap.formats.reading import Layout, Reading
from lexmap.formats.workbook import CELL_BREAK
from lexmap.lexicon import MAX_NAME_LENGTH

TABLE = translatable("Table")
_SAMPLE = 8  # rows that a layout keeps


@dataclass(slots=True)
class Row:
    file: str
    number: int
    cells: dict[str, Any]  # text; from JSON also lists, numbers and booleans
    headings: Mapping[str, str] | None = None  # of a table's fields, as the file writes them

    def error(self, template: str, /, **values: object) -> InputError:
        """Return an error at this row. A value called `field` is given as the file's heading."""
        word = ""
        if self.headings is not None:
            word = _word_of(self.cells)
            if heading := self.headings.get(str(values.get("field"))):
                values["field"] = excerpt(heading)
        return InputError(template, **values).at(self.file, self.number, word)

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
        if isinstance(value, str) and value.startswith(('["', "[]")) and "\\u0000" not in value:
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        values = value if isinstance(value, list) else self.text(field).split("|")
        return [text for one in map(_text_of, values) if (text := self._clean(field, one))]

    def number_in(self, field: str) -> float:
        """With a decimal point or a decimal comma."""
        text = self.required(field)
        # Thousands are told from decimals only where a number has both.
        plain = re.sub(r"([,. ])(?=\d{3}(?:\1\d{3})*(?!\1)[,.]\d)", "", text)
        try:
            value = float(plain.replace(",", ".").replace("−", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error("“{value}” is not a number.", value=excerpt(text))
        return value

    def paragraphs(self, field: str) -> str:
        """Text with its line breaks and spacing."""
        value = self.cells.get(field)
        return (
            unguard(value.replace(CELL_BREAK, "\n").strip())
            if isinstance(value, str)
            else self.text(field)
        )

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


def _word_of(cells: Mapping[str, Any]) -> str:
    """Return a row's word or, in a table without words, its first text."""
    if "synset" in cells:  # a study's files are of ids, which their errors quote
        return ""
    return delimited.first_word([cells.get("word"), cells.get("root"), *cells.values()])


def _text_of(value: object) -> object:
    """An example is often an object, with its source beside its text."""
    return value.get("text", value.get("teks", value)) if isinstance(value, dict) else value


def read_table(
    file: File,
    columns: Columns,
    required: Collection[str],
    *,
    header_optional: bool = False,
    reading: Reading | None = None,
) -> Iterator[Row]:
    """The rows of a CSV, TSV, Excel, JSON or JSON Lines file, with cells named by field.

    The header is the first line that names every required field, under any usual separator.
    With `header_optional`, a file that has none holds just the required fields, in order.
    """
    reading, lines = reading or Reading(), table_lines(file)
    columns = renamed(columns, reading.columns)
    if file.sheets:
        rows = _workbook_rows(file, columns, required, header_optional, reading)
    elif is_json(lines):
        rows = _json_rows(file.name, lines, columns, required, reading)
    else:
        rows = _delimited_rows(file.name, lines, columns, required, header_optional, reading)
    empty = True
    for row in rows:
        empty = False
        yield row
    if empty:
        raise InputError("It has no rows of data.").at(file.name)


def table_lines(file: File) -> list[str]:
    text = file.text()
    if text.lstrip().startswith("```"):  # pasted from a chat or a wiki
        text = re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)
    return text.split("\n")


def _settle(layout: Layout, columns: Columns, required: Collection[str], reading: Reading) -> None:
    """Apply the user's corrections. The layout is on record even if it will not do."""
    reading.layout = layout
    layout.fields, layout.required = list(columns), list(required)
    if layout.has_header and _has_numbers_for_text(layout):
        # Beside “en”, a column “id” may be Indonesian, or may number the rows.
        names = ["" if name.strip().lower() == "id" else name for name in layout.headings]
        layout.places = match(names, columns)
    is_known = bool(match(layout.headings, columns))
    correct(layout, reading.columns)
    if absent := [field for field in required if field not in layout.places]:
        raise missing(columns, absent[0], layout.headings)
    if layout.has_header is None:
        raise InputError("Is the first row a header? Add --header or --no-header.")
    if layout.has_header and not is_known:
        reading.note("Rows that were taken for a header", ", ".join(layout.headings))
        for number, text in layout.top:
            if number < layout.first_row:
                reading.note("Rows above the header", text)
    for at, name in enumerate(layout.headings):
        if at not in layout.places.values() and any(row[at] for row in layout.rows):
            reading.note("Columns that were not read", name if layout.has_header else str(at + 1))


def _has_numbers_for_text(layout: Layout) -> bool:
    at = layout.places.get("id") if "id" in layout.required else None
    cells = [] if at is None else [row[at].strip() for row in layout.rows[1:]]
    return bool(cells) and all(map(str.isdecimal, cells))


def _json_rows(
    name: str, lines: Sequence[str], columns: Columns, required: Collection[str], reading: Reading
) -> Iterator[Row]:
    records = flat_records(name, lines, columns, required)
    if not (top := list(islice(records, 1000))):
        return
    keys = list(dict.fromkeys(key for _, record in top for key in record))
    sample = [[_shown(record.get(key, "")) for key in keys] for _, record in top[:_SAMPLE]]
    layout = Layout(keys, True, match(keys, columns), [keys, *sample])
    try:
        _settle(layout, columns, required, reading)
    except InputError as error:
        raise error.at(name, top[0][0]) from None
    columns = {**_as_corrected(columns, reading)}
    columns |= {field: [keys[layout.places[field]], *columns[field]] for field in required}
    layouts: dict[tuple[str, ...], dict[str, str]] = {}
    for number, record in chain(top, records):
        if (own := tuple(record)) not in layouts:
            layouts[own] = {field: own[at] for field, at in match(own, columns).items()}
        cells = {field: record[key] for field, key in layouts[own].items()}
        yield Row(name, number, cells, layouts[own])


def _workbook_rows(
    book: File, columns: Columns, required: Collection[str], header_optional: bool, reading: Reading
) -> Iterator[Row]:
    """Of each sheet that has the columns, by its own header. Corrections are for the largest."""

    def has_header(sheet: File, columns: Columns) -> bool:
        found = delimited.find_layout(table_lines(sheet), columns, required, False)
        return bool(found and set(required) <= set(found[1].places))

    by_size = sorted(book.sheets, key=lambda sheet: (sheet.data != book.data, -len(sheet.data)))
    is_corrected = reading.columns or reading.header_row
    fitting = (sheet for sheet in by_size if not is_corrected and has_header(sheet, columns))
    main = next(fitting, by_size[0])
    rows = list(
        _delimited_rows(main.name, table_lines(main), columns, required, header_optional, reading)
    )
    columns = _as_corrected(columns, reading)
    for sheet in book.sheets:
        if sheet is main:
            yield from rows
        elif has_header(sheet, columns):
            own = replace(reading, columns={}, has_header=None, header_row=None)  # shares the notes
            yield from _delimited_rows(
                sheet.name, table_lines(sheet), columns, required, False, own
            )
        else:
            reading.note("Sheets without these columns", sheet.name)


def _as_corrected(columns: Columns, reading: Reading) -> Columns:
    """By heading, for further objects or sheets, whose columns may stand in another order."""
    assert reading.layout
    headings, places = reading.layout.headings, reading.layout.places
    corrected = {field: [headings[at]] for field, at in places.items() if field in reading.columns}
    return corrected | {
        field: own for field, own in columns.items() if field not in reading.columns
    }


def _shown(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _delimited_rows(
    name: str,
    lines: Sequence[str],
    columns: Columns,
    required: Collection[str],
    header_optional: bool,
    reading: Reading,
) -> Iterator[Row]:
    if not (found := delimited.find_layout(lines, columns, required, header_optional, reading)):
        return
    separator, layout = found
    first, header, width = layout.first_row - 1, layout.headings, len(layout.headings)
    if reading.has_header is not None:
        layout.has_header = reading.has_header
    # A bad row is dealt with below, where it is read.
    sample = delimited.records(name, lines, first, separator, skip=lambda error: None)
    layout.rows = [[*cells, *[""] * width][:width] for _, cells in islice(sample, _SAMPLE + 1)]
    try:
        _settle(layout, columns, required, reading)
    except InputError as error:
        if header_optional and not layout.places:
            raise InputError(
                "It has no header that names the languages, and not just two columns. "
                "Add a header, or say which columns to read."
            ).at(name, first + 1) from None
        raise error.at(name, first + 1) from None
    if layout.has_header:
        by_name = (at for field, at in layout.places.items() if field not in reading.columns)
        delimited.refuse_twins(name, first + 1, header, by_name)

    places, start = layout.places, first + bool(layout.has_header)
    headings = {field: header[at] for field, at in places.items() if layout.has_header}
    for number, cells in delimited.records(name, lines, start, separator, reading.skip):
        if cells == header and layout.has_header:  # files joined end to end repeat their header
            continue
        cells += [""] * (width - len(cells))  # editors drop separators at the end of a line
        own = {field: cells[at] for field, at in places.items()}
        if any(map(str.strip, cells[width:])):
            reading.skip(delimited.too_wide(cells, width).at(name, number, _word_of(own)))
        else:
            yield Row(name, number, own, headings)
