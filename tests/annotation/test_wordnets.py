import pytest
from lxml import etree
from wn import lmf, validate

from annotation.studies.models import Study
from annotation.wordnets import lemmas
from annotation.wordnets.models import Edit, Wordnet
from lexmap.errors import InputError
from tests.support.wordnet_pages import Pages, pages_of
from tests.support.world import BANK, BUSINESS, RUN, SHORE, command, finish_jobs

BASE = f"""# Old\tind\t-\tMIT
{BANK}\tind:lemma\tbank
{BANK}\tind:lemma\tpinggir
{BANK}\tind:lemma\tperbankan
{BUSINESS}\tind:lemma\tusaha
"""


@pytest.fixture
def pages(world):
    world.import_judgements()
    return pages_of(world)


def test_links_become_words_that_are_found_in_either_language_with_their_origin(world, pages):
    assert pages.listed() == {BANK: "bank", SHORE: "tepi"}
    assert pages.listed(q="TEP") == pages.listed(q="river s") == {SHORE: "tepi"}
    assert pages.listed(q="run") == {RUN: ""}
    page = pages.synset(SHORE).text
    assert "tanah di sisi sungai" in page and "majority · ticked by 2 of 2" in page
    world.import_judgements(
        f"judge,synset,sense\nfirst,{SHORE},\nfirst,{RUN},lari.1\nsecond,{RUN},lari.1\n"
    )
    assert pages.listed() == {BANK: "bank", RUN: "lari"}


def test_a_large_wordnet_is_updated_by_one_job(world, pages, monkeypatch):
    monkeypatch.setattr(lemmas, "_SMALL", 0)
    assert pages.listed() == pages.listed() == {}
    assert finish_jobs().title == "Update" and len(pages.listed()) == 2


def test_coverage_warnings_and_missing_constraints_are_listed(world, pages):
    command("import", "wordnet", world.write("core.txt", f"{BANK}\n{BUSINESS}\n"))
    rows = "".join(f"{judge},{RUN},bank.1\n" for judge in ("first", "second"))
    world.import_judgements("judge,synset,sense\n" + rows)
    assert pages.listed(only="core") == {BUSINESS: ""}
    assert pages.listed(only="shared") == {BANK: "bank × 2", RUN: "bank × 2"}
    assert pages.listed(only="clash") == {RUN: "bank"}
    assert pages.listed(only="incomplete") == {SHORE: "Is a", RUN: "Is a, Agent, Object"}
    assert "50%" in pages.client.get(pages.url("wordnet")).text
    for relation, target in [("involved_agent", BUSINESS), ("involved_patient", "-")]:
        assert pages.relate(RUN, relation, target) == ""
    pages.relate(BANK, "hypernym", BUSINESS, "remove")
    assert pages.listed(only="incomplete") == dict.fromkeys([BANK, SHORE, RUN], "Is a")
    pages.relate(RUN, "involved_patient", BANK)
    assert pages.relations(RUN) == {"Agent": [BUSINESS], "Object": [BANK]}


def test_an_inverse_comes_and_goes_with_its_relation(pages):
    pages.relate(BANK, "mero_part", SHORE)
    pages.relate(RUN, "involved_location", SHORE)
    assert pages.relations(SHORE) == {"Whole": [BANK], "Place of": [RUN]}
    pages.relate(SHORE, "holo_part", BANK, "remove")
    assert pages.relations(BANK) == {"Is a": [BUSINESS]}
    pages.relate(SHORE, "hypernym", BUSINESS)
    tree = pages.client.get(pages.url("wordnet-tree"), {"id": BUSINESS}).context["branches"]
    assert [branch.node.key for branch in tree] == [BANK, SHORE]


@pytest.mark.parametrize(
    ("synset", "relation", "target", "cause"),
    [
        (BUSINESS, "hypernym", SHORE, "cycle"),
        (SHORE, "hyponym", BUSINESS, "cycle"),
        (SHORE, "mero_part", BUSINESS, "cycle"),
        (BANK, "hypernym", BANK, "itself"),
        (SHORE, "antonym", BUSINESS, "is a kind of"),
        (RUN, "antonym", "new-1-v", "both equal and opposite"),
        (RUN, "hypernym", BANK, "one word class"),
        (BANK, "involved_agent", SHORE, "from a verb to a noun"),
        (BANK, "hypernym", "-", "waived"),
        (BANK, "antonym", "nothing", "no concept"),
        (BANK, "cousin", SHORE, "is not one of"),
    ],
)
def test_a_constraint_that_cannot_hold_is_refused(pages, synset, relation, target, cause):
    for edge in [
        (SHORE, "hypernym", BANK),
        (RUN, "eq_synonym", pages.add_concept("ngacir", pos="v")),
        (SHORE, "holo_part", BANK),
        (BUSINESS, "mero_part", BANK),
    ]:
        assert pages.relate(*edge) == ""
    assert cause in pages.relate(synset, relation, target)
    assert Edit.objects.count() == 5


def test_edits_are_undone_latest_first_and_never_into_a_cycle(pages):
    for text in ("satu", "dua"):
        pages.edit(BANK, "set-definition", text=text)
    second, first = Edit.objects.all()
    assert "Undo that first" in pages.undo(first)
    assert pages.undo(second) == "" and pages.synset(BANK).context["node"].definition == "satu"
    assert pages.undo(first) == "" and pages.synset(BANK).context["node"].definition == ""
    assert "undone already" in pages.undo(first)

    pages.relate(BANK, "hypernym", BUSINESS, "remove")
    removal = Edit.objects.first()
    pages.relate(BUSINESS, "hypernym", BANK)
    assert "cycle" in pages.undo(removal)
    assert "<del>business</del>" in pages.client.get(pages.url("wordnet-history")).text


def test_an_editor_overrules_a_link_until_that_is_undone(pages):
    pages.edit(BANK, "remove-word", word="BANK")
    pages.edit(BANK, "add-word", word="<b>kas</b>")
    assert pages.listed()[BANK] == "<b>kas</b>" and "<b>kas" not in pages.synset(BANK).text
    pages.undo()
    assert BANK not in pages.listed()
    pages.edit(BANK, "restore-word", word="bank")
    assert pages.listed()[BANK] == "bank"


def test_a_new_concept_is_removed_and_restored_with_all_that_it_has(pages):
    id = pages.add_concept("arisan", BUSINESS)
    made = Edit.objects.first()
    pages.relate(RUN, "involved_agent", id)
    assert pages.listed(q="arisan") == {id: "arisan"} and "Undo that first" in pages.undo(made)
    pages.edit(id, "remove-concept")
    removal = Edit.objects.first()
    assert pages.synset(id).status_code == 404 and pages.relations(RUN) == {}
    assert pages.add_concept("mudik") != id
    pages.undo(removal)
    assert pages.relations(id) == {"Is a": [BUSINESS], "Agent of": [RUN]} and id in pages.listed()


def test_a_release_is_frozen_valid_and_shows_its_changes(world, pages, shared):
    first = pages.release()
    frozen = pages.file(1)
    assert first.counts == {"synsets": 2, "words": 2, "senses": 2} and b"by/4.0" in frozen
    with pytest.raises(InputError, match="Nothing has changed"):
        command("release", "Ours")

    id = pages.add_concept("bank desa", BANK)
    pages.edit(RUN, "add-word", word="lari")
    pages.edit(RUN, "add-example", text="Ia lari pagi.")
    pages.edit(SHORE, "remove-word", word="tepi")
    pages.relate(RUN, "involved_time", id)
    pages.relate(RUN, "involved_agent", BANK)
    pages.relate(RUN, "involved_patient", "-")
    second = pages.release()
    assert pages.file(1) == frozen
    assert set(second.changes.filter(kind__startswith="word").values_list("kind", "text")) == {
        ("word-added", "bank desa"),
        ("word-added", "lari"),
        ("word-removed", "tepi"),
    }
    assert "Is a: bank" in pages.client.get(second.get_absolute_url()).text

    file = world.files / "release.xml"
    command("export", "ours", "--format", "lmf", "--out", file)
    assert file.read_bytes() == pages.file(2)
    assert etree.DTD(shared / "formats/wn-lmf/WN-LMF-1.4.dtd").validate(etree.parse(file))
    [lexicon] = lmf.load(file, None)["lexicons"]
    assert not any(
        one["items"] for one in validate.validate(lexicon, progress_handler=None).values()
    )
    text = file.read_text()
    assert "arti bank desa" in text and "Ia lari pagi." in text and "menyimpan" not in text
    assert "so it stays" in pages.post(pages.url("delete-wordnet"))


def test_a_team_starts_from_an_existing_wordnet(world):
    command("import", "wordnet", world.write("old.tab", BASE))
    said = command(
        "study", "verify", "--synsets", world.files / "synsets.txt", "--start-from", "old"
    )
    assert "that the dictionary lacks: 1." in said
    item = Study.objects.get(name="verify").items.get(synset__key=BANK)
    assert world.senses["pinggir.1"] in item.suggestions
    command("import", "judgements", world.files / "judgements.tsv", "--study", "verify")
    command("wordnet", "Ours", "--study", "verify", "--owner", "owner")
    pages = Pages(world)
    assert pages.listed(only="unchecked", q="ping") == {
        BANK: "perbankan, pinggir"
    }  # a judge is due
    command(
        "import",
        "judgements",
        world.write("j.csv", f"judge,synset,sense\nthird,{BANK},bank.1"),
        "--study",
        "verify",
    )
    assert pages.listed(only="unchecked") == {BANK: "perbankan", BUSINESS: "usaha"}
    following = pages.client.get(pages.url("next-synset"), {"id": BANK, "only": "unchecked"})
    assert BUSINESS in following.url
    pages.edit(BANK, "add-unchecked")
    pages.edit(BANK, "remove-word", word="perbankan")
    pages.edit(BANK, "restore-word", word="perbankan")

    release = pages.release()
    assert list(release.changes.values_list("kind", "text")) == [
        ("confirmed", "bank"),
        ("confirmed", "perbankan"),
        ("dropped", "pinggir"),
        ("added", "tepi"),
    ]
    assert release.counts["unchecked"] == 1 and b"usaha" not in pages.file(1)
    command("wordnet", "Ours", "--keep-unchecked")
    pages.release()
    assert b'status="unchecked"' in pages.file(2) and b"pinggir" not in pages.file(2)


def test_offsets_of_another_version_are_not_started_from(world):
    table = world.write("old.tsv", f"id\tword\tdefinition\n{BANK}\tkas\tx\n")
    command("import", "wordnet", table, "--language", "id", "--version", "3.1")
    with pytest.raises(InputError, match="no synset in common"):
        command("wordnet", "Ours", "--study", "pilot", "--start-from", "old")


def test_a_judge_sees_nothing_of_the_synsets_that_they_may_still_get(world):
    world.judge("first", "bank.1")
    command("wordnet", "Ours", "--study", "pilot", "--editor", "second", "--owner", "owner")
    Pages(world).edit(BANK, "set-definition", text="rahasia")
    Pages(world).release(provisional="on")
    pages = Pages(world, "second")
    assert pages.listed() == pages.listed(q="bank") == {}
    for response in (
        pages.synset(BANK),
        pages.synset(BUSINESS),
        pages.client.get(pages.url("wordnet-history")),
    ):
        assert 'lang="id">bank' not in response.text and "rahasia" not in response.text
    assert pages.client.get(pages.url("release-file", 1, "omw")).status_code == 403
    assert (
        pages.client.post(
            pages.url("edit-synset"), {"id": BANK, "action": "add-word", "word": "x"}
        ).status_code
        == 403
    )
    world.judge("second", "bank.1")
    assert pages.listed() == {BANK: "bank"}
    world.answer("second", BANK, "bank.2")  # a correction, now that they have seen the links
    assert [one.assisted for one in world.users["second"].judgements.order_by("pk")] == [
        False,
        True,
    ]


def test_texts_that_may_no_longer_be_published_leave_with_their_release(pages):
    Study.objects.update(publishes_definitions=True)
    pages.release()
    Study.objects.update(publishes_definitions=False)
    Wordnet.objects.update(name="Renamed")
    assert pages.release().counts["definition-removed"] == 2
    assert b"menyimpan" in pages.file(1) and b"menyimpan" not in pages.file(2, "changes")
    assert f'id="ours-{BANK}"'.encode() in pages.file(2)
    pages.client.post(pages.url("withdraw-release", 1))
    assert pages.client.get(pages.url("release-file", 1, "lmf")).status_code == 404
