"""A study's settings, guidelines and team, when two people change them."""

from django.test import Client
from django.urls import reverse
from lxml import html

from annotation.accounts.tokens import new_token
from annotation.studies.models import Invitation, Study
from tests.support.forms import forms_in, open_form
from tests.support.judging import NEW_EDITION
from tests.support.world import command


def test_a_settings_form_that_was_open_does_not_undo_a_pause(world):
    stale = open_form(world.client("owner"), world.url("rules"), "Save")
    open_form(world.client("admin"), world.url("rules"), "Save").send(is_paused="on")
    response = stale.send(check_every=7)
    assert Study.objects.get().is_paused
    assert "Someone changed this" in response.text
    next(
        form for form in forms_in(stale.client, stale.page, response.text) if form.button == "Save"
    ).send()
    assert Study.objects.values_list("is_paused", "check_every").get() == (True, 7)


def test_stale_guidelines_are_not_published_and_their_text_is_kept(world):
    stale = open_form(world.client("owner"), world.url("guidelines"), "Publish")
    open_form(world.client("admin"), world.url("guidelines"), "Publish").send(text="Theirs")
    page = stale.send(text="Mine").text
    assert [one.text for one in world.study.guidelines.all()] == ["Theirs"]
    assert "Theirs" in page and "Mine</textarea>" in page


def test_stale_roles_do_not_undo_a_change_of_role(world):
    def roles_form(name):
        client, action = world.client(name), world.url("change-member", world.users["first"].pk)
        forms = forms_in(client, world.url("team"), client.get(world.url("team")).text)
        return next(form for form in forms if form.action == action)

    stale = roles_form("owner")
    roles_form("admin").send(roles=["judge", "adjudicator"])
    stale.send(roles=["judge", "researcher"])
    assert world.member("first").roles == ["judge", "adjudicator"]
    assert "Someone changed this" in stale.client.get(world.url("team")).text


def test_revoking_an_invitation_that_was_used_meanwhile_says_so(world):
    open_form(world.client("owner"), world.url("team"), "Make the link").send()
    stale = open_form(world.client("owner"), world.url("team"), "Revoke")
    world.client("outsider").post(Invitation.objects.get().get_absolute_url())
    stale.send()
    assert "no longer open" in stale.client.get(world.url("team")).text


def test_the_team_page_marks_an_account_that_is_switched_off(world):
    world.client("admin").post(f"/people/{world.users['first'].pk}/", {"action": "disable"})
    assert world.client("owner").get(world.url("team")).text.count("Switched off") == 1


def test_a_new_study_starts_with_the_latest_edition_even_if_that_is_smaller(world):
    command("import", "dictionary", world.write("new.csv", NEW_EDITION), "--edition-of", "kamus")
    page = html.fromstring(world.client("admin").get(reverse("new-study")).text)
    assert page.xpath("//select[@name='target']/option/text()")[0] == "new (id)"


def test_a_new_study_offers_no_encoder_without_the_extra(world, monkeypatch):
    for module in ("studies", "resources"):
        monkeypatch.setattr(f"annotation.{module}.forms.is_installed", lambda: False, raising=False)
    form = open_form(world.client("admin"), reverse("new-study"), "Make the study")
    assert "encoder" not in form.values
    assert form.send(name="wide", content="all", wider="on").status_code == 302


def test_the_api_refuses_a_word_class_that_the_study_lacks(world):
    api = Client(headers={"Authorization": f"Bearer {new_token(world.users['owner'], 't')}"})
    url = f"/api/studies/{world.study.pk}/tables/kappa"
    assert [api.get(url, {"pos": pos}).status_code for pos in ("n", "noun")] == [200, 422]
