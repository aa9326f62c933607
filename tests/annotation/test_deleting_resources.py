"""A deletion says what depends on the resource, and is refused if that would stop working."""

from django.urls import reverse

from annotation.corpora.aligning import plan_alignment
from annotation.corpora.models import Group
from annotation.experiments.models import Experiment
from annotation.jobs.foreground import run_now
from annotation.resources.accepting import set_accepted
from annotation.resources.models import Resource
from annotation.runs.models import Run
from annotation.studies.models import Study
from tests.annotation.test_api import Api
from tests.support.world import TEXTS, command


def page_of(world, name):
    return world.client("admin").get(Resource.objects.get(name=name).get_absolute_url()).text


def delete(world, name):
    """Return the text of the page that follows."""
    url = reverse("delete-resource", args=[Resource.objects.get(name=name).pk])
    return world.client("admin").post(url, follow=True).text


def is_here(name):
    return Resource.objects.ready().filter(name=name).exists()


def test_what_an_assisting_ranker_is_refitted_with_stays(world):
    command("run", "pilot", "--method", "ranker", "--encoder", "none", "--name", "helper")
    warning = page_of(world, "news")
    Study.objects.update(ranking=Run.objects.get().file)
    for name in ("news", "words"):
        page = delete(world, name)
        assert is_here(name) and "“helper” assists the judges of “pilot”" in page
    corpus = Resource.objects.get(name="news")
    refusal = Api(world, "admin").client.delete(f"/api/resources/{corpus.pk}")
    assert refusal.status_code == 422 and "helper" in refusal.text
    assert "“helper” of “pilot” would keep its scores" in warning
    Study.objects.update(ranking="")
    assert "“news” was deleted" in delete(world, "news")


def test_an_experiment_keeps_the_corpus_that_it_needs_to_finish_or_to_be_found(world):
    world.import_judgements()
    command("experiment", "grid", "--study", "pilot")
    assert "“grid” could not be found without it" in delete(world, "news")
    other = world.write("other.tsv", "en\tid\nthe bank\tbank itu\n")
    command("import", "corpus", other, "--languages", "en", "id")
    assert "“grid” would keep its results" in page_of(world, "news")
    Experiment.objects.get().parts.update(is_done=False)
    assert "“grid” needs it to finish" in delete(world, "news") and is_here("news")


def test_a_middle_edition_stays_while_it_links_two_others(world):
    for name, previous in ("second", "kamus"), ("third", "second"):
        file = world.write(f"{name}.tsv", f"{TEXTS['kamus.tsv']}x.1\t{name}\tn\tbaru\t\n")
        command("import", "dictionary", file, "--edition-of", previous)
    page = delete(world, "second")
    assert is_here("second") and "It links “kamus” to “third”" in page
    delete(world, "third")
    delete(world, "second")
    assert not is_here("second")


def test_the_question_before_deleting_a_corpus_counts_the_corrections_that_would_go(world):
    run_now(plan_alignment(Resource.objects.get(name="news"), "none"))
    Group.objects.update(confidence=0.9)
    Group.objects.filter(pk=Group.objects.first().pk).update(is_confirmed=True)
    question = page_of(world, "news").partition("data-confirm=")[2].partition(">")[0]
    assert "Groups that people corrected or confirmed: 1." in question


def test_a_refusal_names_the_study(world):
    assert "“pilot” is built on it" in delete(world, "kamus")


def test_a_link_to_a_deleted_resource_says_so_and_leads_to_the_others(world):
    link = Resource.objects.get(name="news").get_absolute_url()
    delete(world, "news")
    page = world.client("admin").get(link)
    assert page.status_code == 404
    assert "has been deleted since" in page.text and "See all resources" in page.text


def test_deleting_the_accepted_word_pairs_says_that_no_file_holds_them(world):
    set_accepted(("en", "id"), "dog", "anjing", world.users["owner"], is_accepted=True)
    assert "would be lost: 1." in page_of(world, "accepted-en-id")
    assert "would be lost" not in page_of(world, "words")
