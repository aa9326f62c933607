"""Every URL, as every role. A new URL fails here until it is given its line."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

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
from tests.support.world import BANK, World, command

ADMIN = {"admin"}
OWNERS = ADMIN | {"owner"}
RESEARCHERS = OWNERS | {"researcher"}
JUDGES = {"first"}
MEMBERS = RESEARCHERS | JUDGES | {"adjudicator"}
USERS = MEMBERS | {"outsider"}
ANYONE = USERS | {"anonymous"}
EDITORS = OWNERS | {"adjudicator"}  # of the new wordnet
READERS = EDITORS | {"researcher"}

ALLOWED = {
    **dict.fromkeys(["login", "setup", "choose-password", "set_language", "join"], ANYONE),
    "health": ANYONE,
    "activity": ADMIN,
    **dict.fromkeys(["home", "logout", "password", "jobs"], USERS),
    **dict.fromkeys(["secret", "manual", "manual-page"], USERS),
    **dict.fromkeys(["people", "change-person", "new-study", "job", "cancel-job"], ADMIN),
    **dict.fromkeys(["resources", "upload", "resource", "concept", "delete-resource"], ADMIN),
    "study": MEMBERS,
    **dict.fromkeys(["judge", "revisit", "answer", "prefetch", "previous", "history"], JUDGES),
    **dict.fromkeys(["look-up", "other-synsets"], JUDGES),
    **dict.fromkeys(["cases", "case", "case-look-up"], OWNERS | {"adjudicator"}),
    **dict.fromkeys(["links", "judges"], RESEARCHERS | {"adjudicator"}),
    **dict.fromkeys(["runs", "new-run", "scores", "delete-run", "synsets", "synset"], RESEARCHERS),
    **dict.fromkeys(
        ["agreement", "statistics", "table", "chart", "cell", "import-run", "refit"], RESEARCHERS
    ),
    **dict.fromkeys(["team", "change-member", "rules", "delete-study"], OWNERS),
    **dict.fromkeys(
        ["import-judgements", "invite", "revoke", "work", "audits", "settle-audit"], OWNERS
    ),
    "guidelines": MEMBERS,
    **dict.fromkeys(
        ["experiments", "new-experiment", "explorer", "words", "accept-pair", "accepted"],
        RESEARCHERS,
    ),
    **dict.fromkeys(["experiment", "experiment-table", "experiment-chart"], RESEARCHERS),
    "change-experiment": ADMIN,
    **dict.fromkeys(["preview", "edition"], ADMIN),
    **dict.fromkeys(["tokens", "revoke-token", "wordnets"], USERS),
    "new-wordnet": OWNERS,
    **dict.fromkeys(
        ["corpus-summary", "corpus-health", "align", "new-sample", "delete-sample"], ADMIN
    ),
    **dict.fromkeys(["alignment", "aligned-document", "alignment-tmx", "delete-alignment"], ADMIN),
    **dict.fromkeys(["concordance", "languages"], RESEARCHERS),
    **dict.fromkeys(["thesauri", "new-thesaurus", "fingerprints", "hierarchies"], RESEARCHERS),
    **dict.fromkeys(["thesaurus", "topic", "related-words", "delete-thesaurus"], ADMIN),
    "examples": JUDGES,
    "export": RESEARCHERS,
    **dict.fromkeys(["wordnet", "wordnet-tree", "wordnet-history", "wordnet-synset"], READERS),
    **dict.fromkeys(["releases", "release", "release-file", "next-synset"], READERS),
    **dict.fromkeys(["edit-synset", "find-target", "new-concept", "undo-edit"], EDITORS),
    **dict.fromkeys(["wordnet-settings", "delete-wordnet", "withdraw-release"], OWNERS),
}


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
        "upload_id": Upload.objects.get().pk,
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


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_a_url_serves_exactly_the_roles_that_it_is_for(world, who):
    assert set(World.CAST) >= USERS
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
    for name, url in every_url(world):
        synset = {"id": BANK} if name in ("wordnet-synset", "edit-synset", "find-target") else {}
        for method in ("get", "post"):
            with transaction.atomic():
                client = Client() if who == "anonymous" else world.client(who)
                response = getattr(client, method)(url, synset)
                transaction.set_rollback(True)
            if response.status_code == 405 or (
                synset and (method == "post") != (name == "edit-synset")
            ):
                continue
            to_login = response.status_code == 302 and "?next=" in response.url
            refused = to_login or response.status_code in (403, 404)
            is_owners = method == "post" and name in ("guidelines", "releases")
            allowed = OWNERS if is_owners else ALLOWED[name]
            assert refused == (who not in allowed), (method, url, response.status_code)
            if who in JUDGES:
                assert b"second" not in response.content, f"{url} names another judge"


def test_an_id_too_large_for_the_database_names_nothing(world):
    assert world.client("first").get(reverse("study", args=[10**30])).status_code == 404
