"""Relations between single words of the source, which stay out of the exports."""

import re

import pytest

from annotation.resources.models import Concept, Resource
from tests.support.exports import lmf_relations
from tests.support.wordnet_pages import wordnet_on
from tests.support.world import LICENCE, command

# Only "stiff" is slang, while all of "bloke" is. "give" sees also "give up", and opposes "take".
CORPSE, SLANG, BLOKE = (f"0000000{at}-n" for at in (1, 2, 3))
GIVE, GIVE_UP, TAKE = (f"0000000{at}-v" for at in (1, 2, 3))
POINTERS = {
    "data.noun": LICENCE
    + "00000001 08 n 02 corpse 0 stiff 0 001 ;u 00000002 n 0201 | a dead body\n"
    + "00000002 10 n 01 slang 0 002 -u 00000001 n 0102 -u 00000003 n 0000 | informal speech\n"
    + "00000003 18 n 02 bloke 0 chap 0 001 ;u 00000002 n 0000 | a man\n",
    "data.verb": LICENCE
    + "00000001 40 v 01 give 0 002 ^ 00000002 v 0101 ! 00000003 v 0101 00 | hand over\n"
    + "00000002 40 v 01 give_up 0 000 00 | stop trying\n"
    + "00000003 40 v 01 take 0 001 ! 00000001 v 0101 00 | receive\n",
}
OPPOSITES = {(GIVE, "antonym", TAKE), (TAKE, "antonym", GIVE)}
OF_CONCEPTS = {(BLOKE, "exemplifies", SLANG), (SLANG, "is_exemplified_by", BLOKE), *OPPOSITES}


@pytest.fixture
def pointers(world):
    files = [world.write(name, text) for name, text in POINTERS.items()]
    return wordnet_on(
        world, files, dict.fromkeys([CORPSE, SLANG, BLOKE, GIVE, GIVE_UP, TAKE], "bank.1")
    )


def test_a_pointer_between_words_is_no_relation_between_concepts(pointers):
    pointers.release()
    assert lmf_relations(pointers.file(1)) == OF_CONCEPTS
    assert re.search(
        r"between words of source.*Exemplifies", pointers.synset(CORPSE).text, re.DOTALL
    )


def test_an_earlier_import_leaves_doubtful_relations_out_until_it_is_repeated(world, pointers):
    Concept.objects.update(word_relations=None)
    assert "importing the same file again" in pointers.client.get(pointers.url("releases")).text
    assert "importing the same file again" in command("release", "Ours", "--licence", "MIT")
    assert lmf_relations(pointers.file(1)) == OPPOSITES
    export = "export", "own", "--out", world.files / "out", "--format"
    assert "importing the same file again" in command(*export, "lmf")
    assert "importing" not in command(*export, "sssom")
    assert "already holds this" in command(
        "import", "wordnet", *(world.files / name for name in POINTERS)
    )
    assert "importing" not in command("release", "Ours")
    assert lmf_relations(pointers.file(2)) == OF_CONCEPTS


SENSE_RELATIONS = """<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource><Lexicon id="x" language="en" version="1">
<LexicalEntry id="w1"><Lemma writtenForm="bake" partOfSpeech="v"/>
  <Sense id="s1" synset="bake"><SenseRelation relType="{name}" target="s2"/></Sense></LexicalEntry>
<LexicalEntry id="w2"><Lemma writtenForm="baker" partOfSpeech="n"/>
  <Sense id="s2" synset="baker"/></LexicalEntry>
<LexicalEntry id="w3"><Lemma writtenForm="oven" partOfSpeech="n"/>
  <Sense id="s3" synset="oven"/></LexicalEntry>
<Synset id="bake" ili=""/><Synset id="baker" ili=""/>
<Synset id="oven" ili=""><SynsetRelation relType="instrument" target="bake"/></Synset>
</Lexicon></LexicalResource>
"""


@pytest.mark.parametrize("name", ["metaphor", "agent"])
def test_a_relation_between_senses_stays_out_of_the_export(world, name):
    source = world.write("source.xml", SENSE_RELATIONS.format(name=name))
    pages = wordnet_on(world, [source], dict.fromkeys(["bake", "baker", "oven"], "bank.1"))
    expected = {("oven", "instrument", "bake"), ("bake", "involved_instrument", "oven")}
    pages.release()
    assert lmf_relations(pages.file(1)) == expected
    Concept.objects.update(word_relations=None)
    command("export", "own", "--format", "lmf", "--out", world.files / "earlier.xml")
    assert lmf_relations((world.files / "earlier.xml").read_bytes()) == expected


def test_an_earlier_import_is_completed_even_if_its_version_was_misread(world, pointers):
    Concept.objects.update(word_relations=None)
    Resource.objects.filter(name="source").update(version="3.1", checksum="of that version")
    command("import", "wordnet", *(world.files / name for name in POINTERS))
    pointers.release()
    assert lmf_relations(pointers.file(1)) == OF_CONCEPTS
