"""Answers that are given offline, on two devices, or in a study that has moved on."""

import json
import time
import uuid

import pytest
from django.conf import settings
from playwright.sync_api import expect

from annotation.adjudication.deciding import decide
from annotation.judging.models import Judgement
from annotation.resources.models import Word
from annotation.studies.rules import revise_guidelines
from tests.support.browsing import answer
from tests.support.judging import carry_over, current_answers, long_study
from tests.support.live import session_cookie, site  # noqa: F401
from tests.support.world import BANK, RUN, SHORE, command

PHONE = {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def world(site):  # noqa: F811
    return site


@pytest.fixture
def judging(world, new_page):
    """Opens the first judge's page on a device of its own, and waits until it has its cards."""

    def open_page(study=world.study, **options):
        page = new_page(base_url=world.address, **options)
        page.context.add_cookies([session_cookie(world, "first") | {"url": world.address}])
        with page.expect_response(is_last_fetch):
            page.goto(f"/studies/{study.pk}/judge/")
        return page

    return open_page


def is_last_fetch(response):
    return response.url.endswith("/judge/next/") and not response.json()["card"]


def wait_for(page, condition):
    """Unlike a sleep, this lets Playwright handle the page's events."""
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("it did not happen")


def test_an_older_offline_answer_gives_way_and_the_judge_chooses(world, judging):
    phone, laptop = judging(**PHONE), judging()
    phone.context.set_offline(True)
    answer(phone, "keeps money", "1", "Enter")
    answer(laptop, "keeps money", "2", "f", "c", "x", "Enter", "Enter")
    answer(laptop, "beside a river", "3", "Enter")
    wait_for(laptop, lambda: Judgement.objects.count() == 2)
    with phone.expect_response("**/answer/"):
        phone.context.set_offline(False)
    assert current_answers(world.study)[0] == ("first", BANK, "bank.2")
    notice = phone.locator("#waiting")
    for text in ("That answer stands", "simpanan darah", "menyimpan uang"):
        expect(notice).to_contain_text(text)
    phone.get_by_role("button", name="Keep the saved answer").click()
    expect(notice).to_be_hidden()

    answer(phone, "beside a river", "4", "Enter")  # a stale page
    phone.get_by_role("button", name="Use this browser's answer").click()
    wait_for(phone, lambda: current_answers(world.study)[1] == ("first", SHORE, "tepi.2"))
    answer(phone, "move fast", "b", "b")
    answer(phone, "keeps money")
    expect(phone.get_by_label("Flag")).to_be_checked()


def test_any_page_lists_and_sends_waiting_answers_and_log_out_warns_of_them(world, judging):
    page = judging()
    page.route("**/answer/", lambda route: route.abort())
    answer(page, "keeps money", "1", "Enter")
    page.get_by_role("link", name="My answers").click()
    expect(page.get_by_text("menyimpan uang")).to_be_visible()
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()
    assert "not reached the server: 1." in warnings[0]

    page.unroute_all()
    page.reload()
    expect(page.locator("#found")).to_contain_text("menyimpan uang")
    expect(page.locator("#waiting")).to_be_hidden()


def test_an_outbox_from_the_first_release_is_sent_but_replaces_no_newer_answer(world, judging):
    page = judging()
    page.goto("/")
    world.answer("first", SHORE, "tepi.1")
    prefix = f"lexmap:{settings.INSTALLATION}:{world.users['first'].pk}:{world.study.pk}:outbox:"
    for at, (synset, sense) in enumerate([(BANK, "bank.1"), (BANK, "bank.2"), (SHORE, "tepi.2")]):
        item, fields = world.items[synset].pk, [["sense", str(world.senses[sense])]]
        entry = {
            "token": uuid.uuid4().hex,
            "order": (time.time() - 60) * 1000 + at,
            "item": str(item),
            "url": world.url("answer", item),
            "fields": [*fields, ["seconds", "2.00"], ["guideline", 0], ["skip", False]],
            "draft": {"fields": fields, "added": ""},
        }
        stored = [prefix + entry["token"], json.dumps(entry)]
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    page.reload()
    expect(page.get_by_text("That answer stands")).to_be_visible()
    assert current_answers(world.study) == [("first", BANK, "bank.2"), ("first", SHORE, "tepi.1")]


def test_a_judge_whose_study_is_carried_over_is_taken_along_with_their_answer(world, judging):
    page = judging()
    new = carry_over(world)
    answer(page, "keeps money", "1", "Enter")
    expect(page.get_by_text("goes on as “pilot (new)”")).to_be_visible()
    answer(page, "beside a river")
    assert current_answers(new) == [("first", BANK, "bank.2")]


def test_an_undone_correction_does_not_come_back(world, judging):
    page = judging()
    answer(page, "keeps money", "1", "Enter", "b", "1", "2", "Enter", "u")
    wait_for(page, lambda: Judgement.objects.count() == 2)
    page.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes('outbox'))")
    page.goto(world.url("revisit", world.items[BANK].pk))
    expect(page.locator("[data-standing]:visible")).to_have_text("Answered")
    expect(page.locator("#ticked b")).to_have_text("1")

    # Nor do unsaved ticks, once the answer that they changed has been replaced elsewhere.
    answer(page, "keeps money", "3")
    page.reload()
    expect(page.locator("#ticked b")).to_have_text("1, 3")
    world.answer("first", BANK, "tepi.2")
    page.reload()
    expect(page.locator("#ticked b")).to_have_text("4")


def test_new_guidelines_open_with_the_very_next_synset(world, judging):
    page = judging()
    revise_guidelines(world.study, "Mind the word class.", None)
    answer(page, "keeps money", "1", "Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Mind the word class.")


def test_the_search_puts_the_word_first_and_enter_waits_for_it(world, judging):
    sense = world.study.target.concepts.create(
        key="uang.1", words=["uang"], definition="alat tukar"
    )
    Word.objects.create(resource=world.study.target, text="uang", concept=sense)
    page = judging()
    answer(page, "keeps money", "/")
    page.keyboard.type("uang\n\n")
    expect(page.get_by_label("alat tukar")).to_be_focused()
    headword, definition = (page.get_by_text(text) for text in ("alat tukar", "menyimpan uang"))
    assert headword.bounding_box()["y"] < definition.bounding_box()["y"]
    answer(page, "keeps money", "Escape", "/")
    page.keyboard.type("pinggir\n\n")  # no suggestion matches this one
    expect(page.get_by_label("sisi jalan")).to_be_focused()
    expect(page.locator("[name=proposal]")).to_have_count(0)


def test_proposals_are_numbered_at_once_and_enter_saves_after_other_meanings(world, judging):
    page = judging()
    answer(page, "keeps money", "1", "/")
    page.keyboard.type("genting, sirap")
    page.get_by_role("button", name="Propose it").click()
    expect(page.locator("#ticked b")).to_have_text("1, 5, 6")
    page.get_by_role("button", name="Other meanings").click()
    page.keyboard.press("Enter")
    answer(page, "beside a river")
    wait_for(page, lambda: len(current_answers(world.study)) == 3)


def test_on_a_phone_the_controls_and_the_practice_note_are_in_view(world, judging):
    synset = world.items[RUN].synset
    synset.examples = ["a long example that fills the upper pane of a small screen"] * 6
    synset.save()
    note = "Fleeing is another synset."
    decide(
        world.items[RUN], world.users["owner"], {}, seen_revision=0, note=note, purpose="practice"
    )
    page = judging(**PHONE)
    controls = [
        page.get_by_label("Flag"),
        page.locator("[data-action=comment], [data-action=save]"),
    ]
    for size in ({"width": 640, "height": 320}, PHONE["viewport"]):
        page.set_viewport_size(size)
        for control in (controls[0], *controls[1].all()):
            expect(control).to_be_in_viewport(ratio=1)
    answer(page, "move fast", "1", "Enter")
    for part in (page.get_by_text(note), controls[0]):
        expect(part).to_be_in_viewport(ratio=1)

    world.judge("second")
    world.judge("second")
    command("user", "first", "--study", "pilot", "--role", "researcher")
    page.goto(world.url("study"))
    assert page.locator("figure .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_busy_server_is_asked_for_spare_synsets_slowly_but_gets_an_answer_at_once(world, judging):
    study, page, asked = long_study(world, 8), judging(), []

    def slowly(route):
        asked.append(route.request.url)
        time.sleep(0.5 if len(asked) == 2 else 0)
        route.continue_()

    page.route("**/next/", slowly)
    page.goto(f"/studies/{study.pk}/judge/")
    wait_for(page, lambda: len(asked) >= 2)
    page.wait_for_timeout(400)
    assert len(asked) == 2
    with page.expect_request("**/answer/", timeout=1000):
        answer(page, "thing 0", "1", "Enter")
    wait_for(page, lambda: study.assignments.count() == 8)
