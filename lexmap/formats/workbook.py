"""An Excel workbook as tab-separated text, so that every table reader takes one."""

import csv
import io
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexmap.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_CELLS = 30_000_000  # with the empty ones, for which the library also takes memory
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # of Office 97-2003, and of locked XLSX files
# Stands for a line break within a cell, so that line 10 of the text is row 10 of the sheet.
CELL_BREAK = "\v"

Sheet = list[list[str]]


def workbook_sheets(
    name: str, data: bytes, sheets_xml: Iterable[bytes] = ()
) -> tuple[dict[str, str], str]:
    """The visible sheets that hold something, by title, and the title of the largest."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _require_room(name, sum(map(_extent, sheets_xml)))
    sheets, cells = {}, 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                last_row, last_column = sheet.end or (0, 0)
                _require_room(name, cells := cells + (last_row + 1) * (last_column + 1))
                sheets[about.name] = _cells(sheet)
    except BaseException as error:
        # Some damage makes the library panic, with an exception that cannot be imported.
        if not (isinstance(error, CalamineError) or type(error).__name__ == "PanicException"):
            raise
        raise InputError("This workbook cannot be read. Save it again, as XLSX or CSV.").at(
            name
        ) from None
    if not (sizes := {title: size for title, sheet in sheets.items() if (size := _size(sheet))}):
        raise InputError("It has no rows of data.").at(name)
    return {title: _delimited(sheets[title]) for title in sizes}, max(sizes, key=sizes.__getitem__)


def _require_room(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError("It spans more than {limit:,} cells. Split it.", limit=MAX_CELLS).at(name)


def _delimited(sheet: Sheet) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(sheet)
    return out.getvalue()


def _cells(sheet: "CalamineSheet") -> Sheet:
    """A cell that is merged over rows, such as a word beside its senses, holds for each of them."""
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _extent(xml: bytes) -> int:
    """Rows times columns, up to the furthest cell that holds something."""
    filled = re.findall(rb'\br="([A-Z]{1,3})(\d{1,9})"[^>/]*>', xml)
    letters = max({column for column, _ in filled}, key=lambda one: (len(one), one), default=b"")
    columns = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))
    return int(columns * max((int(row) for _, row in filled), default=0))


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value).replace("\r\n", "\n").replace("\r", "\n").replace("\n", CELL_BREAK)


def _size(sheet: Sheet) -> float:
    """Filled cells. Those alone in their row count for little: notes are written that way."""
    filled = (sum(map(bool, row)) for row in sheet)
    return sum(count if count > 1 else count / 10 for count in filled)
