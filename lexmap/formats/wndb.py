"""Princeton's database files (data.noun and its kin), as wndb(5WN) describes them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from lexmap.errors import InputError, excerpt
from lexmap.formats.files import File
from lexmap.lexicon import MAX_NAME_LENGTH, Concept, Lexicon, only_between_words

_PARTS = ("data.noun", "data.verb", "data.adj", "data.adv")
_INDEXES = ("index.noun", "index.verb", "index.adj", "index.adv")
_TYPE_NUMBERS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_RELATIONS = {  # under their WN-LMF names
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
# Finds the name before “WordNet”, unless that is Princeton, and the version after it.
_COPYRIGHT = re.compile(
    r"(?:Princeton|((?:[A-Z]\w{0,20} ){0,2}[A-Z]\w{0,20}))? ?Word[Nn]et (\d[\w.]*[\w+]) Copyright"
)
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]\s*|(?<=[.)])\s+|(?<!e\.g\.),\s+(?="[^"]*"$))"')


@dataclass(slots=True)
class _Line:
    place: tuple[str, int]
    id: str
    type: str
    lexicographer_file: int
    words: list[tuple[str, int]]  # each with its lex_id
    relations: dict[str, list[str]]
    word_relations: dict[str, list[str]]
    gloss: str


def is_wndb(files: list[File]) -> bool:
    return any(_part(file) in _PARTS for file in files)


def read_wndb(files: list[File]) -> Lexicon:
    """Synsets with their relations. A pointer between words is kept between their synsets."""
    parts = [file for part in _PARTS for file in files if _part(file) == part]
    if len({_part(file) for file in parts}) < len(parts):
        raise InputError("It holds more than one wordnet. Give one of them.")
    notices: list[tuple[str, str]] = []
    lines: dict[str, _Line] = {}
    for file in parts:
        for number, text in enumerate(file.lines(), 1):
            if text.startswith("  "):  # the licence
                notices += _COPYRIGHT.findall(text)
            elif text.strip():
                line = _parse((file.name, number), text)
                if lines.setdefault(line.id, line) is not line:
                    raise InputError("The id “{id}” is used twice.", id=line.id).at(*line.place)
    if not lines:
        raise InputError("It has no synsets.").at(parts[0].name)
    version = _version(notices)
    # Debian patches two lines of 3.0, which moves every later offset in their files.
    debian = version == "3.0" and "01277784-v" not in lines and "01277802-v" in lines
    ids = {id: _undo_debian_shift(id) if debian else id for id in lines}
    ranks = _ranks([file for file in files if _part(file) in _INDEXES])
    concepts = [_concept(line, lines, ids, ranks) for line in lines.values()]
    word_relations = {
        ids[line.id]: {name: [ids[id] for id in own] for name, own in line.word_relations.items()}
        for line in lines.values()
        if line.word_relations
    }
    return Lexicon(concepts, version, word_relations=word_relations)


def _version(notices: list[tuple[str, str]]) -> str:
    """Return the version in the first copyright notice that is not Princeton's, or else in theirs.

    A wordnet that is derived from Princeton's repeats their notice, but has offsets of its own.
    """
    name, number = min(notices, key=lambda notice: not notice[0], default=("", ""))
    name = "Open English" if name == "English" else name  # as it was called until 2020
    return f"{name} {number}".strip()[:40]


def _ranks(indexes: list[File]) -> dict[tuple[str, str], int]:
    """By word and synset. An index line ends with the word's synsets, the most frequent first."""
    ranks = {}
    for file in indexes:
        for word, *fields in (line.split() for line in file.lines() if line[:1].strip()):
            offsets = [field for field in fields[3:] if len(field) == 8]
            for rank, offset in enumerate(offsets, 1):
                ranks[word, f"{offset}-{fields[0]}"] = rank
    return ranks


def _part(file: File) -> str:
    return PurePosixPath(file.name).name.lower()


def _id(offset: str, type: str) -> str:
    if not (len(offset) == 8 and offset.isdigit() and type in _TYPE_NUMBERS):
        raise ValueError(offset)
    return f"{offset}-{'a' if type == 's' else type}"


def _parse(place: tuple[str, int], text: str) -> _Line:
    head, _, gloss = text.partition("|")
    fields = head.split()
    try:
        end = 4 + 2 * int(fields[3], 16)
        words = [(fields[at], int(fields[at + 1], 16)) for at in range(4, end, 2)]
        if not words or any(len(word) > MAX_NAME_LENGTH or n > 0xFF for word, n in words):
            raise ValueError(words)
        relations: dict[str, list[str]] = defaultdict(list)
        of_words, of_synset = list[tuple[str, str]](), list[tuple[str, str]]()
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            name, target = _RELATIONS[fields[at]], _id(fields[at + 1], fields[at + 2])
            relations[name].append(target)
            # The last field numbers the two words that a pointer joins, or is zero.
            (of_synset if fields[at + 3] == "0000" else of_words).append((name, target))
        id, word_relations = _id(fields[0], fields[2]), only_between_words(of_words, of_synset)
        return _Line(
            place, id, fields[2], int(fields[1]), words, relations, word_relations, gloss.strip()
        )
    except (ValueError, LookupError):
        raise InputError("This is not a WNDB synset line: {text}", text=excerpt(text)).at(
            *place
        ) from None


def _concept(
    line: _Line, lines: dict[str, _Line], ids: dict[str, str], ranks: dict[tuple[str, str], int]
) -> Concept:
    try:
        relations = {
            name: [ids[target] for target in dict.fromkeys(targets)]
            for name, targets in line.relations.items()
        }
    except KeyError as error:
        raise InputError(
            "It points to “{id}”, which is not in the wordnet. Is a file missing or cut short?",
            id=error.args[0],
        ).at(*line.place) from None
    definition, examples = _split_gloss(line.gloss)
    return Concept(
        id=ids[line.id],
        words=[_bare(word).replace("_", " ") for word, _ in line.words],
        definition=definition,
        examples=examples,
        pos=line.id[-1],
        relations=relations,
        aliases=_sense_keys(line, lines),
        ranks=[ranks.get((_bare(word).lower(), line.id), 1) for word, _ in line.words]
        if ranks
        else (),
    )


def _bare(word: str) -> str:
    """Without an adjective's position marker: galore(ip)."""
    return re.sub(r"\((?:a|p|ip)\)$", "", word) if word.endswith(")") else word


def _split_gloss(gloss: str) -> tuple[str, list[str]]:
    start = _FIRST_EXAMPLE.search(gloss)
    if not start:
        return gloss.rstrip("; "), []
    quoted = re.findall(r'"([^"]+)(?:"|$)', gloss[start.start() :])
    return gloss[: start.start()].rstrip("; "), [
        text for example in quoted if (text := example.strip("; "))
    ]


def _sense_keys(line: _Line, lines: dict[str, _Line]) -> list[str]:
    """Built as senseidx(5WN) says, because not every distribution has index.sense."""
    head = ":"
    if line.type == "s" and "similar" in line.relations:
        word, lex_id = lines[line.relations["similar"][0]].words[0]
        head = f"{_bare(word).lower()}:{lex_id:02d}"
    middle = f"{_TYPE_NUMBERS[line.type]}:{line.lexicographer_file:02d}"
    return [f"{_bare(word).lower()}%{middle}:{lex_id:02d}:{head}" for word, lex_id in line.words]


def _undo_debian_shift(id: str) -> str:
    offset, pos = int(id[:8]), id[-1]
    if pos == "v" and 613036 <= offset <= 2422681:
        offset -= 18
    elif pos == "a" and offset >= 1681478:
        offset -= 1
    return f"{offset:08d}-{pos}"
