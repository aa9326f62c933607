"""Lists that say something about a wordnet's synsets: an ILI map, or the core concepts."""

import re
from typing import NamedTuple

from lexmap.errors import InputError, translatable
from lexmap.formats import markup
from lexmap.formats.files import File
from lexmap.formats.ids import ILI, looks_like_id
from lexmap.formats.reading import Reading
from lexmap.formats.study_files import CORE_LINE
from lexmap.formats.table import table_lines

_OFFSET = re.compile(r"(?:\bpwn\d\d:)?\b\d{8}-[nvasr]\b")
_FORMATS = {"ili": translatable("ILI map"), "core": translatable("List of core concepts")}


class Marks(NamedTuple):
    kind: str  # ili or core
    values: dict[str, str]  # a synset's id -> its ILI id, or nothing


def read_marks(files: list[File], reading: Reading) -> Marks | None:
    """None if the file is something else."""
    if len(files) != 1 or markup.root_name(files[0]) or files[0].head().startswith(("{", "[")):
        return None  # a wordnet in XML or JSON may be one line, with both kinds of id in it
    top = [line for line in files[0].head().splitlines() if line.strip()]
    kinds = [mark[0] for line in top if (mark := _mark(line))]
    if not kinds or 2 * len(kinds) < len(top):
        return None
    kind = max(_FORMATS, key=kinds.count)
    reading.format, values = _FORMATS[kind], dict[str, str]()
    for number, line in enumerate(table_lines(files[0]), 1):
        if (mark := _mark(line)) and mark[0] == kind:
            if values.setdefault(mark[1], mark[2]) != mark[2]:
                raise InputError("The id “{id}” is used twice.", id=mark[1]).at(
                    files[0].name, number
                )
        elif re.search(r"\w" if values else r"\d{4}", line) and not line.lstrip().startswith("#"):
            reading.note("Lines that name no synset", line)
    return Marks(kind, values)


def _mark(line: str) -> tuple[str, str, str] | None:
    if core := CORE_LINE.match(line):
        return "core", core[1], ""
    bare = line.partition("#")[0].lower()
    ili, offset = ILI.search(bare), _OFFSET.search(bare)
    # A wordnet's table may have these two columns as well, but then it has two more.
    if ili and offset and len(re.findall(r"[^\t,;|]+", bare)) <= 3:
        return "ili", offset[0], ili[0]
    id = bare.strip(' \t",;')
    return ("core", id, "") if looks_like_id(id) and " " not in id and "\t" not in id else None
