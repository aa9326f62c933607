"""Runs and experiments outlive a corpus that they read."""

from django.urls import reverse

from annotation.experiments.models import Experiment
from annotation.jobs.queue import sweep
from annotation.resources.models import Resource
from annotation.runs.models import Run
from tests.support.world import command, finish_jobs


def delete_news(world):
    url = reverse("delete-resource", args=[Resource.objects.get(name="news").pk])
    world.client("admin").post(url)
    sweep()
    assert not Resource.objects.filter(name="news").exists()


def test_an_experiment_still_names_a_deleted_corpus(world):
    world.import_judgements()
    command("experiment", "grid", "--study", "pilot")
    other = world.write("other.tsv", "en\tid\nthe bank\tbank itu\n")
    command("import", "corpus", other, "--languages", "en", "id")
    delete_news(world)
    from annotation.experiments.findings import findings_of

    assert findings_of(Experiment.objects.get())[0].corpora == "news"


def test_a_ranker_is_refitted_without_a_deleted_corpus(world):
    command("run", "pilot", "--method", "ranker", "--encoder", "none")
    delete_news(world)
    world.import_judgements()
    world.client("researcher").post(world.url("refit", Run.objects.get().pk))
    assert finish_jobs().state == "done"
    assert "news" not in Run.objects.get().signature
