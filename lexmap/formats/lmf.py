"""WN-LMF, the Global WordNet Association's XML, in any of its versions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from sys import intern

from lexmap.errors import InputError, excerpt
from lexmap.formats import markup
from lexmap.formats.files import File
from lexmap.formats.ids import plain_id
from lexmap.formats.reading import Reading
from lexmap.formats.senses import tidy
from lexmap.languages import is_same_language
from lexmap.lexicon import MAX_NAME_LENGTH, Concept, Lexicon, only_between_words, word_class

Attributes = dict[str, str]


@dataclass(slots=True)
class _Sense:
    id: str
    word: str
    rank: int  # among that word's senses
    key: str


@dataclass(slots=True)
class _Synset:
    """With its senses' relations and examples."""

    is_described: bool = False  # and not only named by a sense
    pos: str = ""
    ili: str = ""
    members: str = ""
    definition: str = ""
    senses: list[_Sense] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)  # a name and a target, by turns
    sense_relations: list[str] = field(default_factory=list)  # the same, of single senses
    examples: list[str] = field(default_factory=list)


@dataclass
class _Part:
    """One of a file's lexicons."""

    about: Attributes = field(default_factory=dict)
    requires: str = ""
    synsets: dict[str, _Synset] = field(default_factory=lambda: defaultdict(_Synset))
    order: list[str] = field(default_factory=list)  # in which the synsets are described
    unused: list[str] = field(default_factory=list)  # words without a sense
    word_relations: dict[str, dict[str, list[str]]] = field(default_factory=dict)


def lmf_files(files: list[File]) -> list[File]:
    return [file for file in files if markup.root_name(file) == "LexicalResource"]


def read_lmf(files: list[File], reading: Reading) -> Lexicon:
    """The first lexicon, or the first in the language asked for.

    A relation between senses is kept between their synsets.
    """
    chosen, others = None, list[_Part]()
    for file in lmf_files(files):
        if chosen:
            reading.note("Other lexicons", file.name)
            continue
        for part in _parts(file):
            language = part.about.get("language", "")
            if not chosen and is_same_language(language, reading.language or language):
                chosen = part
            else:
                others.append(part)
                reading.note("Other lexicons", f"{part.about.get('id')} ({language})")
    if not chosen:
        found = ", ".join(sorted({part.about.get("language", "") for part in others}))
        raise InputError("It has no lexicon in this language. It has: {found}.", found=found or "—")
    for word in chosen.unused:
        reading.note("Words without a sense", word)
    about = chosen.about
    concepts = list(_concepts(chosen, others, reading))
    language, licence = about.get("language", ""), about.get("license", "")
    return Lexicon(concepts, _version(chosen), language, licence, chosen.word_relations)


def _parts(file: File) -> list[_Part]:
    """From the parser's events: building elements first would take half as long again."""
    parts, synset, word, pos, rank = [_Part()], _Synset(), "", "", 0
    part, parser, text = parts[0], markup.event_parser(file), list[str]()

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal part, synset, word, pos, rank
        get = attributes.get
        if tag == "SynsetRelation":
            synset.relations += intern(get("relType", "other")), get("target", "")
        elif tag == "SenseRelation":
            synset.sense_relations += intern(get("relType", "other")), get("target", "")
        elif tag == "Sense" and word:
            if (rank := rank + 1) == 1:
                part.unused.pop()
            id, number, synset = get("id", ""), get("n", ""), part.synsets[get("synset", "")]
            place = (int(number[:4]) or rank) if number.isdecimal() else rank
            synset.pos = synset.pos or pos
            key = get("dc:identifier") or _key_in(id, word)
            synset.senses.append(_Sense(id, word, place, key))
        elif tag == "Lemma":
            word, pos, rank = tidy(get("writtenForm", "")), get("partOfSpeech", ""), 0
            if not 0 < len(word) <= MAX_NAME_LENGTH:
                raise InputError(
                    "A word must have 1 to {limit} characters.", limit=MAX_NAME_LENGTH
                ).at(file.name, parser.CurrentLineNumber)
            part.unused.append(word)
        elif tag == "LexicalEntry" or tag == "ExternalLexicalEntry":
            word = ""
        elif tag == "Synset":
            if (synset := part.synsets[id := get("id", "")]).is_described:
                raise InputError("The id “{id}” is used twice.", id=excerpt(id)).at(
                    file.name, parser.CurrentLineNumber
                )
            synset.is_described, synset.pos = True, get("partOfSpeech") or synset.pos
            synset.ili, synset.members = get("ili", ""), get("members", "")
            part.order.append(id)
        elif tag == "Definition" or tag == "Example":
            language = get("language")
            if not language or is_same_language(language, part.about.get("language", "")):
                parser.CharacterDataHandler, parser.EndElementHandler = text.append, end_text
        elif tag in ("Sense", "ExternalSense", "ExternalSynset"):  # of another lexicon's word
            synset = _Synset()
        elif tag == "Requires":
            part.requires = get("ref") or get("id", "")
        elif tag in ("Lexicon", "LexiconExtension"):
            parts.append(part := _Part(attributes))

    def end_text(tag: str) -> None:
        parser.CharacterDataHandler = parser.EndElementHandler = None
        whole = tidy("".join(text))
        text.clear()
        if tag == "Definition":
            synset.definition = synset.definition or whole
        elif whole:
            is_quoted = whole.count('"') == 2 and whole[0] == whole[-1] == '"'
            synset.examples.append(whole[1:-1] if is_quoted else whole)

    parser.StartElementHandler = start
    markup.parse(parser, file)
    parser.StartElementHandler = None  # or a cycle would keep it all in memory
    return parts[1:]


def _key_in(id: str, word: str) -> str:
    """Return the sense key that a sense's id spells: dog%1:05:00:: for oewn-dog__1.05.00..

    Open English Wordnet changed its escapes in 2025. The word shows which scheme an id has.
    """
    written, mark, rest = id.partition("-")[2].rpartition("__")
    if not mark:
        return ""
    from wn.compat.sensekey import escape, unescape  # wn is slow to load

    lemma = word.lower().replace(" ", "_")
    if written != lemma and written != escape(lemma, flavor="oewn-v2"):
        lemma = unescape(written, flavor="oewn").replace("-cl-", ":")
    return lemma + unescape(mark + rest).replace("-ap-", "'")  # in a satellite's head word


def _version(part: _Part) -> str:
    """That of the WordNet whose offsets it uses, if that is known; else its own."""
    own = part.about.get("version", "")
    for lexicon in (part.about.get("id", ""), part.requires):
        if version := plain_id(f"{lexicon}-00000000-n")[1]:
            return version if version[0].isdigit() else f"{version} {own}"[:40]
    named = re.fullmatch(r"WordNet (\d\.\d)", part.about.get("dc:source", ""))
    return named[1] if named else own[:40]


def _concepts(part: _Part, others: list[_Part], reading: Reading) -> Iterator[Concept]:
    synsets = part.synsets
    for id, synset in synsets.items():
        if not synset.senses:
            reading.note("Synsets without a word", id)
        elif not synset.is_described:
            _describe_from(others, id, synset, reading)
            part.order.append(id)
    ids = _plain_ids([id for id in part.order if synsets[id].senses], part)
    targets = {sense.id: key for id, key in ids.items() for sense in synsets[id].senses} | ids
    # Ids with a prefix that is not well known are resolved as aliases.
    is_known = bool(plain_id(f"{part.about.get('id')}-00000000-n")[1])
    for id, key in ids.items():
        synset = synsets.pop(id)
        senses = synset.senses
        if len(senses) > 1:
            members = f" {synset.members} "
            senses.sort(key=lambda sense: members.find(f" {sense.id} "))
        ranks = {sense.word: sense.rank for sense in senses}
        aliases = [sense.key for sense in senses if "%" in sense.key]
        if synset.ili not in ("", "in"):
            aliases.append(synset.ili)
        if key != id and not is_known:
            aliases.append(id)
        if synset.sense_relations:
            part.word_relations[key] = only_between_words(
                _pairs(synset.sense_relations, targets), _pairs(synset.relations, targets)
            )
        yield Concept(
            id=key,
            words=list(ranks),
            definition=synset.definition,
            examples=synset.examples,
            pos=word_class(synset.pos)[:40],
            relations=_relations(id, synset.sense_relations + synset.relations, targets, reading),
            aliases=aliases,
            ranks=list(ranks.values()),
        )


def _describe_from(others: list[_Part], id: str, synset: _Synset, reading: Reading) -> None:
    """Another lexicon gives a synset's class and ILI, but no text: that is in its language."""
    described = (one.synsets[id] for one in others if id in one.synsets)
    if found := next((one for one in described if one.is_described), None):
        synset.pos, synset.ili = found.pos or synset.pos, found.ili
    else:
        reading.note("Synsets that senses name, but the file does not describe", id)


def _pairs(related: list[str], targets: dict[str, str]) -> Iterator[tuple[str, str]]:
    pairs = zip(related[::2], related[1::2], strict=True)
    return ((name, targets[target]) for name, target in pairs if target in targets)


def _relations(
    id: str, related: list[str], targets: dict[str, str], reading: Reading
) -> dict[str, list[str]]:
    relations: dict[str, list[str]] = {}
    for name, target in zip(related[::2], related[1::2], strict=True):
        if not (key := targets.get(target)):
            reading.note("Relations to what is not among these synsets", f"{id} → {target}")
        elif name in relations:
            relations[name].append(key)
        else:
            relations[name] = [key]
    for name, found in relations.items():
        if len(found) > 1:
            relations[name] = list(dict.fromkeys(found))
    return relations


def _plain_ids(ids: list[str], part: _Part) -> dict[str, str]:
    """omw-en-00001740-n is 00001740-n, unless two synsets would then have one id."""
    if not all(0 < len(id) <= MAX_NAME_LENGTH for id in ids):
        raise InputError("A synset's id must have 1 to {limit} characters.", limit=MAX_NAME_LENGTH)
    form = re.compile(rf"{re.escape(part.about.get('id', ''))}-(\d{{8}})-([nvasr])")
    plain = {
        id: f"{found[1]}-{found[2].replace('s', 'a')}" if (found := form.fullmatch(id)) else id
        for id in ids
    }
    return plain if len(set(plain.values())) == len(plain) else {id: id for id in plain}
