import csv
import io
import json
import uuid

import pytest
import rdflib
import wn
from lxml import etree
from wn import lmf, validate

from annotation.adjudication.deciding import decide
from annotation.judging.models import Judgement
from annotation.resources.models import Resource
from annotation.studies.models import Study
from lexmap.errors import InputError
from tests.support.world import BANK, BUSINESS, RUN, SHORE, command, written

ODD_WORDS = ["a:b c", "a_b c", "ka\"ta'", "=1+1", "<é&>", "C#"]


def export(world, format, *options, name="pilot"):
    command("export", name, "--format", format, *options, "--out", world.files / f"out.{format}")
    return world.files / f"out.{format}"


@pytest.fixture
def odd(world):
    """A study whose words and ids hold what XML, Turtle and spreadsheets give a meaning to."""
    rows = [
        {"id": f"{word} #1,|", "word": word, "definition": f"rahasia {at}", "examples": ["contoh"]}
        for at, word in enumerate(ODD_WORDS)
    ]
    command("import", "dictionary", world.write("odd.json", json.dumps(rows)), "--language", "id")
    links = [{"judge": "first", "synset": BANK, "sense": row["id"]} for row in rows[1:]]
    links.append({"judge": "first", "synset": BUSINESS, "sense": rows[0]["id"]})
    links.append({"judge": "first", "synset": SHORE, "sense": rows[0]["id"], "relation": "broader"})
    file = world.write("links.json", json.dumps(links))
    command("study", "1 odd: one", "--suggestions", file, "--judges-per-synset", 1)
    command("import", "judgements", file, "--study", "1 odd: one")
    command("import", "wordnet", world.write("ili.tab", f"i7\t{BANK}\n"))
    return lambda format, *options: export(world, format, *options, name="1 odd: one")


def test_wn_lmf_is_valid_and_can_be_queried_through_wn(odd, shared, tmp_path):
    file = odd("lmf", "--definitions")
    dtd = etree.DTD(shared / "formats/wn-lmf/WN-LMF-1.4.dtd")
    assert dtd.validate(etree.parse(file)), dtd.error_log
    [lexicon] = lmf.load(file, None)["lexicons"]
    assert not [
        check
        for check in validate.validate(lexicon, progress_handler=None).values()
        if check["items"]
    ]
    wn.config.data_directory = tmp_path / "wn"
    wn.add(file, None)
    ours = wn.Wordnet(lang="id")
    assert all(len(ours.synsets(word)) == 1 for word in ODD_WORDS)
    [bank] = ours.synsets(ili="i7")
    assert set(bank.lemmas()) == set(ODD_WORDS[1:]) and "rahasia 1" in bank.definition()
    assert [above.lemmas() for above in bank.hypernyms()] == [["a:b c"]]


@pytest.mark.parametrize("format", ["lmf", "omw"])
def test_an_export_can_be_imported_as_a_wordnet(odd, format):
    command("import", "wordnet", odd(format), "--name", "ours")
    ours = Resource.objects.get(name="ours")
    assert (ours.language, ours.version) == ("id", "3.0")
    assert set(ours.concepts.get(key=BANK).words) - {"a_b c", "a b c"} == set(ODD_WORDS[2:])


def test_ontolex_is_turtle_with_an_entry_for_each_word(odd):
    graph = rdflib.Graph().parse(odd("ontolex"), format="turtle")
    query = """SELECT ?word WHERE {
        ?entry ontolex:canonicalForm/ontolex:writtenRep ?word ;
               ontolex:sense/ontolex:reference/wn:ili ili:i7 }"""
    assert {(str(row.word), row.word.language) for row in graph.query(query)} == {
        (word, "id") for word in ODD_WORDS[1:]
    }


def test_sssom_has_every_relation_and_no_formula(odd):
    lines = odd("sssom", "--licence", "cc0 1.0").read_text().splitlines()
    rows = list(csv.DictReader([line for line in lines if line[0] != "#"], delimiter="\t"))
    assert '#license: "https://creativecommons.org/publicdomain/zero/1.0/"' in lines
    assert len(rows) == 7 and "'=1+1" in [row["object_label"] for row in rows]
    [broad] = [row for row in rows if row["predicate_id"] == "skos:broadMatch"]
    assert (broad["subject_id"], broad["object_id"]) == (
        f"pwn30:{SHORE}",
        "sense:a%3Ab%20c%20%231%2C%7C",
    )


@pytest.mark.parametrize("format", ["lmf", "omw", "ontolex", "sssom", "judgements"])
def test_the_dictionarys_texts_stay_out_and_no_cell_is_a_formula(odd, format):
    text = odd(format).read_text()
    assert "rahasia" not in text and "contoh" not in text and "first" not in text
    assert "\t=" not in text


def test_the_owner_can_let_the_dictionarys_texts_out(world):
    world.import_judgements()
    world.client("owner").post(world.url("rules"), world.rules(publishes_definitions=True))
    text = world.client("researcher").get(world.url("export", "lmf")).text
    assert "badan yang menyimpan uang" in text and "menabung di bank" in text


def test_a_study_without_links_says_so(world):
    with pytest.raises(InputError, match="nothing to publish"):
        export(world, "lmf")
    assert not (world.files / "out.lmf").exists()


def test_judgements_survive_export_and_import_whole(world):
    Study.objects.update(allows_relations=True)
    tepi = world.senses["tepi.2"]
    world.judge(
        "first",
        "bank.1",
        "tepi.1",
        "pinggir.1",
        seconds=12.5,
        flagged=True,
        unseen=[tepi],
        comment='=A1\t"why?"\nSee\u2028this',
        **{f"relation-{world.senses['tepi.1']}": "broader"},
    )
    world.judge("first", none="gap", seconds=3)
    world.judge("first", none="", proposal=[json.dumps(["ngacir", "lari cepat"])])
    world.judge("second", skip=True, flagged=True)
    world.judge("second", "tepi.1")
    Judgement.objects.filter(judge__username="second").update(assisted=True, guideline_version=2)

    before = written(world, "export", "pilot", "--format", "judgements", "--all", "--details")
    assert len(before) == 7 and before[0].keys() >= {"shown", "seconds", "answered_at", "flagged"}
    command(
        "import", "dictionary", world.files / "kamus.tsv", "--language", "id", "--name", "other"
    )
    command("study", "copy", "--synsets", world.files / "synsets.txt", "--dictionary", "other")
    command("import", "judgements", world.files / "out.tsv", "--study", "copy")
    assert (
        written(world, "export", "copy", "--format", "judgements", "--all", "--details") == before
    )

    def stored(study):
        rows = Judgement.objects.filter(item__study__name=study).order_by("created")
        return [
            (len(one.shown), one.seconds, one.created, one.flagged, one.skipped, one.comment)
            for one in rows
        ]

    assert stored("copy") == stored("pilot") and stored("copy")[0][:2] == (3, 12.5)
    assert "Judgements imported: 0." in command(
        "import", "judgements", world.files / "out.tsv", "--study", "copy"
    )
    assert len(written(world, "export", "pilot", "--format", "judgements")) == 6  # without the skip


def test_a_pseudonymous_file_adds_no_judge_to_its_own_study(world):
    world.import_judgements()
    said = command("import", "judgements", export(world, "judgements"), "--study", "pilot")
    assert "Already there: 6." in said and "New judges" not in said


def test_names_are_for_owners_and_nothing_is_for_one_who_may_still_judge(world):
    from annotation.studies.team import add_roles

    world.answer("first", world.serve("first"), "bank.1", token=uuid.uuid4())
    decide(
        world.items[RUN], world.users["owner"], {world.senses["lari.1"]: "exact"}, seen_revision=0
    )
    url = world.url("export", "judgements")
    [row] = csv.DictReader(
        io.StringIO(world.client("owner").get(url, {"names": 1}).text), delimiter="\t"
    )
    assert row["judge"] == "first"
    assert world.client("researcher").get(url, {"names": 1}).status_code == 403
    add_roles(world.study, world.users["researcher"], ["judge"])
    for format in ("judgements", "lmf"):
        assert world.client("researcher").get(world.url("export", format)).status_code == 403
