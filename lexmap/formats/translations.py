"""A bilingual word list as a table."""

from lexmap.formats.files import File
from lexmap.formats.table import read_table
from lexmap.languages import language_names
from lexmap.lexicon import fold

_SOURCE, _TARGET = ("source", "word", "kata"), ("target", "translation", "terjemahan")


def read_translations(file: File, source: str, target: str) -> list[tuple[str, str]]:
    """Distinct word pairs. Columns are found by language, in either order.

    A file of two columns needs no header, and is then read as source, target.
    """
    first, second = language_names(source), language_names(target)
    columns = {
        source: [*(name for name in first if name not in second or name == source), *_SOURCE],
        # The name comes before the code, because a column “id” may number the rows.
        target: [*(name for name in reversed(second) if name not in first), target, *_TARGET],
    }
    if source == target:
        columns = {"source": [*_SOURCE, source], "target": [*_TARGET, target]}
    fields = list(columns)
    pairs: dict[tuple[str, str], tuple[str, str]] = {}
    for row in read_table(file, columns, fields, header_optional=True):
        for word in row.several(fields[0]) or [row.required(fields[0])]:
            for translation in row.several(fields[1]) or [row.required(fields[1])]:
                pair = row.short(fields[0], word), row.short(fields[1], translation)
                pairs.setdefault((fold(word), fold(translation)), pair)
    return list(pairs.values())
