"""Reading a wordnet's exports without lexmap's own code."""

import csv
import io

import yaml
from lxml import etree

_DC_TYPE = "{https://globalwordnet.github.io/schemas/dc/}type"


def lmf_relations(xml):
    """Return (synset, name, target) for each relation, without the lexicon's prefix."""
    lexicon = etree.fromstring(xml).find("Lexicon")
    start = len(lexicon.get("id")) + 1
    return {
        (
            relation.getparent().get("id")[start:],
            relation.get(_DC_TYPE) or relation.get("relType"),
            relation.get("target")[start:],
        )
        for relation in lexicon.iter("SynsetRelation")
    }


def lmf_words(xml):
    """Return the status of each (synset, word)."""
    lexicon = etree.fromstring(xml).find("Lexicon")
    start = len(lexicon.get("id")) + 1
    return {
        (sense.get("synset")[start:], entry.find("Lemma").get("writtenForm")): sense.get("status")
        for entry in lexicon.iter("LexicalEntry")
        for sense in entry.iter("Sense")
    }


def sssom_parts(data):
    """Return the metadata, which is YAML behind # signs, and the rows."""
    lines = data.decode().split("\n")
    length = next(at for at, line in enumerate(lines) if not line.startswith("#"))
    metadata = yaml.safe_load("\n".join(line[1:] for line in lines[:length]))
    table = io.StringIO("\n".join(lines[length:]), newline="")
    return metadata, list(csv.DictReader(table, delimiter="\t", strict=True))
