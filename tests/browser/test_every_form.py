"""Every form of the site: sent twice, sent from a stale tab, and sent while the server fails.

The forms are found by walking the pages. A new one fails here until it is given valid values.
The judge's card is no form; `test_judges_page` does the same for it.
"""

import inspect
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.apps import apps
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse
from playwright.sync_api import expect

from annotation.accounts.people import password_link
from annotation.accounts.tokens import new_token
from annotation.corpora.aligning import plan_alignment
from annotation.corpora.models import Document
from annotation.corpora.samples import add_sample
from annotation.jobs.foreground import run_now
from annotation.jobs.models import Job
from annotation.resources.models import Resource
from annotation.studies.models import Study
from annotation.wordnets.models import Wordnet
from tests.support.crawling import crawl
from tests.support.forms import forms_in, open_form
from tests.support.full_world import add_one_of_everything, every_url
from tests.support.world import BANK, TEXTS, command, finish_jobs

PASSWORD = "three words long"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def upload(name, text=None):
    return SimpleUploadedFile(name, (text or TEXTS[name]).encode())


# What a user types, by the view that takes the form, or by that and the button's label.
TYPED = {
    "login": {"username": "first", "password": "pw"},
    "join": {"username": "newcomer", "password": PASSWORD},
    "people": {"username": "newcomer"},
    "team": {"username": "outsider"},
    "password": {"old_password": "pw", **NEW_PASSWORD},
    "choose-password": NEW_PASSWORD,
    "tokens": {"name": "script"},
    "new-study": {"name": "new", "content": "all"},
    "new-wordnet": {"name": "new", "studies": lambda: Study.objects.get(name="pilot").pk},
    "new-thesaurus": {"corpora": lambda: Resource.objects.get(name="news").pk},
    "languages": {"text": "the bank keeps money"},
    "new-concept": {"word": "warung", "definition": "kedai kecil"},
    "new-sample": {"language": "su", "text": "abdi angkat ka pasar " * 50},
    "upload": {"file": upload("more.tsv", "word\tdefinition\nair\tcairan\n"), "language": "id"},
    ("preview", "Read it again"): {"column_0": "definition", "column_1": "word"},
    "import-judgements": {"file": upload("judgements.tsv")},
    "import-run": {
        "name": "theirs",
        "file": upload("run.tsv", f"synset\tsense\tscore\n{BANK}\tbank.1\t1\n"),
    },
    ("edit-synset", "Add the word"): {"word": "kas"},
    ("edit-synset", "Add the example"): {"text": "uang di bank"},
}
# Forms that overwrite what another person can change: what the other types, and what the user does.
RIVALS = {
    "rules": ({"is_paused": "on"}, {"check_every": 5}),
    "guidelines": ({"text": "Theirs"}, {"text": "Mine"}),
    ("change-member", "Save"): ({"roles": "judge"}, {"roles": "owner"}),
    ("case", "Decide and next"): ({"note": "Theirs"}, {"note": "Mine"}),
    ("wordnet-settings", "Save"): ({"citation": "Theirs"}, {"name": "Mine"}),
    ("wordnet-settings", "Set the role"): (
        {"username": "first", "rank": 1},
        {"username": "first", "rank": 2},
    ),
    ("edit-synset", "Save the definition"): ({"text": "Theirs"}, {"text": "Mine"}),
}
# These store nothing in lexmap's own tables. So small a study has nothing to audit.
STORES_NOTHING = dict.fromkeys(
    ["set_language", "logout", "alignment-tmx", "audits", ("languages", "Identify")], True
)
# These take requests from the judge's script, or are shown only while there is no admin.
NOT_WALKED = {"answer", "prefetch", "setup"}


def view_of(form):
    return resolve(urlsplit(form.action).path).url_name


def entry_for(table, form):
    return table.get((view_of(form), form.button), table.get(view_of(form)))


def typed_into(form):
    values = entry_for(TYPED, form) or {}
    return {name: value() if callable(value) else value for name, value in values.items()}


def stored():
    """Every row of lexmap's tables, except the record of submissions."""
    models = (model for model in apps.get_models(include_auto_created=True))
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in models
        if model.__module__.startswith("annotation.") and model.__name__ != "Submission"
    }


@contextmanager
def undone(client):
    """Undo whatever the block does to the database and to the client's cookies."""
    cookies = {name: cookie.copy() for name, cookie in client.cookies.items()}
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)


def spare_things(world):
    """Make things that nothing depends on, so that they can be deleted. Return their pages."""
    command("study", "spare", "--dictionary", "kamus")
    command("wordnet", "spare", "--study", "pilot")
    world.import_judgements(f"judge\tsynset\tsense\nthird\t{BANK}\tbank.1\n")  # for Refit
    add_sample("ban", "another sample", "tiang luas ka peken " * 60)  # two can be told apart
    story = [
        world.write(f"story.{language}", TEXTS[f"news.{language}"].title().replace("\n", ". "))
        for language in ("en", "id")
    ]
    command("import", "corpus", *story, "--languages", "en", "id")
    run_now(plan_alignment(Resource.objects.get(name="story"), "none"))
    study = Study.objects.get(name="spare")
    numbers = {"precision": 0.9, "threshold": 0.9, "candidates": []}
    sample = [[study.items.first().pk, world.senses["bank.1"]]]
    study.audits.create(author=world.users["owner"], sample=sample, **numbers)
    return [
        reverse("rules", args=[study.pk]),
        reverse("audits", args=[study.pk]),
        reverse("wordnet-settings", args=[Wordnet.objects.get(name="spare").pk]),
        Resource.objects.get(name="new").get_absolute_url(),
        Document.objects.latest("pk").get_absolute_url() + "?all=1",
    ]


def pages_with_forms(world):
    """Yield a client and each address that it may open."""
    admin, addresses = world.client("admin"), list(every_url(world))
    spare = spare_things(world)
    new_token(world.users["admin"], "old")
    open_form(admin, world.url("team"), "Make the link").send()
    yield admin, reverse("explorer")
    open_form(admin, reverse("explorer"), "Prepare").send()
    preview = open_form(admin, reverse("upload", args=["dictionary"]), "Upload").send(
        **TYPED["upload"]
    )

    def get(url):
        admin.get(url)
        finish_jobs()  # that the page waits for
        return admin.get(url, follow=True)

    wordnet = world.study.source_id
    queries = {
        "words": "?words=money",
        "find-target": f"?id={BANK}&relation=hypernym&q=river",
        "hierarchies": f"?source={wordnet}&target={wordnet}&method=assignment",
    }
    urls = [*spare, *(url + queries.get(name, "") for name, url in addresses)]
    for url in [preview.url, reverse("upload", args=["dictionary"]), *urls]:
        get(url)
        yield admin, url
    yield from ((admin, url) for url, _ in crawl(get, "/"))
    yield admin, Job.objects.create(title="Run").get_absolute_url()
    visitor = Client()
    yield visitor, reverse("login")
    yield visitor, world.study.invitations.get().get_absolute_url()
    yield visitor, visitor.get(password_link(world.users["third"])).url


def open_forms(client, url):
    page = client.get(url)
    is_page = page.status_code == 200 and "html" in page["Content-Type"] and page.text.strip()
    return list(forms_in(client, url, page.text)) if is_page else []


def in_new_tab(form):
    key = view_of(form), form.button
    return next(f for f in open_forms(form.client, form.page) if (view_of(f), f.button) == key)


def check_double_submit(form):
    rivals = entry_for(RIVALS, form)
    typed = rivals[1] if rivals else typed_into(form)
    before = stored()
    first, once = form.send(**typed), stored()
    assert first.status_code < 400, first.status_code
    assert (once == before) == bool(entry_for(STORES_NOTHING, form)), errors_in(shown(form, first))
    second = form.send(**typed)
    assert stored() == once, "the repeat did more"
    assert second.status_code == first.status_code, errors_in(second)
    assert second.get("Location") == first.get("Location")


def check_stale_submit(form):
    typed = typed_into(form)
    theirs, mine = entry_for(RIVALS, form) or (typed, typed)
    other_tab, before = in_new_tab(form), stored()
    other_tab.send(**theirs)
    form.client.get(form.page)  # which brings derived rows up to date
    after_theirs = stored()
    response = form.send(**mine)
    assert response.status_code in (200, 302, 404, 410)
    assert stored() != before or after_theirs == before, "it undid the other change"
    if entry_for(RIVALS, form):
        page = shown(form, response)
        assert before != after_theirs == stored(), "the stale form was saved"
        assert errors_in(page), "nothing was said"
        assert all(text in page.text for text in mine.values() if text == "Mine"), "text was lost"


def shown(form, response):
    return form.client.get(response.url) if response.status_code == 302 else response


def errors_in(response):
    pattern = r'class="(?:notice error|errorlist[^"]*)"(?![^>]*hidden)[^>]*>(?:<\w+>)?([^<]+)'
    return re.findall(pattern, response.text)


def check_failed_requests(page, form, html):
    """Show the form's page in the browser, and let its request fail in each way."""

    def serve(route):
        path = urlsplit(route.request.url).path
        if route.request.is_navigation_request() and route.request.method == "GET":
            route.fulfill(body=html, content_type="text/html")
        elif route.request.method == "GET" and path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        elif failure is None:
            route.fulfill(status=204)
        elif failure == "offline":
            route.abort()
        else:
            route.fulfill(status=failure, body="<h1>It failed</h1>", content_type="text/html")

    failure = None
    page.context.set_offline(False)
    page.unroute_all()
    page.route("**/*", serve)
    page.goto(f"http://localhost{form.page}")
    element = page.locator("form[method=post], form[hx-post]").nth(form.position)
    # The browser itself shows the error page of a form that is not sent in place.
    for failure in ["offline", 502, 403] if element.get_attribute("hx-post") else ["offline"]:
        page.context.set_offline(failure == "offline")
        element.evaluate(SUBMIT)
        expect(page.locator("#failure")).to_contain_text("Not saved.")
        expect(page.locator("#failure")).to_be_in_viewport(ratio=1)
        assert element.evaluate(IS_TEXT_KEPT)
        page.locator("#failure button").click()


SUBMIT = """form => {
  for (const field of form.querySelectorAll("[type=text], textarea")) field.value = "typed";
  form.scrollIntoView();
  form.noValidate = true;
  form.requestSubmit();
}"""
IS_TEXT_KEPT = """form =>
  [...form.querySelectorAll("[type=text], textarea")].every((field) => field.value === "typed")"""


def views_that_take_forms(world):
    reads_a_form = re.compile(r"require_POST|posted\(|request\.POST")
    views = {name: resolve(url).func for name, url in every_url(world)}
    return {name for name, view in views.items() if reads_a_form.search(inspect.getsource(view))}


def test_every_form_survives_a_double_submit_a_stale_tab_and_a_failed_request(world, request):
    add_one_of_everything(world)
    to_walk, walked, faults = views_that_take_forms(world), {}, {}
    for client, url in pages_with_forms(world):
        for form in open_forms(client, url):
            if (key := (view_of(form), form.button)) not in walked:
                walked[key] = form, client.get(url).text
                for check in (check_double_submit, check_stale_submit):
                    with undone(client):
                        try:
                            check(in_new_tab(form))
                        except AssertionError as error:
                            faults[*key, check.__name__] = str(error)[:150]
    assert faults == {}
    assert to_walk - {view for view, _ in walked} == NOT_WALKED
    assert all(key in walked or key in {view for view, _ in walked} for key in TYPED | RIVALS)

    page = request.getfixturevalue("new_page")(viewport={"width": 360, "height": 640})
    for form, html in {(f.page, f.position): (f, html) for f, html in walked.values()}.values():
        if "<html" in html:  # not a part that htmx puts into a page
            check_failed_requests(page, form, html)
