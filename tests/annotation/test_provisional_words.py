"""A link that the judges still to come may overturn, in a wordnet and in exports."""

import pytest

from annotation.studies.models import Item, Study
from lexmap.errors import InputError
from tests.annotation.test_api import Api
from tests.support.exports import lmf_words, sssom_parts
from tests.support.forms import open_form
from tests.support.wordnet_pages import pages_of
from tests.support.world import BANK, SHORE, command


@pytest.fixture
def pages(world):
    """Three judges a synset. Two have ticked tepi, which settles it, and one has ticked bank."""
    Study.objects.update(judges_per_synset=3)
    Item.objects.update(wanted=3)
    rows = f"first,{BANK},bank.1\nfirst,{SHORE},tepi.1\nsecond,{SHORE},tepi.1\n"
    world.import_judgements("judge,synset,sense\n" + rows)
    return pages_of(world)


def test_one_tick_of_three_is_in_no_release_or_export_by_default(world, pages):
    said = command("release", "Ours", "--licence", "MIT")
    for format in ("lmf", "omw", "ontolex", "sssom"):
        study = pages.client.get(world.url("export", format)).content
        for file in (pages.file(1, format), study):
            assert SHORE.encode() in file and BANK.encode() not in file
    assert "Provisional links that are left out: 1." in said


def test_a_provisional_link_that_is_asked_for_is_neither_a_majority_nor_certain(world, pages):
    release = pages.release(provisional="on")
    assert lmf_words(pages.file(1)) == {(BANK, "bank"): "provisional", (SHORE, "tepi"): "majority"}
    assert b'wn:status "provisional"' in pages.file(1, "ontolex")
    study = pages.client.get(world.url("export", "sssom"), {"provisional": 1}).content
    for file in (pages.file(1, "sssom"), study):
        assert [(row["confidence"][:4], row["comment"]) for row in sssom_parts(file)[1]] == [
            ("0.33", "provisional; ticked by 1 of 1; 2 to come"),
            ("0.66", "majority; ticked by 2 of 2; 1 to come"),
        ]
    assert "Holds provisional links" in pages.client.get(release.get_absolute_url()).text
    world.import_judgements(f"judge,synset,sense\nsecond,{BANK},bank.1\n")
    assert pages.release().counts["word-confirmed"] == 1


def test_pages_and_the_api_show_a_provisional_word_as_such(world, pages):
    page = pages.synset(BANK).text
    assert "provisional · ticked by 1 of 1 · judges still to come: 2" in page
    assert "majority" not in page
    assert list(pages.listed()) == [BANK, SHORE] and list(pages.listed(only="provisional")) == [
        BANK
    ]
    sheet = Api(world, "owner").get(f"/wordnets/{pages.wordnet.pk}/synset", id=BANK).json()
    assert (sheet["synset"]["words"], sheet["synset"]["provisional_words"]) == ([], ["bank"])
    [word] = sheet["words"]
    assert word["state"] == word["reasons"][0]["origin"] == "provisional"


def test_an_editor_can_confirm_a_provisional_word_unless_it_was_removed_meanwhile(pages):
    url = f"{pages.url('wordnet-synset')}?id={BANK}"
    stale = open_form(pages.client, url, "Confirm")
    pages.edit(BANK, "remove-word", word="bank")
    assert "Someone changed this" in stale.send().text
    pages.undo()
    open_form(pages.client, url, "Confirm").send()
    pages.release()
    assert lmf_words(pages.file(1))[BANK, "bank"] == "editor"
    assert len(sssom_parts(pages.file(1, "sssom"))[1]) == 1 and not pages.listed(only="provisional")


def test_a_wordnet_of_only_provisional_links_says_how_to_publish_them(pages):
    pages.edit(SHORE, "remove-word", word="tepi")
    with pytest.raises(InputError, match=r"are to answer: 1\. Ask for provisional links"):
        command("release", "Ours", "--licence", "MIT")
    assert "that it holds: 1." in command("release", "Ours", "--licence", "MIT", "--provisional")
