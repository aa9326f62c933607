import pytest

from lexmap.errors import InputError
from lexmap.formats.files import File, load
from lexmap.formats.ids import IdResolver
from lexmap.formats.lexicons import read_lexicon
from lexmap.lexicon import Concept
from tests.support.world import BANK, BUSINESS, LICENCE, WNDB


def read(**members):
    return read_lexicon([File(n.replace("_", "."), text.encode()) for n, text in members.items()])


def test_wndb_gives_words_examples_relations_and_sense_keys():
    wordnet = read(**WNDB)
    assert wordnet.version == "3.0"
    assert wordnet.concepts[0] == Concept(
        BANK,
        ["bank"],
        "a firm that keeps money",
        ["pay the bank"],
        "n",
        relations={"hypernym": [BUSINESS]},
        aliases=["bank%1:14:00::"],
    )
    assert wordnet.concepts[1].words == ["bank", "river side"]


def test_a_satellite_is_an_adjective_and_loses_its_marker():
    text = (
        "00000010 00 a 01 many 0 001 & 00000020 s 0000 | not few\n"
        '00000020 00 s 01 aplenty(ip) 2 001 & 00000010 a 0000 | lots (of "things"); "a; b"; "c"\n'
    )
    satellite = read(data_adj=text).concepts[1]
    assert (satellite.id, satellite.words) == ("00000020-a", ["aplenty"])
    assert (satellite.definition, satellite.examples) == ('lots (of "things")', ["a; b", "c"])
    assert satellite.aliases == ["aplenty%5:00:02:many:00"]


def test_debians_build_gets_princetons_ids():
    verbs = "01277802 35 v 01 furrow 0 001 @ 00000050 v 0000 | x\n00000050 35 v 01 y 0 000 | y\n"
    adjectives = "01681478 00 a 01 z 0 001 + 01277802 v 0101 | z\n"
    concepts = read(data_verb=LICENCE + verbs, data_adj=adjectives).concepts
    assert [concept.id for concept in concepts] == ["01277784-v", "00000050-v", "01681477-a"]
    assert concepts[2].relations == {"derivation": ["01277784-v"]}


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"data_noun": WNDB["data.noun"] + "00000400 14 n 02 cut"}, "row 5: This is not a WNDB"),
        ({"data_noun": WNDB["data.noun"].split("00000200")[0]}, "row 2: It points to “00000300-n”"),
        ({"a": "1", "b": "2"}, "not a lexicon"),
        ({"d": "id,word,definition\n1,a,b\n1,a,c\n"}, "row 3: The id “1” is already used in row 2"),
        ({"d": "id,word,definition\n1,a,\n"}, "row 2: The “definition” cell is empty"),
        ({"d": "id,word,definition\n,a,b\n"}, "row 2: The “id” cell is empty"),
        ({"d": "word,definition,xref\na,b,maybe\n"}, "row 2: The “xref” cell is “maybe”"),
        ({"d": "id,word,definition,hypernyms\n1,a,b,2\n"}, "row 2: The hypernym “2”"),
    ],
)
def test_a_bad_lexicon_is_refused(members, message):
    with pytest.raises(InputError, match=message):
        read(**members)


def test_the_word_defined_is_the_sublemma_where_there_is_one():
    line = (
        '{"id": "x#1, 2", "lemma": "kejar", "sublemma": "mengejar", "pos": "Verba", '
        '"definition": "memburu", "examples": ["a", "b"], "homonym": 2, "xref": false}'
    )
    assert read(d=line).concepts == [
        Concept("x#1, 2", ["mengejar"], "memburu", ["a", "b"], "v", root="kejar", homonym="2")
    ]
    [plain] = read(d="lemma,pos,definition\nkejar,adv,lari").concepts
    assert (plain.id, plain.words, plain.root, plain.pos) == ("kejar.1", ["kejar"], "", "r")


IDS = IdResolver(
    "wn", {"00319939-a": 1}, "3.0", lambda: [("able%5:00:00:fit:00", 1), ("i35545", 1)]
)


@pytest.mark.parametrize(
    "text",
    [
        *("00319939-a", "00319939-s", "00319939-A", "319939-a", "300319939", "a00319939"),
        *("eng-30-00319939-a", "omw-en-00319939-s", "able%5:00:00:fit(a):00", "I35545"),
    ],
)
def test_every_spelling_of_an_id_is_accepted(text):
    assert IDS.resolve(text) == 1


@pytest.mark.parametrize("text", ["eng-31-00319939-a", "omw-en31-00319939-a", "oewn-00319939-a"])
def test_an_id_of_another_version_is_never_matched(text):
    with pytest.raises(InputError, match=r"but wn is version 3\.0"):
        IDS.resolve(text)


def test_the_real_wordnet_has_every_sense_key_of_its_own_index(shared):
    files = load(shared / "wordnet" / "wordnet-3.0.tar.gz")
    [index] = [file for file in files if file.name.endswith("index.sense")]
    wordnet = read_lexicon(files)
    offsets = {key: concept.id[:8] for concept in wordnet.concepts for key in concept.aliases}
    assert len(wordnet.concepts) == 117_659
    assert all(offsets[key] == offset for key, offset, *_ in map(str.split, index.lines()))
