"""Tables of results, and the files that a paper needs them in."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lexmap.formats.writers import Value, delimited_text

Interval = tuple[float, float, float]  # value, low, high
Cell = Value | Interval


@dataclass(frozen=True)
class Column:
    key: str  # its name in files that programs read
    label: str
    decimals: int = 3
    group: str = ""  # a heading that it shares with its neighbours

    @property
    def full_label(self) -> str:
        return f"{self.group}: {self.label}" if self.group else self.label


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    signature: str = ""

    def holding(self, kind: type) -> list[bool]:
        """For each column, whether any of its cells is of this kind."""
        return [
            any(isinstance(row[at], kind) for row in self.rows) for at in range(len(self.columns))
        ]

    def flat(self) -> tuple[list[Column], Iterator[list[Value]]]:
        """With each interval's ends in columns of their own."""
        wide = self.holding(tuple)
        columns = []
        for column, has_ends in zip(self.columns, wide, strict=True):
            columns.append(column)
            for end, percent in [("low", "2.5%"), ("high", "97.5%")] * has_ends:
                key = end if column.key == "value" else f"{column.key}_{end}"
                columns.append(Column(key, f"{column.label} {percent}", column.decimals))
        rows = (
            [
                value
                for cell, has_ends in zip(row, wide, strict=True)
                for value in (
                    cell if isinstance(cell, tuple) else [cell, None, None][: 1 + 2 * has_ends]
                )
            ]
            for row in self.rows
        )
        return columns, rows


def _delimited(table: Table, separator: str, note: str = "") -> str:
    """The signature is a column. So is the note, which only the first row holds."""
    columns, rows = table.flat()
    header = [column.key for column in columns]
    if table.signature:
        header.append("signature")
        rows = ([*row, table.signature] for row in rows)
    if note:
        header.append("note")
        rows = ([*row, "" if at else note] for at, row in enumerate(rows))
    return delimited_text(header, rows, separator)


def to_tsv(table: Table) -> bytes:
    return _delimited(table, "\t").encode()


def to_csv(table: Table) -> bytes:
    """Return the table with its note, which on a page often says what the figures rest on."""
    return _delimited(table, ",", table.note).encode("utf-8-sig")  # the mark is for Excel


def to_xlsx(table: Table) -> bytes:
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        columns, rows = table.flat()
        styles = [book.add_format({"num_format": f"{0:.{one.decimals}f}"}) for one in columns]
        sheet.write_row(0, 0, [one.full_label for one in columns], book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for at, value in enumerate(row):
                if isinstance(value, str):
                    sheet.write_string(number, at, value)
                elif value is not None and math.isfinite(value):
                    sheet.write_number(
                        number, at, value, styles[at] if isinstance(value, float) else None
                    )
        sheet.freeze_panes(1, 0)
        sheet.autofit()
        for below, text in enumerate(
            [table.title, table.note, table.signature], len(table.rows) + 2
        ):
            sheet.write_string(below, 0, text)
    return out.getvalue()


def to_latex(table: Table) -> bytes:
    """Return table floats that fit the page of a plain article. They need the package booktabs."""
    from lexmap.formats.latex import latex_table  # which imports this module

    return latex_table(table).encode()


@dataclass(frozen=True)
class TableFormat:
    write: Callable[[Table], bytes]
    media_type: str


TABLE_FORMATS = {
    "tsv": TableFormat(to_tsv, "text/tab-separated-values; charset=utf-8"),
    "csv": TableFormat(to_csv, "text/csv; charset=utf-8"),
    "xlsx": TableFormat(
        to_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "tex": TableFormat(to_latex, "application/x-tex; charset=utf-8"),
}
