"""Judges and their answers, after their study was carried over to a new edition."""

import uuid

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from annotation.editions import carrying
from annotation.judging.assigning import next_assignment
from annotation.reports.progress import work_table
from annotation.resources.models import Resource
from annotation.studies.models import Study
from tests.support.judging import NEW_EDITION, carry_over, current_answers, proposal
from tests.support.world import BANK, RUN, SHORE, command, finish_jobs


def test_answers_corrections_and_undos_from_an_open_page_reach_the_new_study(world):
    token = uuid.uuid4()
    world.judge("first", "bank.2")
    world.judge("first", "tepi.1", token=token)
    world.serve("first")
    new = carry_over(world)
    world.answer("first", BANK, "bank.1", comment="the other one")
    world.answer("first", SHORE, undo=token)
    reply = world.answer("first", RUN, "lari.1", **proposal("berlari")).json()
    [bank, *run] = current_answers(new)
    assert bank == ("first", BANK, "bank.2")  # its number in the new edition
    assert [row[2].split("#")[0] for row in run] == ["lari.1", "berlari"]
    assert reply["moved"]
    # The judge has not seen the sense that lari gained.
    assert new.items.get(synset__key=RUN).needs_review
    assert [item.answered for item in new.items.order_by("position")] == [1, 0, 1]
    assert work_table(new).rows == []  # the old study's report has that work


def test_a_judge_who_ticks_a_sense_that_is_gone_is_asked_again_in_the_new_study(world):
    world.judge("first", "bank.1")
    new = carry_over(world)
    world.answer("first", BANK, "tepi.2")
    assert current_answers(new) == []
    assert next_assignment(new.members.get(user=world.users["first"])).item.synset.key == BANK


def test_an_answer_given_in_the_new_study_stands_against_one_for_the_old(world):
    world.judge("first", "bank.1")
    new = carry_over(world)
    url = reverse("answer", args=[new.pk, new.items.get(position=0).pk])
    world.client("first").post(url, {"token": uuid.uuid4(), "none": "gap"})
    assert "That answer stands" in world.answer("first", BANK, "bank.2").text
    assert current_answers(new) == [("first", BANK, "")]


def test_an_answer_follows_a_study_that_was_carried_twice(world):
    world.serve("first")
    carry_over(world)
    third = world.write("third.csv", NEW_EDITION + "x,n,y\n")
    command("import", "dictionary", third, "--edition-of", "new")
    command("carry", "pilot (new)", "--name", "last")
    world.answer("first", BANK, "bank.1")
    assert current_answers(Study.objects.get(name="last")) == [("first", BANK, "bank.2")]


def test_an_answer_that_comes_in_during_the_carry_over_goes_along(world, monkeypatch):
    write = carrying.write_records

    def write_while_a_judge_answers(*arguments):
        write(*arguments)
        world.judge("first", "bank.1")

    monkeypatch.setattr(carrying, "write_records", write_while_a_judge_answers)
    assert current_answers(carry_over(world)) == [("first", BANK, "bank.2")]


def test_an_upgrade_forwards_the_answers_that_the_first_release_left_behind(world, monkeypatch):
    token = uuid.uuid4()
    world.judge("first", "bank.1")
    world.judge("first", "tepi.1", token=token)
    world.serve("first")
    world.judge("second", "bank.1")
    world.judge("second", "tepi.1")
    new = carry_over(world)
    with monkeypatch.context() as first_release:
        first_release.setattr(Study, "successor", None)
        world.answer("first", BANK, "bank.2")
        world.answer("first", SHORE, undo=token)
        world.answer("first", RUN, "lari.1")
        world.answer("second", BANK, "bank.2")
    url = reverse("answer", args=[new.pk, new.items.get(position=0).pk])
    world.client("second").post(url, {"token": uuid.uuid4(), "none": "gap"})

    upgrade = MigrationLoader(None).get_migration("judging", "0003_fill_time_and_places")
    emit_post_migrate_signal(0, False, "default", plan=[(upgrade, False)])
    assert current_answers(new) == [
        *[("first", BANK, "bank.1"), ("first", RUN, "lari.1")],
        *[("second", BANK, ""), ("second", SHORE, "tepi.1")],
    ]


def test_an_import_does_not_replace_a_carried_answer_that_was_given_in_the_browser(world):
    world.judge("first", "bank.1")
    world.import_judgements(f"judge\tsynset\tsense\nsecond\t{BANK}\tbank.1\n")
    new = carry_over(world)
    file = world.write("old.tsv", f"judge\tsynset\tsense\nfirst\t{BANK}\t\nsecond\t{BANK}\t\n")
    assert "in the browser: 1." in command("import", "judgements", file, "--study", new.name)
    assert current_answers(new) == [("first", BANK, "bank.2"), ("second", BANK, "")]


def test_the_old_study_is_listed_last_as_paused_and_leads_to_the_new_one(world):
    world.judge("first", "bank.1")
    new, judge = carry_over(world), world.client("first")
    home = judge.get("/").text
    assert home.index("pilot (new)") < home.index(">pilot<") < home.index("Paused")
    assert home.count("Start judging") == 1
    assert new.get_absolute_url() in world.client("owner").get(world.url("study")).text
    assert judge.get(world.url("judge")).url == reverse("judge", args=[new.pk])
    revisit = judge.get(world.url("revisit", world.items[BANK].pk))
    assert revisit.url == reverse("revisit", args=[new.pk, new.items.get(position=0).pk])
    world.client("owner").post(world.url("rules"), world.rules(is_paused=False))
    assert Study.objects.get(name="pilot").is_paused


@pytest.mark.parametrize("way", ["page", "command"])
def test_a_study_is_carried_over_two_editions_at_once(world, way):
    world.judge("first", "bank.1")
    for name, previous in [("second", "kamus"), ("third", "second")]:
        file = world.write(f"{name}.csv", f"{NEW_EDITION}{name},n,x\n")
        command("import", "dictionary", file, "--edition-of", previous)
    if way == "page":
        url = reverse("edition", args=[Resource.objects.get(name="third").pk])
        assert "Carry “pilot” over" in world.client("admin").get(url).text
        world.client("admin").post(url, {"study": world.study.pk})
        finish_jobs()
        again = world.client("admin").post(url, {"study": world.study.pk}, follow=True)
        assert "carried over already" in again.text
    else:
        command("carry", "pilot")
    new = Study.objects.get(predecessor=world.study)
    assert (new.target.name, current_answers(new)) == ("third", [("first", BANK, "bank.2")])
