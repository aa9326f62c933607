"""The test world with one of everything, and its addresses."""

from annotation.adjudication.models import Audit
from annotation.corpora.aligning import plan_alignment
from annotation.corpora.models import Alignment, Document, Sample
from annotation.corpora.samples import add_sample
from annotation.experiments.models import Experiment
from annotation.jobs.foreground import run_now
from annotation.jobs.models import Job
from annotation.resources.models import Resource, Upload
from annotation.runs.models import Run
from annotation.thesauri.making import Documents, plan_thesaurus
from annotation.thesauri.models import Thesaurus
from annotation.wordnets.editing import Editor
from annotation.wordnets.models import Edit, Wordnet
from benchmarks import walk
from lexmap.thesaurus.settings import ThesaurusSettings
from tests.support.world import BANK, command


def add_one_of_everything(world):
    world.import_judgements()
    command("run", "pilot", "--method", "ranker", "--encoder", "none")
    command("experiment", "grid", "--study", "pilot")
    numbers = {"precision": 0.9, "threshold": 0.9, "candidates": [], "sample": [[1, 1]]}
    world.study.audits.create(author=world.users["owner"], **numbers)
    command(
        "import", "dictionary", world.files / "kamus.tsv", "--edition-of", "kamus", "--name", "new"
    )
    Upload.objects.create(order={"kind": "dictionary", "sources": [{"name": "x"}]})
    run_now(plan_alignment(Resource.objects.get(name="news"), "none"))
    news = Documents("en", corpora=[Resource.objects.get(name="news").pk])
    run_now(plan_thesaurus("news", news, ThesaurusSettings()))
    add_sample("jv", "a sample", "aku lunga menyang pasar " * 50)
    team = "--owner", "owner", "--editor", "adjudicator", "--reader", "researcher"
    command("wordnet", "ours", "--study", "pilot", *team)
    Editor(Wordnet.objects.get(), world.users["owner"]).define(BANK, "tempat uang")
    command("release", "ours", "--licence", "MIT")


def every_url(world):
    values = {
        "study_id": world.study.pk,
        "item_id": world.items[BANK].pk,
        "user_id": world.users["third"].pk,
        "run_id": Run.objects.get().pk,
        "job_id": Job.objects.first().pk,
        "resource_id": world.study.source_id,
        "concept_id": world.items[BANK].synset_id,
        "audit_id": Audit.objects.get().pk,
        "experiment_id": Experiment.objects.get().pk,
        "upload_id": Upload.objects.first().pk,
        "token_id": 1,
        "wordnet_id": Wordnet.objects.get().pk,
        "edit_id": Edit.objects.get().pk,
        "edition_id": Resource.objects.get(name="new").pk,
        "corpus_id": Resource.objects.get(name="news").pk,
        "alignment_id": Alignment.objects.get().pk,
        "document_id": Document.objects.first().pk,
        "thesaurus_id": Thesaurus.objects.get().pk,
        "sample_id": Sample.objects.get().pk,
    }
    return walk.pages(values)
