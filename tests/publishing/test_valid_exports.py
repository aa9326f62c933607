"""Every export of a random wordnet passes its format's own parser or rules."""

import re

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree
from wn import constants, lmf, validate

from lexmap.errors import InputError
from lexmap.publishing.content import About, Content, Link, Synset, Word
from lexmap.publishing.exports import EXPORTS
from lexmap.publishing.graph import Graph
from lexmap.publishing.names import prefix_for
from tests.support.exports import sssom_parts

WN = rdflib.Namespace("https://globalwordnet.github.io/schemas/wn#")
ONTOLEX = rdflib.Namespace("http://www.w3.org/ns/lemon/ontolex#")
VARTRANS = rdflib.Namespace("http://www.w3.org/ns/lemon/vartrans#")

SIGNS = st.sampled_from(".-_:/#%&<>\"'\\=@|,;{}[] \t\n\r\x01\x7f\x85\u2028\ufeff\uffffé語😀")
TEXTS = st.text(st.sampled_from("abc1") | SIGNS, min_size=1, max_size=6).filter(str.strip)
TITLES = TEXTS.map(lambda text: "x" + "".join(filter(str.isprintable, text)))  # as names must be
OFFSETS = st.builds("{:08d}-{}".format, st.integers(0, 99), st.sampled_from("nvar"))
IRIS = st.builds("https://example.org/{}".format, st.text("ab/#:.é%", max_size=4))
NAMES = sorted({*constants.SYNSET_RELATIONS, *constants.SENSE_RELATIONS, "involved_time", "odd"})
RELATION_NAMES = st.sampled_from(["hypernym", "metaphor", "time"]) | st.sampled_from(NAMES)
ORIGINS = st.sampled_from(["majority", "adjudicated", "automatic", "provisional"])
FEW_TEXTS = st.lists(TEXTS, max_size=2, unique=True)
WORDS = st.builds(Word, TEXTS, ORIGINS, FEW_TEXTS, FEW_TEXTS)

quick = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@st.composite
def wordnets(draw, ids=OFFSETS | TEXTS | IRIS):
    ids = draw(st.lists(ids, min_size=1, max_size=4, unique=True))
    targets = st.lists(st.sampled_from(ids), min_size=1, max_size=2)
    source = {id: draw(st.dictionaries(RELATION_NAMES, targets, max_size=2)) for id in ids}
    synsets = [
        Synset(
            id,
            draw(st.sampled_from(["", "n", "v", "a", "r", "u", "pron.", "kata seru"])),
            draw(st.sampled_from(["", f"i{number}"])),
            words=draw(st.lists(WORDS, min_size=1, max_size=2, unique_by=lambda word: word.text)),
            definition=draw(st.just("") | TEXTS),
            examples=draw(FEW_TEXTS),
            relations=relations,
        )
        for number, (id, relations) in enumerate(
            Graph(lambda _ids: source, {}).published(ids).items(), 1
        )
    ]
    title, source_name = draw(TITLES), draw(TITLES)
    links = [
        Link(
            *(synset.id, draw(TEXTS), draw(st.sampled_from([source_name, "kamus"]))),
            *(draw(TEXTS | IRIS), word.text, draw(st.sampled_from(["exact", "broader"]))),
            *(word.origin, draw(st.integers(0, 2)), 2, draw(st.none() | st.floats(0, 1))),
        )
        for synset in synsets
        for word in synset.words
    ]
    about = About(
        *(prefix_for(title), title, draw(st.sampled_from(["id", "pt-br", "ban"])), "1"),
        *("2026-01-02", source_name, draw(st.sampled_from(["", "3.0"]))),
        url=draw(st.just("") | IRIS | TEXTS.map("https://example.org/{}".format)),
        citation=draw(TEXTS),
    )
    return Content(about, synsets, links)


def export(content, format):
    return "".join(EXPORTS[format].lines(Content.from_bytes(content.to_bytes()))).encode()


def count_senses(content):
    return sum(len(synset.words) for synset in content.synsets)


@quick
@given(wordnets())
def test_any_wn_lmf_passes_the_dtd_and_wn(shared, tmp_path, content):
    (file := tmp_path / "out.xml").write_bytes(export(content, "lmf"))
    dtd = etree.DTD(shared / "formats/wn-lmf/WN-LMF-1.4.dtd")
    assert dtd.validate(etree.parse(file)), dtd.error_log
    [lexicon] = lmf.load(file, None)["lexicons"]
    errors = validate.validate(lexicon, select=["E", "W402", "W404"], progress_handler=None)
    assert not [check for check in errors.values() if check["items"]]
    assert sum(len(entry["senses"]) for entry in lexicon["entries"]) == count_senses(content)


@quick
@given(wordnets())
def test_any_ontolex_is_read_whole_by_rdflib(content):
    graph = rdflib.Graph().parse(data=export(content, "ontolex"), format="turtle")
    words = {word.text for synset in content.synsets for word in synset.words}
    assert set(map(str, graph.objects(None, ONTOLEX.writtenRep))) == words
    senses = set(graph.subjects(rdflib.RDF.type, ONTOLEX.LexicalSense))
    assert senses == set(graph.objects(None, ONTOLEX.sense))
    assert len(senses) == count_senses(content)
    concepts = set(graph.subjects(rdflib.RDF.type, ONTOLEX.LexicalConcept))
    assert set(graph.objects(None, VARTRANS.target)) <= concepts
    assert all(graph.value(concept, WN.partOfSpeech) in WN for concept in concepts)


@quick
@given(wordnets())
def test_any_omw_tab_has_only_its_three_kinds_of_line(content):
    header, *lines = export(content, "omw").decode().splitlines()
    language = re.fullmatch(r"# [^\t]+\t([a-z]{3})\t[^\t]+\t[^\t]+", header)[1]
    line = re.compile(rf"[^\t]+\t{language}:(lemma|def\t\d+|exe\t\d+)\t[^\t]+")
    assert [line.fullmatch(text)[1] for text in lines].count("lemma") == count_senses(content)


@pytest.mark.parametrize("version", ["", "3.0", "WordNet 3.0", "2024"])
def test_omw_tab_takes_a_sources_own_ids_but_no_offsets_of_another_version(version):
    about = About("ours", "Ours", "id", "1", "2026-01-02", "source", version)
    synsets = [Synset("dog.1", "n", words=[Word("anjing", "majority", [], [])])]
    assert export(Content(about, synsets, []), "omw").endswith(b"dog.1\tind:lemma\tanjing\n")
    for other in ("3.1", "WordNet 3.1", "Open English 2024"):
        with pytest.raises(InputError, match="offsets of WordNet 3"):
            export(Content(about._replace(source_version=other), synsets, []), "omw")


@quick
@given(wordnets())
def test_any_sssom_has_yaml_metadata_and_only_declared_prefixes(content):
    metadata, rows = sssom_parts(export(content, "sssom"))
    prefixes = metadata["curie_map"]
    assert metadata["mapping_set_title"] == content.about.title
    assert len(set(prefixes.values())) == len(prefixes)
    for iri in (*prefixes.values(), metadata["mapping_set_id"], metadata["license"]):
        assert re.fullmatch(r'[a-z]+:[^\s<>"{}|\\^`\x00-\x1f]+', iri)
    assert len(rows) == len(content.links)
    for row in rows:
        for column in ("subject_id", "predicate_id", "object_id", "mapping_justification"):
            assert re.fullmatch(r"(\w+):\S*", row[column])[1] in prefixes
        assert 0 <= float(row["confidence"] or 0) <= 1


def one_word(language="id", pos="n"):
    about = About("x", "X", language, "1", "2026-01-02", "WordNet", "3.0")
    return Content(about, [Synset("00000100-n", pos, words=[Word("kata", "editor", [], [])])], [])


def test_ontolex_takes_a_synset_without_a_word_class():
    graph = rdflib.Graph().parse(data=export(one_word(pos=""), "ontolex"), format="turtle")
    assert len(set(graph.subjects(rdflib.RDF.type, ONTOLEX.LexicalEntry))) == 1


def test_ontolex_uses_the_namespace_that_the_vocabulary_declares():
    graph = rdflib.Graph().parse(data=export(one_word(), "ontolex"), format="turtle")
    assert set(graph.objects(None, WN.partOfSpeech)) == {WN.noun}


@pytest.mark.parametrize(
    ("language", "code"),
    [("ms", "zsm"), ("ar", "arb"), ("zh", "cmn"), ("sq", "als"), ("id", "ind"), ("zsm", "zsm")],
)
def test_omw_tab_names_a_language_as_omw_does(language, code):
    header, line = export(one_word(language), "omw").decode().splitlines()
    assert header.split("\t")[1] == code and line == f"00000100-n\t{code}:lemma\tkata"
