"""Concepts: a wordnet's synsets and a dictionary's senses have the same shape."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

MAX_NAME_LENGTH = 300  # of an id or a word


class Described(Protocol):
    """What the mapping methods need of a concept."""

    @property
    def words(self) -> Sequence[str]: ...
    @property
    def definition(self) -> str: ...
    @property
    def examples(self) -> Sequence[str]: ...


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    words: Sequence[str]
    definition: str
    examples: Sequence[str] = ()
    pos: str = ""
    root: str = ""  # the entry that a derived word is filed under
    homonym: str = ""
    labels: Sequence[str] = ()
    xref: bool = False  # only points to another word, so it is never suggested
    relations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    aliases: Sequence[str] = ()  # other ids: sense keys, an ILI id
    ranks: Sequence[int] = ()  # for each word, this meaning's place among its meanings, from 1


@dataclass(frozen=True)
class Lexicon:
    concepts: Sequence[Concept]
    version: str = ""
    language: str = ""  # where the file says it
    licence: str = ""
    # By concept id: those of its relations that the file gives only between single words.
    word_relations: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)


def only_between_words(
    of_words: Iterable[tuple[str, str]], of_concept: Iterable[tuple[str, str]]
) -> dict[str, list[str]]:
    """Group by name the pairs of relation and target that words have and their concept lacks."""
    relations: dict[str, list[str]] = {}
    for name, target in sorted(set(of_words).difference(of_concept)):
        relations.setdefault(name, []).append(target)
    return relations


def fold(word: str) -> str:
    """The form under which two spellings count as one word."""
    return " ".join((word.lower() if word.isascii() else fold_text(word)).split())


def fold_text(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


_WORD_CLASSES = {
    "n": "n, noun, nomina, kata benda, kb",
    "v": "v, verb, verba, kata kerja, kk",
    "a": "a, s, adj, adjective, adjektiva, kata sifat, ks",
    "r": "r, adv, adverb, adverbia, kata keterangan",
}
_WORD_CLASS_OF = {name: code for code, names in _WORD_CLASSES.items() for name in names.split(", ")}


def word_class(name: str) -> str:
    """WordNet's letter for the four open classes; any other class keeps its name."""
    name = name.casefold().rstrip(".")
    return _WORD_CLASS_OF.get(name, name)
