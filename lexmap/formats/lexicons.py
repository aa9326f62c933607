"""Choosing the reader for a wordnet or a dictionary."""

from collections.abc import Callable

from lexmap.errors import InputError
from lexmap.formats.files import File
from lexmap.formats.lexicon_table import read_lexicon_table
from lexmap.formats.wndb import is_wndb, read_wndb
from lexmap.lexicon import Lexicon

# (recognises, reads), the most particular first
FORMATS: list[tuple[Callable[[list[File]], bool], Callable[[list[File]], Lexicon]]] = [
    (is_wndb, read_wndb),
    (lambda files: len(files) == 1, lambda files: read_lexicon_table(files[0])),
]


def read_lexicon(files: list[File]) -> Lexicon:
    for recognises, read in FORMATS:
        if recognises(files):
            return read(files)
    raise InputError(
        "These {count} files are not a lexicon. "
        "Give WNDB files (data.noun and the rest), or one table.",
        count=len(files),
    )
