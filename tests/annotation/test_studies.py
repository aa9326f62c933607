import pytest
from django.test import Client
from django.urls import reverse

from annotation.accounts.models import User
from annotation.accounts.people import setup_code
from annotation.jobs.queue import sweep
from annotation.judging.exporting import suggestion_rows
from annotation.studies.models import Item, Study
from lexmap.errors import InputError
from tests.support.world import BANK, BUSINESS, RUN, command, written

PASSWORD = "a long enough secret"


def suggestions(name):
    return [row[:2] for row in suggestion_rows(Study.objects.get(name=name))[1]]


def test_without_a_list_a_study_holds_every_synset_that_has_suggestions(world):
    assert "Synsets: 3. Suggestions: 10." in command("study", "all")
    assert suggestions("all") == suggestions("pilot")


def test_a_listed_synset_without_suggestions_is_kept_and_counted(world):
    listed = world.write("list.txt", f"run%2:38:00::\n{BUSINESS}\n")
    assert "no suggestion: 1" in command("study", "two", "--synsets", listed)
    assert suggestions("two") == [(RUN, "lari.1"), (RUN, "lari.2"), (BUSINESS, "")]


def test_translations_serve_in_either_direction(world):
    reverse_list = world.write("back.tsv", "id\ten\npinggir\triver side\n")
    command("import", "translations", reverse_list, "--languages", "id", "en")
    command("study", "more", "--translations", "back")
    assert [sense for _, sense in suggestions("more")] == ["pinggir.1"]


def test_a_dictionary_need_not_be_named_if_only_one_fits(world):
    english = world.write("english.tsv", "id\tword\tdefinition\ne1\tbank\ta lender\n")
    command("import", "dictionary", english, "--language", "en")
    command("study", "filed", "--suggestions", world.write("s.tsv", f"synset,sense\n{BANK},e1\n"))
    assert Study.objects.get(name="filed").target.name == "english"
    command("import", "dictionary", world.files / "kamus.tsv", "--language", "id", "--name", "copy")
    with pytest.raises(InputError, match="Add --dictionary copy or kamus"):
        command("study", "unclear")
    command("study", "own", "--dictionary", "english")
    assert [sense for _, sense in suggestions("own")] == ["e1", "e1"]


def test_a_study_name_is_never_taken_over(world):
    with pytest.raises(InputError, match="is taken"):
        command("study", "PILOT")


def test_a_study_without_judgements_can_be_deleted(world):
    world.serve("first")
    command("run", "pilot", "--method", "random")
    world.client("owner").post(world.url("delete-study"))
    sweep()
    assert not Study.objects.exists() and not Item.objects.exists()


def test_the_first_admin_needs_the_code_and_can_be_made_once(db, client):
    assert client.get("/", follow=True).redirect_chain[-1][0] == "/setup/"
    for name, code in [("guess", "0"), ("admin", setup_code()), ("late", setup_code())]:
        client.post("/setup/", {"username": name, "password": PASSWORD, "code": code})
    assert [(user.username, user.is_admin) for user in User.objects.all()] == [("admin", True)]
    assert "Upload a wordnet" in client.get("/").text


def test_a_new_person_chooses_a_password_through_a_link_that_works_once(world):
    added = world.client("admin").post(
        world.url("team"), {"username": "new", "roles": "judge"}, follow=True
    )
    link, client = added.context["secret"], Client()
    client.post(client.get(link).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert client.get(world.url("judge")).status_code == 200
    assert "no longer works" in Client().get(link, follow=True).text


def test_failed_logins_lock_one_name_and_not_the_classroom(world, client):
    for number in range(10):
        client.post(reverse("login"), {"username": ["first", "FIRST"][number % 2], "password": "x"})
    assert client.post(reverse("login"), {"username": "First", "password": "pw"}).status_code == 429
    assert (
        client.post(reverse("login"), {"username": "Second", "password": "pw"}).status_code == 302
    )


def test_names_and_searches_may_hold_any_letter(world):
    command("user", "José")
    command("user", "josé", "--reset")
    command("study", "étude")
    assert "synset" in written(world, "export", "étude", "--format", "suggestions")[0]
    found = world.client("admin").get(reverse("activity"), {"q": "osé"})
    assert [event.action for event, *_ in found.context["rows"]] == ["changed", "changed", "made"]
