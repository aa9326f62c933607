"""The synset's page: stale forms, typed words, searches, lists and history."""

import re

import pytest

from annotation.wordnets import lemmas
from annotation.wordnets.models import Edit, Wordnet
from tests.annotation.test_api import Api
from tests.support.forms import form_in, open_form
from tests.support.wordnet_pages import Pages, pages_of
from tests.support.world import BANK, BUSINESS, RUN, SHORE, command


@pytest.fixture
def pages(world):
    world.import_judgements()
    return pages_of(world)


def editor_form(pages, key, button):
    return open_form(pages.client, f"{pages.url('wordnet-synset')}?id={key}", button)


def words(pages, key):
    """As the heading has them, and as the list below it does."""
    context = pages.synset(key).context
    listed = [word.text for word in context["words"] if word.state == "member"]
    assert context["node"].words == listed
    return listed


def test_a_definition_does_not_silently_replace_one_that_its_author_never_saw(world, pages):
    mine = editor_form(pages, BANK, "Save the definition")
    editor_form(Pages(world, "admin"), BANK, "Save the definition").send(text="yang pertama")
    refused = mine.send(text="yang kedua")
    assert pages.synset(BANK).context["node"].definition == "yang pertama"
    assert "Someone changed this" in refused.text and "yang pertama" in refused.text
    again = form_in(pages.client, mine.page, refused.text, "Save the definition")
    assert again.values["text"] == ["yang kedua"]
    again.send()
    assert pages.synset(BANK).context["node"].definition == "yang kedua"


def test_stale_settings_do_not_open_a_wordnet_that_was_closed_meanwhile(world, pages):
    Wordnet.objects.update(is_open=True)
    url = pages.url("wordnet-settings")
    mine = open_form(pages.client, url, "Save")
    open_form(world.client("admin"), url, "Save").send(is_open=None)
    refused = mine.send(citation="Kami (2026)")
    assert not Wordnet.objects.get().is_open and "Someone changed this" in refused.text
    form_in(pages.client, url, refused.text, "Save").send()
    assert Wordnet.objects.values_list("is_open", "citation").get() == (False, "Kami (2026)")


def test_a_role_is_not_set_from_a_stale_team(world, pages):
    mine = open_form(pages.client, pages.url("wordnet-settings"), "Set the role")
    command("wordnet", "Ours", "--owner", "researcher")
    assert "Someone changed this" in mine.send(username="researcher", rank=1).text
    assert set(pages.wordnet.collaborators.values_list("rank", flat=True)) == {3}


def test_a_concept_is_removed_only_as_it_was_shown_and_after_a_question(pages):
    id = pages.add_concept("arisan")
    assert re.search(r'"remove-concept"\s+data-confirm="Remove “arisan”', pages.synset(id).text)
    removal = editor_form(pages, id, "Remove this concept")
    pages.relate(BANK, "mero_part", id)
    assert "Someone changed this" in removal.send().text and pages.synset(id).status_code == 200


def test_a_button_whose_word_has_gone_says_so_and_bars_nothing(world, pages):
    pages.edit(RUN, "add-word", word="lari")
    stale = editor_form(pages, RUN, "Remove")
    pages.edit(RUN, "remove-word", word="lari")
    assert "done already" in pages.client.get(stale.send().url).text
    world.import_judgements(f"judge,synset,sense\nfirst,{RUN},lari.1\nsecond,{RUN},lari.1\n")
    assert words(pages, RUN) == ["lari"]


def test_refused_text_stays_in_its_field(pages):
    form = editor_form(pages, BANK, "Add the example")
    refused = form.send(text="Ia \x07menabung.")
    assert "control character" in refused.text
    again = form_in(pages.client, form.page, refused.text, "Add the example")
    assert "menabung" in again.values["text"][0]


def test_the_chosen_constraint_stays_chosen_and_each_button_names_it(pages):
    data = {"id": BANK, "action": "add-relation", "relation": "mero_part", "target": SHORE}
    page = pages.client.post(pages.url("edit-synset"), data, follow=True).text
    assert re.findall(r'<option value="(\w+)" selected', page) == ["mero_part"]
    query = {"id": BANK, "relation": "mero_part", "q": "business"}
    assert ">Add: Part</button>" in pages.client.get(pages.url("find-target"), query).text


def test_words_between_commas_are_several_words(pages):
    pages.edit(RUN, "add-word", word="genting, sirap; Sirap")
    assert words(pages, RUN) == ["genting", "sirap"]
    assert words(pages, pages.add_concept("2,4-D, racun gulma")) == ["2,4-D", "racun gulma"]
    assert "Type something" in pages.edit(RUN, "add-word", word=", ;")


def test_a_word_has_one_spelling_on_the_page_and_in_the_release(pages):
    pages.edit(SHORE, "add-word", word="Tepi")
    assert words(pages, SHORE) == ["tepi"] and not Edit.objects.exists()
    pages.edit(SHORE, "remove-word", word="tepi")
    pages.edit(SHORE, "add-word", word="Tepi")
    pages.release()
    assert words(pages, SHORE) == ["Tepi"] and b"\tTepi\n" in pages.file(1, "omw")


def test_a_relation_is_in_the_history_of_both_of_its_synsets(pages):
    pages.relate(BANK, "mero_part", SHORE)
    [step] = pages.synset(SHORE).context["steps"]
    assert step.lines == [("Whole", "", "bank")]
    assert SHORE in editor_form(pages, SHORE, "Undo").send().url
    assert pages.relations(SHORE) == {}
    assert len(pages.client.get(pages.url("wordnet-history"), {"id": SHORE}).context["steps"]) == 2


def test_an_inflected_word_finds_its_dictionary_form_in_either_language(pages):
    pages.edit(RUN, "add-word", word="makan")
    pages.edit(BUSINESS, "add-word", word="memakan")
    pages.edit(SHORE, "add-word", word="dimakani")
    assert list(pages.listed(q="dimakan")) == [RUN, BUSINESS, SHORE]
    assert list(pages.listed(q="businesses")) == [BUSINESS]


def test_a_spelling_that_the_dictionary_refers_on_finds_the_word_that_it_refers_to(pages):
    pages.edit(SHORE, "add-word", word="berlari")  # the dictionary has “lari → berlari”
    pages.edit(BUSINESS, "add-word", word="lari")
    assert list(pages.listed(q="Lari"))[-1] == SHORE and BUSINESS in pages.listed(q="Lari")


def test_targets_come_usual_meaning_first_and_the_list_says_where_it_stops(world):
    offsets = [f"{number:08d}" for number in range(1, 16)]
    data = "".join(f"{offset} 06 n 01 head 0 000 | meaning {offset}\n" for offset in offsets)
    files = [
        world.write("data.noun", data + "00000099 06 n 01 body 0 000 | a trunk\n"),
        world.write("index.noun", f"head n 15 0 15 0 {' '.join(reversed(offsets))}\n"),
    ]
    command("import", "wordnet", *files, "--name", "heads")
    links = world.write("links.csv", "synset,sense\n00000099-n,bank.1\n")
    command("study", "heads", "--suggestions", links, "--wordnet", "heads")
    command("wordnet", "Ours", "--study", "heads", "--owner", "owner")
    pages, query = Pages(world), {"id": "00000099-n", "relation": "mero_part", "q": "head"}
    first = pages.client.get(pages.url("find-target"), query)
    assert "12 of 15" in first.text
    rest = pages.client.get(pages.url("find-target"), query | {"page": 2})
    found = [node.key[:8] for response in (first, rest) for node in response.context["found"]]
    assert found == offsets[::-1] and "Show more" not in rest.text


def test_a_contradiction_is_refused_whichever_relation_completes_it(pages):
    b, c = pages.add_concept("be"), pages.add_concept("ce")
    a = pages.add_concept("aa", b)
    assert pages.relate(a, "eq_synonym", c) == ""
    refusal = pages.relate(b, "hypernym", c)
    assert "“aa”" in refusal and "“ce”" in refusal and "kind of" in refusal
    pages.edit(b, "remove-concept")
    assert pages.undo() == "" and pages.relations(a) == {"Is a": [b], "Equal": [c]}


def test_a_removal_is_undone_even_in_a_wordnet_that_holds_a_contradiction(pages):
    b, c = pages.add_concept("be"), pages.add_concept("ce")
    a = pages.add_concept("aa", b)
    pages.relate(a, "eq_synonym", c)
    unchecked = {"synset": b, "kind": "hypernym", "key": c, "value": "1"}
    Edit.objects.first().facts.create(wordnet=pages.wordnet, **unchecked)
    pages.edit(b, "remove-concept")
    assert pages.undo() == "" and pages.relations(b) == {"Is a": [c]}


def following(pages, key, only):
    url = pages.client.get(pages.url("next-synset"), {"id": key, "only": only}).url
    return url.partition("id=")[2].partition("&")[0]


def test_next_goes_on_from_a_synset_that_was_just_completed(pages):
    pages.edit(RUN, "add-word", word="lari")
    assert list(pages.listed(only="incomplete")) == [SHORE, RUN]  # RUN has the lower id
    pages.relate(SHORE, "hypernym", BUSINESS)
    assert following(pages, SHORE, "incomplete") == RUN
    assert following(pages, RUN, "incomplete") == ""


def test_next_goes_on_from_a_synset_that_no_longer_shares_its_sense(world, pages):
    ticks = [(RUN, "tepi.1"), (BANK, "tepi.1"), (BANK, "bank.1"), (RUN, "bank.1")]
    rows = [f"{judge},{key},{sense}\n" for judge in ("first", "second") for key, sense in ticks]
    world.import_judgements("judge,synset,sense\n" + "".join(rows))
    assert list(pages.listed(only="shared")) == [BANK, RUN, SHORE]
    pages.edit(BANK, "remove-word", word="tepi")
    assert following(pages, BANK, "shared") == RUN


def test_a_synset_says_that_its_links_are_still_being_brought_in(world, pages, monkeypatch):
    monkeypatch.setattr(lemmas, "_SMALL", 0)
    for page in (pages.synset(BANK).text, pages.client.get(pages.url("wordnet-tree")).text):
        assert "being brought in" in page and "only once it has a word" not in page
    assert (
        Api(world, "owner").get(f"/wordnets/{pages.wordnet.pk}/synset", id=BANK).json()["is_behind"]
    )


def test_the_api_refuses_a_synset_that_a_judge_may_still_get(world):
    world.judge("first", "bank.1")
    command("wordnet", "Ours", "--study", "pilot", "--reader", "second")
    answer = Api(world, "second").get(f"/wordnets/{Wordnet.objects.get().pk}/synset", id=BANK)
    assert answer.status_code == 403 and "still have to judge" in answer.json()["detail"]
