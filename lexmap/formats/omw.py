"""The Open Multilingual Wordnet's tab files, whose ids are those of WordNet 3.0.

# Name <tab> ind <tab> URL <tab> licence
00001740-a <tab> ind:lemma <tab> word
00001740-a <tab> ind:def <tab> 0 <tab> text      (or ind:exe, for an example)
"""

import re
from collections import defaultdict

from lexmap.errors import InputError, excerpt
from lexmap.formats.delimited import records
from lexmap.formats.files import File
from lexmap.formats.ids import plain_id
from lexmap.formats.reading import Reading
from lexmap.formats.table import Row, table_lines
from lexmap.languages import is_same_language
from lexmap.lexicon import Concept, Lexicon

_LINE = re.compile(r'(?im)^[" ]*\d{8}-[nvasr][" ]*([\t,;|])[" ]*(?:[\w-]+:)?(?:lemma|def|exe)\b')


def omw_files(files: list[File]) -> list[File]:
    return [file for file in files if _LINE.search(file.head())]


def read_omw(files: list[File], reading: Reading) -> Lexicon:
    file, *others = omw_files(files)
    if others:
        raise InputError("It holds more than one wordnet. Give one of them.")
    first = _LINE.search(file.head())
    assert first
    texts: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    language = licence = ""
    for number, cells in records(file.name, table_lines(file), 0, first[1], reading.skip):
        row = Row(file.name, number, dict(zip(("id", "kind", "text", "rest"), cells, strict=False)))
        prefix, _, kind = row.text("kind").lower().rpartition(":")
        if row.text("id").startswith("#"):
            if len(cells) > 3 and not texts:
                language, licence = row.text("kind"), row.text("rest")
        elif prefix and language and not is_same_language(prefix, language):
            reading.note("Entries in other languages", " ".join(cells))
        elif kind in ("lemma", "def", "exe"):
            language = language or prefix
            try:
                id, text = _fact(row, kind)
            except InputError as error:
                reading.skip(error)
                continue
            if text in ("GAP!", "PSEUDOGAP!"):
                reading.note("Marks that the language has no such word", id)
            elif text:
                texts[id][kind][text] = None
        elif texts:
            reading.note("Rows that are not a lemma, a definition or an example", " ".join(cells))
    concepts = []
    for id, own in texts.items():
        if own["lemma"]:
            concepts.append(
                Concept(id, list(own["lemma"]), "; ".join(own["def"]), list(own["exe"]), id[-1])
            )
        else:
            reading.note("Synsets without a word", id)
    return Lexicon(concepts, "3.0", language, licence)


def _fact(row: Row, kind: str) -> tuple[str, str]:
    id = plain_id(row.text("id"))[0]
    if not re.fullmatch(r"\d{8}-[nvar]", id):
        raise row.error("“{id}” is not a synset's id.", id=excerpt(id))
    if kind == "lemma":
        return id, row.required("text").replace("_", " ")
    return id, row.text("rest" if row.text("text").isdecimal() else "text")
