import io

import lxml.html
import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from annotation.accounts.models import User
from annotation.accounts.people import add_user, find_user
from annotation.accounts.tokens import new_token
from annotation.jobs.models import Job
from lexmap.errors import InputError
from tests.support.forms import open_form
from tests.support.world import command


def test_a_name_is_taken_in_every_case_and_alphabet(world):
    eka = add_user("Éka (Ж.1)", "pw")
    with pytest.raises(InputError, match="is taken"):
        add_user("éka (ж.1)")
    assert find_user("ÉKA (ж.1)") == eka and find_user("Éka (Жx1)") is None
    command("study", "Études")
    with pytest.raises(InputError):
        command("study", "éTUDES")


def test_two_older_accounts_that_differ_only_in_case_both_log_in(world):
    add_user("Éka", "upper")
    add_user("other", "lower")
    User.objects.filter(username="other").update(username="éka")
    for name, password in (("Éka", "upper"), ("éka", "lower")):
        response = Client().post(reverse("login"), {"username": name, "password": password})
        assert response.status_code == 302


def test_a_changed_password_is_confirmed(world):
    form = open_form(world.client("first"), reverse("password"), "Save the password")
    new = dict.fromkeys(["new_password1", "new_password2"], "three words long")
    assert (
        "Your password was saved" in form.client.get(form.send(old_password="pw", **new).url).text
    )


def test_too_many_files_are_refused_for_that_reason(world):
    files = [io.BytesIO(b"a\tb\n") for _ in range(101)]
    response = world.client("admin").post(reverse("upload", args=["corpus"]), {"file": files})
    assert response.status_code == 400
    assert "100 files at most" in response.text and "LEXMAP_HOSTS" not in response.text
    assert "LEXMAP_HOSTS" in Client().get("/login/", headers={"Host": "elsewhere.test"}).text


def test_a_wrong_method_or_address_is_explained_on_a_page_and_as_json(world):
    assert "not a page" in world.client("owner").get(world.url("invite")).text
    api = Client(headers={"Authorization": f"Bearer {new_token(world.users['admin'], 'test')}"})
    response = api.delete("/api/me")
    assert (response.status_code, response["Allow"]) == (405, "GET")
    assert response.json() == {"detail": "This endpoint takes only GET."}
    assert "no such endpoint" in api.get("/api").json()["detail"]
    assert api.get("/api", headers={"Accept": "text/html"}).url == "/api/"


def test_the_api_says_that_a_queued_job_has_no_worker(world):
    api = Client(headers={"Authorization": f"Bearer {new_token(world.users['admin'], 'test')}"})
    job = Job.objects.create(title="Run")
    assert "No worker is alive" in api.get(f"/api/jobs/{job.pk}").json()["messages"][0]


def test_every_link_within_the_manual_leads_to_its_section(world):
    client = world.client("first")
    assert client.get(reverse("manual")).url == "/manual/judges.md"
    pages = {
        path.name: lxml.html.fromstring(client.get(f"/manual/{path.name}").text)
        for path in settings.MANUAL_FOLDER.glob("*.md")
    }
    assert len(pages) > 10
    for name, page in pages.items():
        for link in page.xpath("//article//a/@href[not(starts-with(., 'http'))]"):
            file, _, section = link.partition("#")
            assert not section or pages[file or name].xpath(f"//*[@id='{section}']"), (name, link)
            assert not file or file in pages, (name, link)
    assert client.get("/manual/..").status_code == 404
