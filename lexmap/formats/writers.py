"""Writing tables."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Protocol

from lexmap.formats.formulas import guard

Value = str | int | float | None
_LONE_RETURN = re.compile("\r(?!\n)")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_delimited(
    out: Writable, header: Sequence[str], rows: Iterable[Sequence[Value]], separator: str = "\t"
) -> None:
    """Numbers keep ten significant digits. An undefined one is an empty cell."""
    lines = chain([header], rows)
    # In batches, because a response is slow to take a row at a time, and most cells repeat.
    while batch := list(islice(lines, 10_000)):
        cell, text = lru_cache(maxsize=None, typed=True)(_cell), io.StringIO()
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerows(map(cell, row) for row in batch)
        out.write(text.getvalue())


def delimited_text(
    header: Sequence[str], rows: Iterable[Sequence[Value]], separator: str = "\t"
) -> str:
    write_delimited(out := io.StringIO(), header, rows, separator)
    return out.getvalue()


def _cell(value: Value) -> Value:
    if isinstance(value, float):
        return None if math.isnan(value) else f"{value + 0.0:.10g}"
    if isinstance(value, str):
        # csv may leave a lone carriage return unquoted, and a reader then ends the row there.
        return guard(_LONE_RETURN.sub("\n", value) if "\r" in value else value)
    return value
