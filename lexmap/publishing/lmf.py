"""Writing WN-LMF 1.4."""

from collections.abc import Iterator

from lexmap.formats import markup
from lexmap.publishing.content import About, Content, Synset
from lexmap.publishing.names import entry_id, sense_id, synset_id
from lexmap.publishing.relations import TIME_RELATIONS

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""


def lmf_lines(content: Content) -> Iterator[str]:
    about = content.about
    optional = {
        "url": about.url,
        "citation": about.citation,
        "dc:date": about.date,
        "dc:source": f"WordNet {about.source_version}" if about.is_on_princeton else about.source,
    }
    attributes = {
        **{"id": about.id, "label": about.title, "language": about.language},
        **{"email": about.email, "license": about.licence, "version": about.version},
        **{name: value for name, value in optional.items() if value},
    }
    yield _HEAD
    yield (
        "  <Lexicon"
        + "".join(f' {name}="{markup.escaped(value)}"' for name, value in attributes.items())
        + ">\n"
    )
    for (text, pos), senses in content.entries().items():
        yield f'    <LexicalEntry id="{entry_id(about, text, pos)}">\n'
        yield f'      <Lemma writtenForm="{markup.escaped(text)}" partOfSpeech="{_pos(pos)}"/>\n'
        for synset, word in senses:
            examples = "".join(f"<Example>{markup.escaped(one)}</Example>" for one in word.examples)
            yield (
                f'      <Sense id="{sense_id(about, text, synset.id)}" '
                f'synset="{synset_id(about, synset.id)}" status="{word.origin}"'
                + (f">{examples}</Sense>\n" if examples else "/>\n")
            )
        yield "    </LexicalEntry>\n"
    for synset in content.synsets:
        yield from _synset(about, synset)
    yield "  </Lexicon>\n</LexicalResource>\n"


def _synset(about: About, synset: Synset) -> Iterator[str]:
    members = " ".join(sense_id(about, word.text, synset.id) for word in synset.words)
    yield (
        f'    <Synset id="{synset_id(about, synset.id)}" ili="{synset.ili}" '
        f'partOfSpeech="{_pos(synset.pos)}" '
        + (f'members="{members}">\n' if members else 'lexicalized="false">\n')
    )
    if synset.gloss:
        yield f"      <Definition>{markup.escaped(synset.gloss)}</Definition>\n"
    for name, target in synset.exported_relations():
        kind = f'other" dc:type="{name}' if name in TIME_RELATIONS else name
        yield f'      <SynsetRelation relType="{kind}" target="{synset_id(about, target)}"/>\n'
    for example in synset.examples:
        yield f"      <Example>{markup.escaped(example)}</Example>\n"
    yield "    </Synset>\n"


def _pos(pos: str) -> str:
    return pos if pos in ("n", "v", "a", "r") else "x" if pos else "u"
