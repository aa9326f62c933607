"""A table as LaTeX floats, which need only the package booktabs."""

import math
import re
from collections.abc import Iterator, Sequence

from lexmap.formats.latex_layout import (
    COLUMN_GAP,
    Block,
    Entry,
    SizedColumn,
    groups_of,
    paginate,
    sized_column,
    span,
)
from lexmap.formats.latex_text import escape, text_width, wrap
from lexmap.formats.results import Cell, Table

_CAPTION_WIDTH, _CAPTION_WORD, _CAPTION_LINE = 29.0, 10.0, 1.15  # it is set in a larger font
_LONGEST_CAPTION = 10  # lines; a longer note follows the table as a paragraph
_FLOATS_AT_ONCE = 8  # LaTeX stops when too many floats wait for a page

_MACROS = {
    r"\lexmapinterval": [
        r"\providecommand{\lexmapinterval}[3]{%",
        r"  \begin{tabular}[t]{@{}r@{}}#1\\{\scriptsize[#2, #3]}\end{tabular}}",
    ],
    r"\lexmapromanised": [
        "% pdflatex has no font for some letters here, so they are romanised. If your document",
        r"% has one, put \newcommand{\lexmapromanised}[2]{#1} in its preamble.",
        r"\providecommand{\lexmapromanised}[2]{#2}",
    ],
}


def latex_table(table: Table) -> str:
    """Return the table as one float or, if it is larger than a page, several with one number."""
    columns = [
        sized_column(
            column.label, column.group, [_entry(row[at], column.decimals) for row in table.rows]
        )
        for at, column in enumerate(table.columns)
    ]
    title = table.title if table.title.endswith(("?", ".")) else f"{table.title}."
    caption, afterword = f"{title} {table.note}" if table.title else table.note, ""
    if len(wrap(caption, _CAPTION_WIDTH)) > _LONGEST_CAPTION:
        caption, afterword = title, table.note
    caption_lines = len(wrap(f"Table 00: {caption} (00/00)", _CAPTION_WIDTH))
    floats = paginate(columns, 1 + _CAPTION_LINE * caption_lines)

    lines = []
    for number, blocks in enumerate(floats, 1):
        lines += [r"\begin{table}[htbp]", r"\centering\small\frenchspacing"]
        lines.append(rf"\setlength{{\tabcolsep}}{{{COLUMN_GAP / 2}em}}")
        for at, block in enumerate(blocks):
            lines += [r"\par\medskip"] if at else []
            lines += _tabular(block)
        part = f" ({number}/{len(floats)})" if len(floats) > 1 else ""
        if number == 1:
            label = re.sub("[^a-z]+", "-", table.title.lower()).strip("-")
            lines.append(rf"\caption{{{escape(caption + part, _CAPTION_WORD)}}}")
            lines.append(rf"\label{{tab:{label}}}")
        else:
            lines.append(r"\addtocounter{table}{-1}")
            lines.append(rf"\caption[]{{{escape(table.title + part, _CAPTION_WORD)}}}")
        lines.append(r"\end{table}")
        if number % _FLOATS_AT_ONCE == 0:
            lines.append(r"\clearpage")
    if afterword:
        lines.append(rf"\begin{{flushleft}}{escape(afterword, _CAPTION_WORD)}\end{{flushleft}}")

    body = "\n".join(lines)
    macros = [line for name, definition in _MACROS.items() if name in body for line in definition]
    first = rf"% Needs \usepackage{{booktabs}}. {' '.join(table.signature.split())}"
    return "\n".join([first, *macros, body, ""])


def _entry(cell: Cell, decimals: int) -> Entry:
    if isinstance(cell, str):
        return Entry(cell)
    value, *ends = cell if isinstance(cell, tuple) else (cell,)
    if not ends or math.isnan(ends[0]):
        return Entry(_number(value, decimals), is_number=True)
    interval = _number(ends[0], decimals), _number(ends[1], decimals)
    return Entry(_number(value, decimals), is_number=True, interval=interval)


def _number(value: float | None, decimals: int) -> str:
    if value is None or math.isnan(value):
        return "–"
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def _tabular(block: Block) -> Iterator[str]:
    columns = block.columns
    sides = ["l" if column.is_text else "r" for column in columns]
    yield rf"\begin{{tabular}}{{@{{}}{''.join(sides)}@{{}}}}"
    yield r"\toprule"
    if any(column.group for column in columns):
        yield from _group_headings(columns)
    yield _row(
        [
            _text(column.label, column.width, side, "b")
            for column, side in zip(columns, sides, strict=True)
        ]
    )
    yield r"\midrule"
    for row in block.rows:
        yield _row([_cell(entry, column.width) for entry, column in zip(row, columns, strict=True)])
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _group_headings(columns: Sequence[SizedColumn]) -> Iterator[str]:
    headings, rules, last = [], [], 0
    for group in groups_of(columns):
        first, last = last + 1, last + len(group)
        # The table has no margin at its edges, and a heading must not bring one back.
        spec = ("@{}" if first == 1 else "") + "c" + ("@{}" if last == len(columns) else "")
        text = _text(group[0].group, span(group), "c", "b")
        headings.append(rf"\multicolumn{{{len(group)}}}{{{spec}}}{{{text}}}")
        if group[0].group:
            rules.append(rf"\cmidrule({'l' if last == len(columns) else 'lr'}){{{first}-{last}}}")
    yield _row(headings)
    yield "".join(rules)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(entry: Entry, width: float) -> str:
    if not entry.is_number:
        return _text(entry.text, width, "l", "t")
    numbers = [
        number.replace("−", "$-$").replace("–", "--")
        for number in (entry.text, *(entry.interval or ()))
    ]
    return r"\lexmapinterval{{{}}}{{{}}}{{{}}}".format(*numbers) if entry.interval else numbers[0]


def _text(text: str, width: float, side: str, baseline: str) -> str:
    """Return the text as it is or, if it is wider than its column, as a paragraph."""
    if text_width(text) <= width + 1e-9:
        return escape(text, width)
    alignment = {"l": r"\raggedright", "r": r"\raggedleft", "c": r"\centering"}[side]
    return rf"\parbox[{baseline}]{{{width:.2f}em}}{{{alignment}\strut {escape(text, width)}\strut}}"
