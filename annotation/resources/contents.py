"""Reading the files of an import, for its preview and for the import itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext_noop

from annotation.common.messages import Message, from_error, message
from annotation.common.names import clean_name
from annotation.jobs import inputs
from annotation.jobs.inputs import Input
from annotation.resources.choosing import require_present
from annotation.resources.models import LEXICONS, Kind
from lexmap.editions import match_editions
from lexmap.errors import InputError
from lexmap.formats.corpora import read_corpus
from lexmap.formats.corpus import Passage
from lexmap.formats.lexicons import read_lexicon
from lexmap.formats.marks import Marks, read_marks
from lexmap.formats.reading import Reading
from lexmap.formats.taxonomies import read_taxonomy
from lexmap.formats.translations import read_translations
from lexmap.languages import language_code, normalised_code
from lexmap.lexicon import Concept, Lexicon

READING = gettext_noop("Reading the file")
BAD_ROWS_NAMED = 50  # in a report; all of them are kept in a file


@dataclass
class Order:
    """What to import, and how. It is stored as JSON."""

    kind: str
    sources: list[Input]
    languages: list[str] = field(default_factory=list)  # a lexicon's file may say its own
    name: str = ""
    version: str = ""
    documents: Input | None = None
    previous: int | None = None  # the dictionary that it is a new edition of
    columns: dict[str, str] = field(default_factory=dict)
    has_header: bool | None = None
    skips_bad_rows: bool = False
    splits: bool = False  # a corpus of whole documents, whose sentences are to be aligned
    encoder: str = "none"  # which helps with that
    header_row: int | None = None

    def __post_init__(self) -> None:
        self.languages = [language_code(language) for language in self.languages]
        # A bilingual table's fields are its languages, however they were spelt.
        self.columns = {
            code if (code := normalised_code(name)) in self.languages else name: text
            for name, text in self.columns.items()
        }
        self.name = self.name and clean_name(self.name)
        if self.kind == Kind.CORPUS and len(set(self.languages)) < 2:
            raise InputError("A parallel corpus needs two different languages.")
        if len(self.version) > 40:
            raise InputError("The version is longer than 40 characters.")

    def __str__(self) -> str:
        return self.name or self.sources[0]["name"]


def column_corrections(texts: Sequence[str]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise InputError("Name a column as FIELD=COLUMN, such as word=2.")
    return dict(text.partition("=")[::2] for text in texts)


class Contents:
    """After `read`, one of `lexicon`, `marks`, `pairs` and `passages` is filled."""

    def __init__(self, order: Order) -> None:
        self.order = order
        language = order.languages[0] if order.languages and order.kind in LEXICONS else ""
        self.reading = Reading(
            language, order.columns, order.has_header, order.skips_bad_rows, order.header_row
        )
        self.languages, self.version = order.languages, order.version
        self.lexicon = Lexicon([])
        self.marks: Marks | None = None
        self.pairs: list[tuple[str, str]] = []
        self.passages: list[Passage] = []

    def read(self) -> None:
        order, reading = self.order, self.reading
        files = [file for source in order.sources for file in inputs.read(source)]
        if order.kind == Kind.TRANSLATIONS:
            self.pairs = read_translations(files, *self._pair, reading)
        elif order.kind == Kind.CORPUS:
            ids = inputs.read_one(order.documents) if order.documents else None
            in_order = len(order.sources) == 2
            self.passages = read_corpus(
                files, self._pair, ids, reading, in_order=in_order, whole=order.splits
            )
        elif order.kind == Kind.WORDNET and (marks := read_marks(files, reading)):
            self.marks = marks
        elif order.kind == Kind.TAXONOMY:
            self._take(read_taxonomy(files, reading))
        else:
            if order.previous and not reading.language:
                reading.language = require_present([order.previous])[0].language
            self._take(read_lexicon(files, reading))
        if (order.columns or order.header_row) and not reading.layout:
            raise InputError("This is not a table, so it has no columns to name.")

    @property
    def _pair(self) -> tuple[str, str]:
        return self.languages[0], self.languages[1]

    def _take(self, lexicon: Lexicon) -> None:
        language = lexicon.language or ("" if self.order.kind == Kind.DICTIONARY else "en")
        if not language:
            raise InputError("The file does not say its language. Give it, such as id or jv.")
        if self.order.previous and require_present([self.order.previous])[0].language != language:
            raise InputError("A new edition must be in the language of the old one.")
        if self.version and lexicon.version and self.version != lexicon.version:
            raise InputError(
                "The files say that they are version {version}.", version=lexicon.version
            )
        self.lexicon, self.languages = lexicon, [language]
        self.version = self.version or lexicon.version

    @property
    def entries(self) -> Sequence[object]:
        marked = list(self.marks.values) if self.marks else []
        return self.lexicon.concepts or self.pairs or self.passages or marked

    @cached_property
    def old_senses(self) -> list[Concept]:
        """Those of the previous edition. Their ids are primary keys."""
        if not self.order.previous:
            return []
        rows = require_present([self.order.previous])[0].imported.order_by("pk")
        texts = rows.values_list("pk", "words", "definition", "examples", "pos", "root", "homonym")
        return [Concept(str(row[0]), *row[1:]) for row in texts.iterator()]

    @cached_property
    def earlier(self) -> dict[int, Concept]:
        """By a sense's index, the same sense in the previous edition."""
        pairs = match_editions(self.old_senses, self.lexicon.concepts) if self.old_senses else {}
        return {new: self.old_senses[old] for new, old in pairs.items()}

    def report(self) -> list[Message]:
        """The format, what was not taken and why, and how it differs from the previous edition."""
        reading = self.reading
        said = [message("Format: {format}.", format=message(reading.format))]
        if reading.spelt_out:
            said.append(
                message(
                    "Senses in which KBBI's shorthand was spelt out: {count:,}.",
                    count=reading.spelt_out,
                )
            )
        for reason, note in reading.notes.items():
            values = {"reason": message(reason), "count": note.count}
            if examples := "; ".join(note.examples) + "; …" * (note.count > len(note.examples) > 0):
                said.append(
                    message(
                        "Left out. {reason}: {count:,} ({examples}).", examples=examples, **values
                    )
                )
            else:
                said.append(message("Left out. {reason}: {count:,}.", **values))
        if bad := reading.bad_rows:
            said.append(message("Left out. Rows that cannot be used: {count:,}.", count=len(bad)))
            said += map(from_error, bad[:BAD_ROWS_NAMED])
            if len(bad) > BAD_ROWS_NAMED:
                more = len(bad) - BAD_ROWS_NAMED
                said.append(message("Further rows that cannot be used: {count:,}.", count=more))
        if self.old_senses:
            new = self.lexicon.concepts
            same = sum(new[at].definition == old.definition for at, old in self.earlier.items())
            said.append(
                message(
                    "Against the previous edition. Senses unchanged: {same:,}. "
                    "Reworded: {reworded:,}. Added: {added:,}. Removed: {removed:,}.",
                    same=same,
                    reworded=len(self.earlier) - same,
                    added=len(new) - len(self.earlier),
                    removed=len(self.old_senses) - len(self.earlier),
                )
            )
        return said
