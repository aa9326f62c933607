"""A form that is sent twice does its work once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from annotation.accounts.models import Token, User
from tests.support.forms import form_in, open_form
from tests.support.judging import current_answers
from tests.support.world import BANK, finish_jobs

PASSWORD = "three words long"


def invitation_link(world):
    open_form(world.client("owner"), world.url("team"), "Make the link").send()
    return world.study.invitations.get().get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_both_clicks_of_a_double_click_on_join_log_the_newcomer_in(world):
    first = open_form(Client(enforce_csrf_checks=True), invitation_link(world), "Make an account")
    second = open_form(Client(enforce_csrf_checks=True), first.page, "Make an account")
    second.values = first.values
    second.client.cookies.load(first.client.cookies.output(attrs=[], header="", sep=";"))

    def click(form):
        try:
            return form.send(username="newcomer", password=PASSWORD)
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        responses = list(threads.map(click, [first, second]))
    assert [response.get("Location") for response in responses] == [world.url("study")] * 2
    for form in (first, second):
        assert form.client.get(world.url("judge")).status_code == 200
    assert User.objects.filter(username="newcomer").count() == 1


def test_a_repeat_makes_no_second_token_and_a_reload_does_not_show_it_again(world):
    form = open_form(world.client("first"), reverse("tokens"), "Make the token")
    form.send(name="script")
    response = form.send(name="script")
    assert Token.objects.count() == 1
    assert re.search(r"lexmap_[\w-]{40}", form.client.get(response.url).text)
    assert not re.search(r"lexmap_[\w-]{40}", form.client.get(response.url).text)


def test_the_same_values_from_a_page_loaded_anew_are_another_submission(world):
    for _ in range(2):
        open_form(world.client("first"), reverse("tokens"), "Make the token").send(name="script")
    assert Token.objects.count() == 2


def test_a_corrected_file_of_the_same_name_and_size_is_another_submission(world):
    form = open_form(world.client("owner"), world.url("import-judgements"), "Upload")
    jobs = []
    for sense in ("bank.1", "bank.1", "bank.2"):
        with world.write("a.tsv", f"judge\tsynset\tsense\nfirst\t{BANK}\t{sense}\n").open() as file:
            jobs.append(form.send(file=file).url)
    assert jobs[0] == jobs[1] != jobs[2]
    finish_jobs()
    assert current_answers(world.study) == [("first", BANK, "bank.2")]


def test_a_refused_form_may_be_sent_again_once_its_cause_is_gone(world):
    form = open_form(world.client("admin"), reverse("people"), "Add")
    assert "is taken" in form.send(username="first").text
    User.objects.filter(username="first").update(username="renamed")
    assert form.send(username="first").status_code == 302


def test_a_repeat_while_the_first_request_hangs_is_told_so(world, monkeypatch):
    from annotation.common import submissions
    from annotation.common.models import Submission

    form = open_form(world.client("first"), reverse("tokens"), "Make the token")
    form.send(name="script")
    Submission.objects.update(location="")
    monkeypatch.setattr(submissions, "_WAIT_SECONDS", 0.1)
    response = form.send(name="script")
    assert (response.status_code, Token.objects.count()) == (409, 1)
    assert "sent already" in response.text


def test_switching_the_language_after_an_error_keeps_the_invitation(world):
    link = invitation_link(world)
    form = open_form(Client(), link, "Make an account")
    refused = form.send(username="newcomer", password="short")
    assert form_in(form.client, link, refused.text, "Indonesia").send().url == link
