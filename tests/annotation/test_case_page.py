"""The page on which one synset is decided."""

import pytest

from annotation.adjudication.models import Case
from annotation.studies.models import Item, Study
from annotation.studies.team import add_roles
from tests.support.deciding import (
    case_fields,
    decide_case,
    open_case,
    parse,
    submit_case,
    words_of,
)
from tests.support.world import BANK, RUN, SHORE, command


def stored(world, synset):
    return Item.objects.get(pk=world.items[synset].pk)


def decided(world, synset):
    """The keys of the senses in the decision that stands, or None."""
    keys = {pk: key for key, pk in world.senses.items()}
    decision = Case.objects.get(item=world.items[synset]).decision
    return decision and [keys[sense] for sense, _relation in decision.ticks]


@pytest.mark.parametrize("purpose", ["check", "practice"])
def test_only_an_owner_changes_a_known_answer(world, purpose):
    decide_case(world, "owner", BANK, "bank.1", purpose=purpose, note="Money.")
    reply = decide_case(world, "adjudicator", BANK, "bank.2", note="Blood.")
    item = stored(world, BANK)
    assert (item.expected, item.explanation) == ([world.senses["bank.1"]], "Money.")
    assert decided(world, BANK) == ["bank.1"] and "only an owner can change" in reply.text
    decide_case(world, "owner", BANK, "bank.2")
    item = stored(world, BANK)
    assert (item.expected, item.purpose) == ([world.senses["bank.2"]], purpose)


def test_a_check_item_says_what_it_is_and_waits_for_an_owner_if_flagged(world):
    world.serve("first")
    decide_case(world, "owner", BANK, "bank.1", purpose="check")
    world.answer("first", BANK, "bank.2", flagged="on")
    for name, may_change in [("adjudicator", False), ("owner", True)]:
        page = open_case(world, name, BANK).text
        assert "This is a check item" in page and ("Decide and next" in page) == may_change
        assert bool(world.client(name).get(world.url("cases")).context["page"]) == may_change


def test_the_page_says_that_judges_read_a_practice_items_note(world):
    assert "Judges see it only if the synset becomes a practice item." in (
        open_case(world, "adjudicator", BANK).text
    )
    decide_case(world, "owner", BANK, "bank.1", purpose="practice")
    assert "Every judge is shown its ticks and its note." in open_case(world, "owner", BANK).text


def numbers_on(response, rows):
    """The number that a page shows with each of the four senses of bank and tepi."""
    definitions = ["menyimpan uang", "simpanan darah", "sisi sungai", "luar kain"]
    page = parse(response)
    return [
        "".join(page.xpath(f"//{rows}[contains(., '{text}')]//kbd/text()")) for text in definitions
    ]


@pytest.mark.parametrize("assisted", [False, True])
def test_a_sense_has_one_number_for_judges_adjudicators_and_researchers(world, assisted):
    scores = f"synset,sense,score\n{BANK},tepi.2,0.9\n{BANK},bank.2,0.5\n{BANK},bank.1,0.1\n"
    command("import", "run", world.write("scores.csv", scores), "--study", "pilot")
    if assisted:
        Study.objects.update(ranking=world.study.runs.get().file)
    card = world.client("first").get(world.url("judge"))
    assert (card.text.index("luar kain") < card.text.index("menyimpan uang")) == assisted
    world.answer("first", BANK, "tepi.1", "pinggir.1")
    report = world.client("researcher").get(world.url("synset", world.items[BANK].pk))
    assert (
        numbers_on(card, "label")
        == numbers_on(open_case(world, "adjudicator", BANK), "tr")
        == numbers_on(report, "tr")
        == ["1", "2", "3", "4"]
    )


@pytest.fixture
def owner_judges(world):
    add_roles(world.study, world.users["owner"], ["judge"])


def test_an_owner_who_judges_finds_their_own_decision_and_can_withdraw_it(world, owner_judges):
    decide_case(world, "owner", RUN, "lari.1")
    client = world.client("owner")
    for only in ("decided", "all"):
        assert "move fast" in client.get(world.url("cases"), {"only": only}).text
    assert "bergerak cepat" in client.get(world.url("links")).text
    assert "Withdraw the decision" in open_case(world, "owner", RUN).text
    decide_case(world, "owner", RUN, withdraw="1")
    assert decided(world, RUN) is None
    decide_case(world, "owner", RUN, "lari.2")
    assert decided(world, RUN) == ["lari.2"]


def test_their_own_decision_shows_them_no_other_judges_answer(world, owner_judges):
    decide_case(world, "owner", BANK, "bank.1")
    world.judge("first", "bank.1", "pinggir.1", flagged="on", comment="a remark")
    client, page = world.client("owner"), open_case(world, "owner", BANK)
    assert case_fields(page)["sense"] == [str(world.senses["bank.1"])]
    assert not any(text in page.text for text in ("a remark", "pinggir", "✓"))
    [row] = parse(client.get(world.url("cases"), {"only": "decided"})).xpath("//tbody/tr")
    assert "Flagged" not in words_of(row) and "added" not in words_of(row)
    assert not client.get(world.url("cases"), {"only": "flagged"}).context["page"]
    assert "1 / 1" not in client.get(world.url("links")).text
    assert not world.users["owner"].assignments.filter(assisted=True).exists()
    # They decide again without having read the answer, so it still waits for somebody who can.
    submit_case(world, "owner", page, "bank.2")
    assert decided(world, BANK) == ["bank.2"]
    assert "keeps money" in world.client("adjudicator").get(world.url("cases")).text


def test_another_persons_decision_stays_hidden_from_one_who_may_still_judge(world, owner_judges):
    page = open_case(world, "owner", RUN)
    decide_case(world, "adjudicator", RUN, "lari.2")
    reply = submit_case(world, "owner", page, "lari.1")
    assert "nothing was saved" in reply.text and "kabur" not in reply.text
    assert decided(world, RUN) == ["lari.2"]


def test_a_conflict_shows_the_other_decision_beside_everything_that_was_entered(world):
    page = open_case(world, "owner", SHORE)
    decide_case(world, "adjudicator", SHORE, "pinggir.1", note="The roadside too.")
    reply = submit_case(world, "owner", page, "tepi.1", note="Mine.", purpose="check")
    marked = parse(reply).xpath("//tr[contains(., 'Chosen by adjudicator')]//b/text()")
    assert marked == ["pinggir"] and "The roadside too." in reply.text
    assert decided(world, SHORE) == ["pinggir.1"]
    fields = case_fields(reply)
    assert (fields["sense"], fields["note"]) == ([str(world.senses["tepi.1"])], "Mine.")
    submit_case(world, "owner", reply, "tepi.1")
    assert (decided(world, SHORE), stored(world, SHORE).purpose) == (["tepi.1"], "check")


def test_a_conflict_keeps_use_as(world):
    page = open_case(world, "owner", BANK)
    world.judge("first", "bank.1")
    reply = submit_case(world, "owner", page, "bank.1", purpose="practice")
    assert case_fields(reply)["purpose"] == "practice"


def test_deciding_again_does_not_undo_another_owners_use_as(world):
    page = open_case(world, "owner", BANK)
    decide_case(world, "admin", BANK, purpose="check")
    reply = submit_case(world, "owner", page, "bank.1")
    assert "None fits Chosen by admin" in words_of(parse(reply))
    submit_case(world, "owner", reply, "bank.1")
    assert stored(world, BANK).purpose == "check"


def test_withdrawing_says_so_if_the_decision_has_since_changed_or_gone(world):
    decide_case(world, "adjudicator", RUN, "lari.1")
    page = open_case(world, "adjudicator", RUN)
    decide_case(world, "owner", RUN, "lari.2")
    assert "A decision by owner" in submit_case(world, "adjudicator", page, withdraw="1").text
    assert decided(world, RUN) == ["lari.2"]
    decide_case(world, "owner", RUN, withdraw="1")
    assert "already been withdrawn" in submit_case(world, "adjudicator", page, withdraw="1").text


def test_a_decision_in_a_study_that_was_carried_over_says_that_it_stays_behind(world):
    page = open_case(world, "adjudicator", RUN)
    edition = world.write("new.csv", "word,pos,definition\nlari,v,bergerak cepat dengan kaki\n")
    command("import", "dictionary", edition, "--edition-of", "kamus")
    command("carry", "pilot")
    reply = world.client("adjudicator").post(
        page.request["PATH_INFO"], case_fields(page), follow=True
    )
    assert "which does not get this change" in reply.text
