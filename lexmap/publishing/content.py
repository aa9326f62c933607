"""What a release holds. Stored as JSON, it must open in every later version."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self
from urllib.parse import quote

from lexmap.publishing.relations import Relations, exported_names

FORMAT = 2  # format 1 also listed the edits to relations, and its links had no `to_come`
UNSPECIFIED_LICENCE = "https://w3id.org/sssom/license/unspecified"
LICENCES = {
    "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
    "CC BY-SA 4.0": "https://creativecommons.org/licenses/by-sa/4.0/",
    "CC0 1.0": "https://creativecommons.org/publicdomain/zero/1.0/",
    "MIT": "https://opensource.org/licenses/MIT",
}
# The origins of words that are not settled: of the base, and of a link that judges may overturn.
UNCHECKED, PROVISIONAL = "unchecked", "provisional"


def as_iri(address: str) -> str:
    """Return a web address with the signs that no IRI can hold percent-encoded."""
    return "".join(
        sign if sign.isprintable() and sign not in ' <>"{}|\\^`' else quote(sign)
        for sign in address
    )


class About(NamedTuple):
    id: str  # short, and fit for XML ids and prefixes
    title: str
    language: str
    version: str
    date: str
    source: str  # the name of the wordnet whose synsets it takes
    source_version: str
    licence: str = UNSPECIFIED_LICENCE
    email: str = ""
    url: str = ""
    citation: str = ""

    @property
    def namespace(self) -> str:
        """What its IRIs start with."""
        return f"{as_iri(self.url.partition('#')[0])}#" if self.url else f"urn:lexmap:{self.id}:"

    @property
    def is_on_princeton(self) -> bool:
        return self.source_version in ("3.0", "3.1")


class Word(NamedTuple):
    text: str
    origin: str  # as a link's; or editor, unchecked or provisional
    definitions: list[str]  # of its senses, where they may be published
    examples: list[str]


class Link(NamedTuple):
    synset: str
    synset_label: str
    dictionary: str
    sense: str
    word: str
    relation: str
    origin: str
    votes: int
    judges: int  # who have answered
    probability: float | None
    to_come: int = 0  # judges who have yet to

    @property
    def label(self) -> str:
        return f"{self.word} ({self.sense}), {self.relation}"


@dataclass
class Synset:
    id: str
    pos: str
    ili: str = ""
    is_own: bool = False  # a concept that the source lacks
    words: list[Word] = field(default_factory=list)
    definition: str = ""
    examples: list[str] = field(default_factory=list)
    relations: Relations = field(default_factory=dict)

    @property
    def gloss(self) -> str:
        """The editors' definition, or else the dictionary's."""
        found = (text for word in self.words for text in word.definitions)
        return self.definition or "; ".join(dict.fromkeys(found))

    def exported_relations(self) -> Iterator[tuple[str, str]]:
        """Yield each name with a target, less the kinds that no format has between synsets."""
        for name, targets in self.relations.items():
            if name in exported_names():
                yield from ((name, target) for target in targets)


@dataclass
class Content:
    about: About
    synsets: list[Synset]
    links: list[Link]

    def entries(self) -> dict[tuple[str, str], list[tuple[Synset, Word]]]:
        """By word and class, in alphabetical order."""
        entries: dict[tuple[str, str], list[tuple[Synset, Word]]] = {}
        for synset in self.synsets:
            for word in synset.words:
                entries.setdefault((word.text, synset.pos), []).append((synset, word))
        return dict(sorted(entries.items()))

    def sense_texts(self) -> Iterator[str]:
        """Yield the definitions and examples that the exports take from the linked senses."""
        for synset in self.synsets:
            for word in synset.words:
                yield from word.examples
                if not synset.definition:
                    yield from word.definitions

    def to_bytes(self) -> bytes:
        """Words and links are lists, in the order of their fields."""
        plain = {
            "format": FORMAT,
            "about": self.about._asdict(),
            "synsets": list(map(vars, self.synsets)),
            "links": self.links,
        }
        return gzip.compress(json.dumps(plain).encode(), 3, mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        plain = json.loads(gzip.decompress(data))
        synsets = [
            Synset(**one | {"words": [Word(*word) for word in one["words"]]})
            for one in plain["synsets"]
        ]
        links = [Link(*link) for link in plain["links"]]
        return cls(About(**plain["about"]), synsets, links)
