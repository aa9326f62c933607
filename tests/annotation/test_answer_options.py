"""Searching, proposing, relations, skipping and undoing."""

import json
import random
import uuid
from datetime import timedelta

from django.utils import timezone

from annotation.judging.answers import Answer, save_answer, undo_answer
from annotation.judging.models import Assignment, Judgement, Tick
from annotation.judging.places import release_expired
from annotation.studies.models import Item
from tests.support.world import BANK, RUN, SHORE


def found(world, name, text):
    return world.client(name).get(world.url("look-up"), {"q": text}).json()["html"]


def test_a_judge_adds_a_sense_from_the_dictionary_and_sees_it_again(world):
    assert "sisi jalan" in found(world, "first", "ping")
    world.judge("first", "pinggir.1")
    card = world.client("first").get(world.url("revisit", world.items[BANK].pk)).text
    assert f'value="{world.senses["pinggir.1"]}" checked' in card
    assert world.senses["pinggir.1"] not in Judgement.objects.get().shown


def test_a_proposed_word_stays_text_and_hidden_from_other_judges(world):
    proposal = json.dumps(["<i>lumbung", "simpanan rahasia"])
    world.judge("first", none="", proposal=proposal)
    sense = Tick.objects.get().sense
    page = world.client("first").get(world.url("revisit", world.items[BANK].pk)).text
    assert "&lt;i&gt;lumbung" in page
    assert not any(found(world, "second", text) for text in ("<i>lumb", "rahasia", sense.key))
    world.serve("second")
    assert world.answer("second", BANK, none="", sense=sense.pk).status_code == 400
    world.answer("second", BANK, none="", proposal=proposal)
    assert [tick.sense for tick in Tick.objects.all()] == [sense, sense]


def test_a_gap_may_go_with_a_broader_sense_but_not_with_an_exact_one(world):
    world.serve("first")
    assert world.answer("first", BANK, "bank.1", none="gap").status_code == 400
    world.answer(
        "first", BANK, "bank.1", none="gap", **{f"relation-{world.senses['bank.1']}": "broader"}
    )
    assert (Judgement.objects.get().none_reason, Tick.objects.get().relation) == ("gap", "broader")


def test_the_words_other_synsets_are_listed(world):
    world.serve("first")
    html = (
        world.client("first").get(world.url("other-synsets", world.items[BANK].pk)).json()["html"]
    )
    assert "beside a river" in html and "keeps money" not in html


def test_a_skipped_synset_goes_to_another_judge_and_can_still_be_answered(world):
    world.judge("second")
    world.judge("first", skip="true", flagged="on", comment="unclear")
    assert (world.serve("first"), world.serve("third")) == (SHORE, BANK)
    assert "unclear" in world.client("first").get(world.url("history"), {"only": "skipped"}).text
    world.judge("third", skip="true")
    world.answer("first", BANK, "bank.1")
    assert Item.objects.get(position=0).answered == 2


def test_undo_goes_back_one_answer_and_is_harmless_when_repeated(world):
    first, second = uuid.uuid4(), uuid.uuid4()
    world.judge("first", "bank.1", token=first)
    world.answer("first", BANK, "bank.2", token=second)
    for _ in range(2):
        world.answer("first", BANK, undo=second)
        assert Assignment.objects.get().judgement.token == first
    world.answer("first", BANK, undo=first)
    assert (world.serve("first"), Item.objects.get(position=0).answered) == (BANK, 0)
    assert Judgement.objects.count() == 2


def test_after_any_run_of_actions_the_counts_are_right_and_within_the_quota(world):
    chance = random.Random(0)
    for _ in range(400):
        name = chance.choice(["first", "second", "third"])
        member = world.member(name)
        own = list(Assignment.objects.filter(judge=member.user))
        action = chance.choice(["serve", "answer", "skip", "undo", "undo", "abandon"])
        if action == "serve" or not own:
            world.serve(name, chance.sample([BANK, SHORE, RUN], chance.randint(0, 2)))
        elif action == "abandon":
            Assignment.objects.filter(judge=member.user, state="reserved").update(
                expires=timezone.now() - timedelta(1)
            )
            release_expired()
        elif (one := chance.choice(own)).judgement and action == "undo":
            undo_answer(member, one.item_id, one.judgement.token)
        else:
            save_answer(member, one.item_id, Answer(uuid.uuid4(), skipped=action == "skip"))
        for item in Item.objects.prefetch_related("assignments"):
            states = [one.state for one in item.assignments.all()]
            assert item.answered == states.count("answered")
            assert item.taken == item.answered + states.count("reserved") <= item.wanted
            assert "late" not in states or item.taken == item.wanted


def test_a_skip_from_a_stale_page_removes_no_answer(world):
    world.judge("first", "bank.1")
    world.answer("first", BANK, skip="true")
    assert Assignment.objects.get().judgement.ticks.count() == 1
