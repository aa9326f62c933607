"""What becomes of an admin's work on an alignment: in runs, downloads and the concordance."""

import csv
import re
from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from annotation.accounts.people import add_user
from annotation.corpora.models import Alignment, Group, Health
from annotation.resources.models import Resource
from tests.support.bitexts import parallel
from tests.support.tables import file_rows
from tests.support.world import command, finish_jobs, tar_of

SOURCE, TARGET = parallel(60)
for number in range(2, 57, 5):  # eleven sentences, in both documents
    SOURCE[number], TARGET[number] = f"Zebra {SOURCE[number]}", f"Kuda {TARGET[number]}"


@pytest.fixture
def admin(db):
    client = Client()
    client.force_login(add_user("admin", "pw", admin=True))
    return client


@pytest.fixture
def corpus(db, tmp_path):
    """Two documents. The health report, which is written here, finds no fault."""
    texts = {
        f"{language}/{name}.txt": " ".join(side[part])
        for language, side in (("en", SOURCE), ("id", TARGET))
        for name, part in (("a", slice(40)), ("b", slice(40, None)))
    }
    (tmp_path / "books.tgz").write_bytes(tar_of(texts))
    command("import", "corpus", tmp_path / "books.tgz", "--languages", "en", "id")
    corpus = Resource.objects.get()
    faults = ["swapped", "wrong-language", "untranslated", "duplicate", "mismatched"]
    faults = {code: [] for code in faults}
    Health.objects.create(corpus=corpus, faults=faults, known=[], is_mostly_foreign=False)
    return corpus


def report_fault(corpus, code, *documents):
    health = Health.objects.get()
    passages = corpus.passages.filter(document__in=documents)
    health.faults[code] = list(passages.values_list("pk", flat=True))
    health.save()


def align(admin, corpus):
    admin.post(reverse("align", args=[corpus.pk]), {"method": "refined", "encoder": "none"})
    assert finish_jobs().state == "done"
    return Alignment.objects.latest("pk")


def submit(admin, page, button, nth=0, **fields):
    """Send the form that has this button, with the hidden values that the page gave it."""
    forms = re.findall(r"(?s)<form.*?</form>", page.text)
    form = [form for form in forms if f">{button}</button>" in form][nth]
    data = {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', form):
        data.setdefault(name, []).append(value)
    data |= dict(re.findall(rf'name="(\w+)" value="([^"]*)"[^>]*>{button}</button>', form))
    action = re.match(r'<form[^>]* action="([^"]+)"', form)
    url = action[1] if action else page.wsgi_request.get_full_path()
    return admin.post(url, data | fields, follow=True)


def groups_page(admin, alignment, name="a"):
    return admin.get(alignment.documents.get(name=name).get_absolute_url(), {"all": 1})


def use_in_runs(admin, alignment):
    admin.post(alignment.get_absolute_url())
    finish_jobs()


def tmx_pairs(admin, alignment):
    return admin.get(reverse("alignment-tmx", args=[alignment.pk]), follow=True).text.count("<tu>")


def test_confirmed_groups_of_a_faulty_document_count_in_the_totals(admin, corpus):
    report_fault(corpus, "wrong-language", "a", "b")
    alignment = align(admin, corpus)
    page = submit(admin, groups_page(admin, alignment), "Confirm all on this page")
    assert page.context["sums"]["pairs"] == tmx_pairs(admin, alignment) == 25


def test_a_download_without_pairs_is_refused_with_the_reason(admin, corpus):
    report_fault(corpus, "wrong-language", "a", "b")
    url = reverse("alignment-tmx", args=[align(admin, corpus).pk])
    assert "There is no pair to use" in admin.get(url, follow=True).text


def test_an_admin_overrules_a_documents_fault_for_good(admin, corpus):
    report_fault(corpus, "wrong-language", "b")
    alignment = align(admin, corpus)
    admin.post(alignment.documents.get(name="b").get_absolute_url(), {"action": "overrule"})
    assert tmx_pairs(admin, alignment) == 60
    assert groups_page(admin, alignment, "b").context["document"].doubtful < 5
    assert not any(Health.objects.get().faults.values())
    assert tmx_pairs(admin, align(admin, corpus)) == 60


def test_a_pair_declared_sound_stays_off_the_report_until_that_is_taken_back(admin, tmp_path):
    for name, lines in (("web.en", SOURCE), ("web.id", [SOURCE[0], *TARGET[1:9]])):
        (tmp_path / name).write_text("\n".join(lines[:9]))
    command("import", "corpus", tmp_path / "web.en", tmp_path / "web.id", "--languages", "en", "id")
    url = reverse("corpus-health", args=[Resource.objects.get().pk])

    def untranslated():
        finish_jobs()
        return len(Health.objects.get().faults["untranslated"])

    admin.get(url)
    assert untranslated() == 1
    submit(admin, submit(admin, admin.get(url), "This pair is sound"), "Check again", check="")
    assert untranslated() == 0
    submit(admin, admin.get(url), "Check them again too")
    assert untranslated() == 1


def test_cleaning_by_a_report_that_has_changed_is_refused_and_keeps_the_ticks(admin, corpus):
    report_fault(corpus, "mismatched", "a")
    page = admin.get(reverse("corpus-health", args=[corpus.pk]))
    report_fault(corpus, "duplicate", "b")
    refusal = submit(admin, page, "Leave them out", fault="mismatched")
    finish_jobs()
    assert corpus.successor is None and "Someone changed this" in refusal.text
    assert re.findall(r'value="([\w-]+)" checked', refusal.text) == ["mismatched"]


def test_a_group_is_not_joined_to_a_neighbour_that_has_changed(admin, corpus):
    alignment = align(admin, corpus)
    stale = groups_page(admin, alignment)
    submit(admin, groups_page(admin, alignment), "Join the next", nth=1)
    assert "changed meanwhile" in submit(admin, stale, "Join the next").text
    assert [group.source_count for group in alignment.groups[:3]] == [1, 2, 1]


def test_the_last_group_has_none_to_join(admin, corpus):
    alignment = align(admin, corpus)
    page = groups_page(admin, alignment, "b")
    assert page.text.count("Join the next") == len(page.context["rows"]) - 1
    refusal = submit(admin, page, "Split", nth=-1, action="join")
    assert "no group on that side" in refusal.text


def test_confirming_a_group_that_is_gone_says_so(admin, corpus):
    alignment = align(admin, corpus)
    stale = submit(admin, groups_page(admin, alignment), "Join the next")
    submit(admin, groups_page(admin, alignment), "Split")
    assert "changed meanwhile" in submit(admin, stale, "Confirm").text


def test_a_correction_after_use_in_runs_is_announced_until_it_reaches_them(admin, corpus):
    use_in_runs(admin, alignment := align(admin, corpus))
    assert "Update the runs" not in groups_page(admin, alignment).text
    page = submit(admin, groups_page(admin, alignment), "Join the next")
    assert "Runs do not have this change yet" in page.text
    for resource in (corpus, corpus.successor):
        assert "Update the runs" in admin.get(reverse("corpus-summary", args=[resource.pk])).text
    submit(admin, page, "Update the runs")
    finish_jobs()
    assert corpus.successor.passages.earliest("pk").source == " ".join(SOURCE[:2])
    assert "Update the runs" not in groups_page(admin, alignment).text


def test_aligning_again_keeps_the_corrections_and_says_what_runs_use(admin, corpus):
    first = align(admin, corpus)
    page = submit(admin, groups_page(admin, first), "Join the next", nth=5)
    submit(admin, submit(admin, page, "Confirm", nth=0), "↓", action="down-1")
    use_in_runs(admin, first)
    second = align(admin, corpus)
    fields = "sources", "targets", "place", "is_confirmed"
    assert list(second.groups.values_list(*fields)) == list(first.groups.values_list(*fields))
    assert second.documents.get(name="a").pairs == 38
    assert "To give runs this alignment" in groups_page(admin, second).text
    assert "A newer alignment exists" in groups_page(admin, first).text


def test_corrections_of_the_first_release_are_known_as_such(admin, corpus):
    submit(admin, groups_page(admin, align(admin, corpus)), "Join the next")
    Group.objects.update(is_corrected=False)
    migration = import_module("annotation.corpora.migrations.0003_mark_corrected_groups")
    migration.mark_corrected_groups(apps, SimpleNamespace(connection=connection))
    assert Group.objects.get(is_corrected=True).sources == SOURCE[:2]


def concordance(tmp_path):
    command("concordance", "zebra", "--ranking", "none", "--out", tmp_path / "hits.tsv")
    with (tmp_path / "hits.tsv").open(encoding="utf-8") as file:
        return [(row["en"], row["id"]) for row in csv.DictReader(file, delimiter="\t")]


@pytest.mark.parametrize("is_aligned", [True, False])
def test_each_hit_in_a_document_stands_beside_its_translation(admin, corpus, tmp_path, is_aligned):
    if is_aligned:
        align(admin, corpus)
    assert concordance(tmp_path) == list(zip(SOURCE[2:57:5], TARGET[2:57:5], strict=True))


def test_the_concordance_follows_a_correction(admin, corpus):
    def first_translation():
        query = {"source": "zebra", "ranking": "none"}
        admin.get(reverse("concordance"), query)
        finish_jobs()
        line = admin.get(reverse("concordance"), query).context["lines"][0]
        return "".join(text for text, _ in line.sides[1][1])

    alignment = align(admin, corpus)
    assert first_translation() == TARGET[2]
    submit(admin, groups_page(admin, alignment), "Join the next", nth=2)
    assert first_translation() == " ".join(TARGET[2:4])


def test_a_document_among_many_sentences_is_searched_by_sentence_too(db, tmp_path):
    paths = tmp_path / "mixed.en", tmp_path / "mixed.id"
    for path, lines, document in zip(paths, parallel(150, seed=1), (SOURCE, TARGET), strict=True):
        path.write_text("\n".join([*lines, " ".join(document)]))
    command("import", "corpus", *paths, "--languages", "en", "id")
    assert concordance(tmp_path) == list(zip(SOURCE[2:57:5], TARGET[2:57:5], strict=True))


def test_new_runs_and_experiments_warn_of_corrections_that_their_corpus_lacks(world):
    admin, researcher = world.client("admin"), world.client("researcher")
    alignment = align(admin, Resource.objects.get(name="news"))
    use_in_runs(admin, alignment)

    def warnings():
        pages = world.url("new-run"), reverse("new-experiment", args=["grid"])
        said = [researcher.get(url).text for url in pages]
        said.append(command("run", "pilot", "--method", "frequency", "--name", "f", "--replace"))
        return ["lacks the latest corrections" in text for text in said]

    assert not any(warnings())
    document = alignment.documents.earliest("pk")
    admin.post(document.get_absolute_url(), {"action": "split", "group": alignment.groups[0].pk})
    assert all(warnings())
    use_in_runs(admin, alignment)
    assert not any(warnings())


def test_the_health_reports_downloads_hold_the_pairs_that_its_page_counts(admin, corpus):
    report_fault(corpus, "mismatched", "a", "b")
    report_fault(corpus, "duplicate", "b")
    url = reverse("corpus-health", args=[corpus.pk])
    shown = {code: count for code, *_, count in admin.get(url).context["faults"] if count}
    for extension in ("csv", "xlsx"):
        rows = file_rows(admin.get(url, {"format": extension}).content, extension)
        assert (
            Counter(row[1] for row in rows if row[1]) == shown == {"mismatched": 2, "duplicate": 1}
        )
