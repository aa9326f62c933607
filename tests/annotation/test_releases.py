"""What a release holds, and what its page says has changed."""

import gzip
import json
from collections import Counter
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lxml import etree

from annotation.studies.models import Study
from annotation.wordnets.editing import Editor
from annotation.wordnets.models import Release
from lexmap.errors import InputError
from lexmap.publishing.constraints import Edge
from tests.support.exports import lmf_relations, lmf_words, sssom_parts
from tests.support.forms import open_form
from tests.support.wordnet_pages import pages_of, wordnet_on
from tests.support.world import BANK, SHORE, command

# tea and coffee are drinks; a car is a motor vehicle, which is a vehicle; both trees are of things.
THING, DRINK, TEA, COFFEE, VEHICLE, MOTOR, CAR = IDS = [f"0000000{at}-n" for at in range(1, 8)]
TREES = f"""id,words,pos,definition,hypernyms
{THING},thing,n,a,
{DRINK},beverage,n,b,{THING}
{TEA},tea,n,c,{DRINK}
{COFFEE},coffee,n,d,{DRINK}
{VEHICLE},vehicle,n,e,{THING}
{MOTOR},motor vehicle,n,f,{VEHICLE}
{CAR},car,n,g,{MOTOR}
"""


@pytest.fixture
def trees(world):
    ticks = {DRINK: "bank.1", TEA: "tepi.1", VEHICLE: "lari.1", CAR: "pinggir.1"}
    return wordnet_on(world, [world.write("trees.csv", TREES)], ticks)


def changes(release, subject=""):
    rows = release.changes.filter(kind__startswith=subject)
    return set(rows.values_list("kind", "synset", "text"))


def test_a_synset_that_leaves_a_release_gains_no_relation(trees):
    trees.relate(TEA, "hypernym", DRINK, "remove")
    trees.release()
    trees.edit(DRINK, "remove-word", word="bank")
    trees.edit(TEA, "remove-word", word="tepi")
    assert changes(trees.release(), "relation") == set()


def test_an_edit_to_a_synset_without_words_shows_in_the_relations_that_it_changes(trees):
    trees.release()
    trees.relate(MOTOR, "hypernym", VEHICLE, "remove")
    assert changes(trees.release()) == {
        ("relation-removed", CAR, f"hypernym {VEHICLE}"),
        ("relation-removed", VEHICLE, f"hyponym {CAR}"),
    }


def exported(pages, number):
    """Return all that a release's WN-LMF and SSSOM say, as (subject, synset, text)."""
    xml = pages.file(number)
    said = [("word", *word) for word in lmf_words(xml)]
    said += [("relation", id, f"{name} {target}") for id, name, target in lmf_relations(xml)]
    for synset in etree.fromstring(xml).iter("Synset"):
        id = synset.get("id").removeprefix("ours-")
        said.append(("synset", id, ""))
        said += [(text.tag.lower(), id, text.text) for text in synset.iter("Definition", "Example")]
    for row in sssom_parts(pages.file(number, "sssom"))[1]:
        synset, sense = (row[column].partition(":")[2] for column in ("subject_id", "object_id"))
        said.append(("link", synset, f"{row['object_label']} ({sense}), exact"))
    return set(said)


SYNSETS = st.sampled_from(IDS)
WORDS = st.sampled_from(["bank", "tepi", "lari", "pinggir", "teh"])
NAMES = st.sampled_from(["hypernym", "hypernym", "mero_part", "eq_synonym", "antonym"])
PAIRS = st.sampled_from([(TEA, DRINK), (MOTOR, VEHICLE), (CAR, MOTOR), (DRINK, THING)])
LINKED = st.sampled_from([(DRINK, "bank"), (TEA, "tepi"), (VEHICLE, "lari"), (CAR, "pinggir")])
EDITS = st.one_of(
    st.tuples(st.just("add"), SYNSETS, WORDS),
    LINKED.map(lambda pair: ("remove", *pair)),
    st.tuples(st.sampled_from(["define", "example"]), SYNSETS, WORDS),
    st.tuples(st.just("relate"), SYNSETS, NAMES, SYNSETS),
    PAIRS.map(lambda pair: ("detach", *pair)),
    st.just(("undo",)),
)


def make_edit(editor, action, *arguments):
    actions = {
        "add": lambda id, word: editor.add_words(id, [word]),
        "remove": lambda id, word: editor.remove_words(id, [word]),
        "define": editor.define,
        "example": lambda id, text: editor.set_example(id, text, is_present=True),
        "relate": lambda *edge: editor.relate(Edge(*edge), is_present=True),
        "detach": lambda id, above: editor.relate(Edge(id, "hypernym", above), is_present=False),
        "undo": lambda: [editor.undo(edit) for edit in editor.wordnet.edits.all()[:1]],
    }
    try:
        actions[action](*arguments)
    except InputError as error:
        assert action == "relate", error


@settings(
    max_examples=settings().max_examples // 3,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.lists(EDITS, min_size=1, max_size=4), min_size=2, max_size=3))
@example([[("detach", TEA, DRINK)], [("remove", TEA, "tepi")], [("detach", MOTOR, VEHICLE)]])
def test_a_releases_changes_are_the_difference_of_the_two_exports(world, trees, rounds):
    editor, before = Editor(trees.wordnet, world.users["owner"]), None
    with transaction.atomic():
        editor.add_words(COFFEE, ["kopi"])  # so that there is always something to release
        for number, edits in enumerate(rounds, 1):
            for edit in edits:
                make_edit(editor, *edit)
            # Another licence each time, so that no release is refused as unchanged.
            command("release", "Ours", "--licence", f"https://example.org/{number}")
            release, after = Release.objects.first(), exported(trees, number)
            statuses = lmf_words(trees.file(number))
            if before:
                said, old_statuses = before
                expected = {(f"{subject}-added", *rest) for subject, *rest in after - said}
                expected |= {(f"{subject}-removed", *rest) for subject, *rest in said - after}
                expected |= {
                    ("status-changed", id, f"{word}: {old_statuses[id, word]} → {status}")
                    for (id, word), status in statuses.items()
                    if old_statuses.get((id, word), status) != status
                }
                listed = changes(release) - changes(release, "metadata") - changes(release, "order")
                assert listed == expected
                assert Counter(kind for kind, *_ in listed).items() <= release.counts.items()
            before = after, statuses
        transaction.set_rollback(True)


def test_new_ili_ids_a_new_order_other_votes_and_a_new_licence_are_changes_too(world):
    world.import_judgements()
    pages = pages_of(world)
    pages.edit(SHORE, "add-word", word="tubir")
    pages.release()
    command("import", "wordnet", world.write("ili.tab", f"i7\t{BANK}\n"))
    world.import_judgements(f"judge,synset,sense\nthird,{BANK},\n")
    pages.edit(SHORE, "remove-word", word="tepi")
    pages.edit(SHORE, "add-word", word="tepi")
    release = pages.release(licence="MIT")
    assert {row[:2] for row in changes(release)} == {
        *(("ili-changed", BANK), ("link-changed", BANK), ("metadata-changed", "")),
        *(("status-changed", SHORE), ("order-changed", SHORE)),
    }
    assert "ticked by 2 of 3" in pages.client.get(release.get_absolute_url()).text


def test_a_release_names_synsets_by_the_words_that_they_had_then(trees):
    trees.release()
    trees.relate(TEA, "mero_part", DRINK)
    release = trees.release()
    for key, word in ((TEA, "tepi"), (DRINK, "bank")):
        trees.edit(key, "add-word", word="sekarang")
        trees.edit(key, "remove-word", word=word)
    page = trees.client.get(release.get_absolute_url()).text
    assert "Part: bank" in page and ">tepi</b>" in page and "sekarang" not in page


def test_a_release_with_dictionary_text_is_marked_and_withdrawing_asks(trees):
    trees.release()
    assert "Holds dictionary text" not in trees.client.get(trees.url("releases")).text
    stale = open_form(trees.client, trees.url("releases"), "Make the release")
    Study.objects.update(publishes_definitions=True)
    assert "Someone changed this" in stale.send().text  # it said that the texts are left out
    release = trees.release()
    page = trees.client.get(trees.url("releases")).text
    assert page.count("Holds dictionary text") == 1 and 'data-confirm="Withdraw release 2?' in page
    assert "Holds dictionary text" in trees.client.get(release.get_absolute_url()).text


def save_as_format_1(release, change):
    """Rewrite a release's file as the first version of lexmap wrote it."""
    with default_storage.open(release.file) as file:
        plain = json.loads(gzip.decompress(file.read()))
    plain |= {"format": 1, "links": [link[:10] for link in plain["links"]]}
    plain["edits"] = [[TEA, "hypernym", DRINK, False]]
    change(plain)
    default_storage.delete(release.file)
    default_storage.save(release.file, ContentFile(gzip.compress(json.dumps(plain).encode())))


def test_a_release_file_of_format_1_is_exported_and_compared_with(trees, shared):
    save_as_format_1(
        trees.release(), lambda plain: plain["synsets"][0]["relations"].update(metaphor=[TEA])
    )
    dtd = etree.DTD(shared / "formats/wn-lmf/WN-LMF-1.4.dtd")
    assert dtd.validate(etree.fromstring(trees.file(1))), dtd.error_log
    assert all(trees.file(1, format) for format in ("omw", "ontolex", "sssom"))
    with pytest.raises(InputError, match="Nothing has changed"):
        command("release", "Ours")
    trees.edit(TEA, "add-example", text="Teh manis.")
    assert changes(trees.release()) == {("example-added", TEA, "Teh manis.")}


def upgrade():
    migration = import_module("annotation.wordnets.migrations.0003_describe_releases")
    migration.describe_releases(apps, None)


def test_the_upgrade_describes_existing_releases_anew_from_their_files(world, trees):
    Study.objects.update(publishes_definitions=True)
    trees.edit(TEA, "add-word", word="teh")
    first = trees.release()
    trees.relate(MOTOR, "hypernym", VEHICLE, "remove")
    trees.edit(VEHICLE, "remove-word", word="lari")
    trees.edit(COFFEE, "add-word", word="kopi")
    trees.edit(TEA, "remove-word", word="tepi")
    trees.edit(TEA, "add-word", word="tepi")
    trees.edit(TEA, "add-word", word="cai")
    trees.edit(CAR, "add-example", text="Mobil baru.")
    command("import", "wordnet", world.write("ili.tab", f"i7\t{CAR}\n"))
    votes = world.write("more.csv", f"judge,synset,sense\nsecond,{DRINK},bank.1\n")
    command("import", "judgements", votes, "--study", "own")
    second = trees.release(licence="MIT")
    rows = second.changes.order_by("pk")
    rows = rows.values_list("kind", "synset", "text", "words", "target_words")
    expected = list(rows.all())
    assert len({kind for kind, *_ in expected}) >= 12
    second.changes.all().delete()
    second.changes.create(kind="relation-added", synset=TEA, text=f"hypernym {DRINK}")
    Release.objects.update(has_dictionary_text=False, compared_with=None)
    for release in (first, second):
        save_as_format_1(release, lambda plain: None)

    upgrade()
    described = Release.objects.values_list("number", "compared_with", "has_dictionary_text")
    assert list(described) == [(2, 1, True), (1, None, True)]
    assert list(rows.all()) == expected
    assert Release.objects.first().counts == second.counts


def test_after_a_lost_file_the_next_release_keeps_its_changes_and_is_still_marked(trees):
    Study.objects.update(publishes_definitions=True)
    first = trees.release()
    trees.edit(TEA, "add-word", word="teh")
    save_as_format_1(second := trees.release(), lambda plain: None)
    Release.objects.update(has_dictionary_text=False, compared_with=None)
    default_storage.delete(first.file)
    upgrade()
    assert changes(second) == {("word-added", TEA, "teh")}
    assert "Holds dictionary text" in trees.client.get(second.get_absolute_url()).text


def test_a_corrected_language_code_or_source_version_is_reason_for_a_release(trees):
    def as_misread(plain):
        plain["about"] |= {"language": "zsm", "source_version": "3.1"}

    save_as_format_1(trees.release(), as_misread)
    assert {text for *_, text in changes(trees.release())} == {
        "language: zsm → id",
        "source_version: 3.1 → —",
    }
