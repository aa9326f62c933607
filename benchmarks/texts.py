"""The real data as the library takes it."""

from functools import cache

from benchmarks.real_data import DATA
from lexmap.formats.files import load, only
from lexmap.formats.lexicons import read_lexicon
from lexmap.lexicon import Concept

LANGUAGES = "en", "id"


def lines(language: str, pattern: str = "*") -> list[str]:
    files = sorted(DATA.glob(f"corpora/{pattern}.{language}"))
    return [line for file in files for line in only(load(file)).lines()]


@cache
def lexicons() -> list[list[Concept]]:
    files = "wordnet/wordnet-3.0.tar.gz", "kbbi.jsonl.gz"
    return [list(read_lexicon(load(DATA / file)).concepts) for file in files]
