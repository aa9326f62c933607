"""Writing OntoLex-Lemon in Turtle, with the Global WordNet Association's vocabulary."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from lexmap.publishing.content import About, Content
from lexmap.publishing.names import entry_id, sense_id, synset_id
from lexmap.publishing.relations import TIME_RELATIONS

_PREFIXES = {
    "cc": "http://creativecommons.org/ns#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "ili": "http://ili.globalwordnet.org/ili/",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
}
_WORD_CLASSES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def ontolex_lines(content: Content) -> Iterator[str]:
    about = content.about
    lexicon, tag = f"own:{about.id}", "-".join(re.findall("[A-Za-z0-9]+", about.language))

    def own(id: str) -> str:
        return _name(about, id)

    def texts(name: str, values: list[str]) -> list[str]:
        return [f"wn:{name} [ rdf:value {_string(text)}@{tag} ]" for text in values if text]

    for prefix, address in {**_PREFIXES, "own": about.namespace}.items():
        yield f"@prefix {prefix}: {_iri(address)} .\n"
    facts = {
        **{"rdfs:label": about.title, "dc:language": about.language, "dc:date": about.date},
        **{"owl:versionInfo": about.version, "schema:email": about.email},
        **{"schema:url": about.url, "schema:citation": about.citation},
    }
    described = [f"{name} {_string(value)}" for name, value in facts.items() if value]
    yield _subject(lexicon, "a lime:Lexicon", f"cc:license {_iri(about.licence)}", *described)
    for (text, pos), senses in content.entries().items():
        entry = own(entry_id(about, text, pos))
        yield _subject(lexicon, f"lime:entry {entry}")
        yield _subject(
            entry,
            "a ontolex:LexicalEntry",
            f"ontolex:canonicalForm [ ontolex:writtenRep {_string(text)}@{tag} ]",
            _word_class(pos),
            *(f"ontolex:sense {own(sense_id(about, text, synset.id))}" for synset, _ in senses),
        )
        for synset, word in senses:
            yield _subject(
                own(sense_id(about, text, synset.id)),
                "a ontolex:LexicalSense",
                f"ontolex:reference {own(synset_id(about, synset.id))}",
                f"wn:status {_string(word.origin)}",
                *texts("example", word.examples),
            )
    for synset in content.synsets:
        concept = own(synset_id(about, synset.id))
        yield _subject(
            concept,
            "a ontolex:LexicalConcept",
            f"skos:inScheme {lexicon}",
            _word_class(synset.pos),
            *[f"wn:ili ili:{synset.ili}"] * bool(synset.ili),
            *texts("definition", [synset.gloss]),
            *texts("example", synset.examples),
        )
        for name, target in synset.exported_relations():
            category = own(name) if name in TIME_RELATIONS else f"wn:{name}"
            yield (
                f"[] vartrans:source {concept} ; vartrans:category {category} ; "
                f"vartrans:target {own(synset_id(about, target))} .\n"
            )


def _subject(name: str, *statements: str) -> str:
    return f"\n{name} " + " ;\n    ".join(statements) + " .\n"


def _name(about: About, id: str) -> str:
    """Return one of the wordnet's own IRIs. Turtle's short form cannot end with a dot."""
    return _iri(about.namespace + id) if id.endswith(".") else f"own:{id}"


def _word_class(pos: str) -> str:
    return f"wn:partOfSpeech wn:{_WORD_CLASSES.get(pos, 'other_pos' if pos else 'unknown_pos')}"


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # Turtle has JSON's escapes


def _iri(address: str) -> str:
    return f"<{quote(address, safe=':/?#@!$&()*+,;=%~')}>"
