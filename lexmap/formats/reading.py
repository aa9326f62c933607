"""What a user has said about a file, and what its reader says back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lexmap.errors import InputError, excerpt

_EXAMPLES = 5


@dataclass
class Layout:
    """How a table was understood."""

    headings: list[str]  # or, without a header, the first row
    has_header: bool | None  # None: it cannot be told
    places: dict[str, int]  # a field -> its column, from 0
    rows: list[list[str]] = field(default_factory=list)  # the first few, with the header
    fields: list[str] = field(default_factory=list)
    required: list[str] = field(default_factory=list)
    hints: dict[str, int] = field(default_factory=dict)  # places that the headings only suggest
    first_row: int = 0  # the number of the row that `headings` are from; JSON has none
    top: list[tuple[int, str]] = field(default_factory=list)  # rows that could be the header


@dataclass
class Note:
    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class Reading:
    language: str = ""  # of a lexicon
    # A field -> its column's heading or number, from 1. Empty text says that it has none.
    columns: Mapping[str, str] = field(default_factory=dict)
    has_header: bool | None = None
    skips_bad_rows: bool = False
    header_row: int | None = None  # from 1; by default it is found

    format: str = ""
    layout: Layout | None = None
    spelt_out: int = 0  # senses that followed KBBI's conventions
    notes: dict[str, Note] = field(default_factory=dict)  # what was not taken, by its reason
    bad_rows: list[InputError] = field(default_factory=list)

    def note(self, reason: str, example: str = "", count: int = 1) -> None:
        """The reason is marked for the message catalogue."""
        if count:
            note = self.notes.setdefault(reason, Note())
            note.count += count
            if example and len(note.examples) < _EXAMPLES:
                note.examples.append(excerpt(example))

    def skip(self, error: InputError) -> None:
        if not self.skips_bad_rows:
            raise error
        self.bad_rows.append(error.with_traceback(None))

    def require_some(self, count: int, file: str) -> None:
        if not count:
            raise self.bad_rows[0] if self.bad_rows else InputError("It has no entries.").at(file)
