import shutil

import pytest
from django.urls import reverse

from annotation.explorer import opening
from annotation.jobs.models import Job, State
from annotation.jobs.work import run_job
from annotation.resources.models import Resource
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from lexmap.spaces.translation_table import TranslationTable
from tests.support.world import BUSINESS, RUN, SHORE, command, written


@pytest.fixture
def explore(world):
    opening._opened.cache_clear()
    client = world.client("researcher")
    for _ in range(2):
        client.post(reverse("explorer"))
    run_job(Job.objects.get(state=State.QUEUED).pk)
    return lambda **query: client.get(reverse("explorer"), query)


def firsts(page):
    return {
        (one.language, method): found[0][0]
        for one in page.context["lists"]
        for method, found in one.by_method
        if found
    }


def test_a_word_of_either_language_has_neighbours_in_both_under_each_method(explore):
    found = firsts(explore(q="River"))
    assert [found["id", method] for method in ("alignment", "frequency", "lsa")] == ["sungai"] * 3
    assert found["en", "frequency"] == "fish"
    assert firsts(explore(q="uang"))["en", "alignment"] == "money"
    assert "&lt;b&gt;” is not in these corpora" in explore(q="<b>").text


def test_a_synset_has_neighbours_unless_one_could_still_judge_it(world, explore):
    assert firsts(explore(q="200000100"))["id", "alignment"].key == "lari.1"
    add_roles(world.study, world.users["researcher"], ["judge"])
    assert firsts(explore(q=RUN)) == firsts(explore(q="lari.1")) == {}


def test_the_web_server_never_computes_a_space(explore, settings):
    assert "Prepare" in explore(q="river", rank=2).text
    assert "only 8 documents" in explore(q="river", rank=9).text
    shutil.rmtree(settings.MEDIA_ROOT / "cache")
    assert "Prepare" in explore(q="river").text


def test_an_accepted_pair_joins_the_translations_but_not_the_gold(world, explore):
    client, synsets = world.client("researcher"), world.write("one.txt", BUSINESS)

    def accept(state):
        client.post(
            reverse("accept-pair"), {"source": "Business", "target": "bank", "accept": state}
        )
        return Resource.objects.get(is_accepted=True)

    assert (accept(1).size, accept(1).size) == (1, 1)
    [(_, [pair, *_])] = client.get(reverse("words"), {"words": "run"}).context["rows"]
    assert (pair.target, pair.is_listed) == ("lari", True)
    command("study", "new", "--synsets", synsets)
    assert len(written(world, "export", "new", "--format", "suggestions")) == 2
    assert "accepted" not in written(world, "experiment", "grid", "--task", "terms")[0]["signature"]
    theirs = {"source": "business", "target": "bank", "accept": 0}
    assert world.client("owner").post(reverse("accept-pair"), theirs).status_code == 403
    file = world.client("owner").get(reverse("accepted"), {"format": "tsv"})
    assert file.text == "en\tid\taccepted_by\nbusiness\tbank\tresearcher\n"
    assert accept(1).checksum != accept(0).checksum
    with pytest.raises(InputError, match="No synset gets a suggestion"):
        command("study", "newer", "--synsets", synsets)


def test_terms_needs_only_a_corpus_and_goes_either_way(world):
    Resource.objects.exclude(kind="corpus").update(ready=False)
    words = world.write("words.txt", "Money\nunseen\nsungai\n")
    for options, expected in [((), "Money uang"), (("--languages", "id", "en"), "sungai river")]:
        for method in ("alignment", "frequency"):
            [row] = written(world, "terms", words, "--top", 1, "--method", method, *options)
            assert f"{row['term']} {row['translation']}" == expected


def test_one_translation_table_serves_terms_and_the_ranker(world, monkeypatch):
    command("run", "pilot", "--method", "ranker", "--encoder", "none")
    monkeypatch.delattr(TranslationTable, "learn")
    assert written(world, "terms", world.write("words.txt", "river"))[0]["translation"] == "sungai"


@pytest.mark.parametrize("method", ["lsa", "frequency"])
def test_concepts_scores_the_whole_dictionary_as_a_run_scores_its_suggestions(world, method):
    rows = written(world, "concepts", "--method", method, "--top", 99)
    found = {(row["synset"], row["sense"]): float(row["score"]) for row in rows}
    for row in written(world, "run", "pilot", "--method", method):
        expected = pytest.approx(max(float(row["score"]), 0), abs=1e-5)
        assert found.get((row["synset"], row["sense"]), 0) == expected
    assert (SHORE, "pinggir.1") in found and "lari.3" not in {sense for _, sense in found}
    assert {row["synset"] for row in written(world, "concepts", "--frequent", 1)} == {SHORE}
