import csv
import io
import re

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from django.test import Client
from django.urls import reverse
from hypothesis import HealthCheck, given, settings

from annotation.accounts.models import Token
from annotation.accounts.tokens import new_token
from annotation.jobs.models import Job
from annotation.runs.models import Run
from annotation.studies.team import add_roles
from annotation.wordnets.models import Wordnet
from tests.annotation.test_every_url import (
    ADMIN,
    ANYONE,
    JUDGES,
    MEMBERS,
    OWNERS,
    RESEARCHERS,
    USERS,
)
from tests.support.world import BANK, SHORE, command, finish_jobs, written


class Api:
    def __init__(self, world, who):
        self.secret = new_token(world.users[who], "test") if who != "anonymous" else "wrong"
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"}
        )
        self.study = f"/api/studies/{world.study.pk}"

    def get(self, path, **query):
        return self.client.get(self.url(path), query)

    def post(self, path, **data):
        return self.client.post(self.url(path), data, "application/json")

    def url(self, path):
        return f"/api{path}" if path.startswith("/") else f"{self.study}/{path}"

    def finished(self, response):
        assert response.status_code == 202, response.text
        finish_jobs()
        job = self.get(f"/jobs/{response.json()['id']}").json()
        assert job["state"] == "done", job
        return job


def test_a_token_is_shown_once_stored_as_a_digest_and_revocable(world):
    browser = world.client("first")
    shown = browser.post(reverse("tokens"), {"name": "script"}, follow=True)
    secret = re.search(r"lexmap_[\w-]+", shown.text)[0]
    assert secret not in browser.get(reverse("tokens")).text + str(list(Token.objects.values()))

    def status():
        return Client().get("/api/me", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert status() == 200 and browser.get("/api/me").status_code == 401  # a session is no token
    revoke = reverse("revoke-token", args=[Token.objects.get().pk])
    world.client("second").post(revoke)
    assert status() == 200
    browser.post(revoke)
    assert status() == 401
    secret = command("user", "first", "--token").strip()
    assert status() == 200
    world.client("admin").post(
        reverse("change-person", args=[world.users["first"].pk]), {"action": "disable"}
    )
    assert status() == 401


def test_from_an_upload_to_a_release(world):
    api = Api(world, "admin")
    file = SimpleUploadedFile("bali.csv", b"kruna,teges\nbank,genah jinah\n")
    fields = {"kind": "dictionary", "language": "id", "column": ["word=kruna", "definition=2"]}
    api.finished(api.client.post("/api/resources", {"file": file, **fields}))
    [bali] = [one for one in api.get("/resources").json() if one["name"] == "bali"]
    assert api.get(f"/resources/{bali['id']}/entries", q="ban").json()["items"][0]["id"] == "bank.1"
    fields = {
        "name": "two",
        "source": world.study.source_id,
        "target": bali["id"],
        "judges": ["admin"],
        "judges_per_synset": 1,
    }
    api.finished(api.client.post("/api/studies", fields))
    [study] = [one for one in api.get("/studies").json() if one["name"] == "two"]
    api.study = f"/api/studies/{study['id']}"

    card = api.post("next").json()
    assert (card["synset"]["id"], card["suggestions"][0]["definition"]) == (BANK, "genah jinah")
    assert api.post("answers", synset=BANK).json() == {
        "detail": "Tick at least one sense, or say that none fits."
    }
    assert api.post("answers", synset=SHORE, none="gap").status_code == 404  # not given to them
    assert (
        api.post("answers", synset=BANK, ticks=[{"sense": "bank.1"}], seconds=2).status_code == 204
    )
    assert api.get("judgements").status_code == 403  # they have not finished
    api.post("answers", synset=api.post("next").json()["synset"]["id"], none="gap")
    assert api.post("next").json()["why"] == "finished"
    first, second = api.get("judgements").json()["items"]
    assert (first["ticks"], first["seconds"]) == ([{"sense": "bank.1", "relation": "exact"}], 2)
    assert second["none_reason"] == "gap" and first["judge"].startswith("judge-")

    wordnet = api.post("/wordnets", name="Ours", studies=[study["id"]]).json()
    assert api.get(f"/wordnets/{wordnet['id']}/synsets").json()["items"][0]["words"] == ["bank"]
    [word] = api.get(f"/wordnets/{wordnet['id']}/synset", id=BANK).json()["words"]
    assert (word["text"], word["reasons"][0]["sense"]) == ("bank", "bank.1")
    api.finished(api.post(f"/wordnets/{wordnet['id']}/releases", licence="MIT"))
    assert f"{BANK}\tind:lemma\tbank" in api.get(f"/wordnets/{wordnet['id']}/releases/1/omw").text


def test_runs_and_tables_equal_the_commands(world):
    world.import_judgements()
    api = Api(world, "researcher")
    api.finished(api.post("runs", method="lsa", rank=2, select="top:2", name="mine"))
    [run] = api.get("runs").json()
    scores = list(
        csv.DictReader(io.StringIO(api.get(f"runs/{run['id']}/scores").text), delimiter="\t")
    )
    assert scores == written(
        world, "run", "pilot", "--method", "lsa", "--rank", 2, "--select", "top:2"
    )
    rows, expected = api.get("tables/kappa").json()["rows"], written(world, "agreement", "pilot")
    assert [row["kappa"] for row in rows] == pytest.approx(
        [float(row["kappa"]) if row["kappa"] else None for row in expected]
    )
    assert "top:0" in api.post("runs", method="lsa", select="top:0").json()["detail"]
    assert api.get("tables/kappa", since="soon").status_code == 422


def test_a_researcher_who_may_still_judge_stays_blind(world):
    world.judge("first", "bank.1")
    command("run", "pilot", "--method", "random")
    add_roles(world.study, world.users["researcher"], ["judge"])
    api = Api(world, "researcher")
    for path in (
        "judgements",
        "tables/links",
        "exports/sssom",
        f"runs/{Run.objects.get().pk}/scores",
    ):
        assert api.get(path).status_code == 403, path


ALLOWED = {
    **dict.fromkeys(["who_am_i", "list_studies", "list_wordnets"], USERS),
    **dict.fromkeys(
        ["list_resources", "import_resource", "get_resource", "remove_resource"], ADMIN
    ),
    "list_bad_rows": ADMIN,
    **dict.fromkeys(["list_entries", "make_study", "get_job", "cancel_job"], ADMIN),
    "get_study": MEMBERS,
    **dict.fromkeys(["list_synsets", "get_table", "export_study", "list_judgements"], RESEARCHERS),
    **dict.fromkeys(["list_runs", "start_run", "get_scores", "remove_run"], RESEARCHERS),
    **dict.fromkeys(["next_synset", "list_own_answers", "give_answer"], JUDGES),
    **dict.fromkeys(["import_judgements", "make_wordnet", "make_release"], OWNERS),
    **dict.fromkeys(["list_wordnet_synsets", "list_releases", "export_release"], RESEARCHERS),
    **dict.fromkeys(["get_wordnet", "get_wordnet_synset"], RESEARCHERS),
}


@pytest.fixture
def ids(world):
    """Of something of every kind."""
    world.import_judgements()
    command("run", "pilot", "--method", "random")
    command("wordnet", "ours", "--study", "pilot", "--owner", "owner", "--reader", "researcher")
    command("release", "ours", "--licence", "MIT")
    return {
        "study_id": world.study.pk,
        "resource_id": world.study.source_id,
        "run_id": Run.objects.get().pk,
        "job_id": Job.objects.first().pk,
        "wordnet_id": Wordnet.objects.get().pk,
        "number": 1,
    }


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_an_endpoint_serves_exactly_the_roles_that_it_is_for(world, ids, who):
    api = Api(world, who)
    body = {
        **{"kind": "corpus", "name": "x", "source": 1, "target": 1, "method": "random"},
        **{"synset": BANK, "none": "none", "studies": [], "licence": "MIT"},
    }
    for path, operations in Client().get("/api/openapi.json").json()["paths"].items():
        url = path.format(**ids, name="kappa", format="omw" if "releases" in path else "judgements")
        url += f"?id={BANK}" * url.endswith("/synset")
        for method, operation in operations.items():
            send = getattr(api.client, method)
            with transaction.atomic():
                if "multipart/form-data" in operation.get("requestBody", {}).get("content", ()):
                    response = send(url, body | {"file": SimpleUploadedFile("a", b"x")})
                else:
                    response = (
                        send(url, body, "application/json") if method == "post" else send(url)
                    )
                transaction.set_rollback(True)
            [allowed] = [
                roles
                for name, roles in ALLOWED.items()
                if operation["operationId"].endswith(f"_{name}")
            ]
            assert (response.status_code in (401, 403, 404)) == (who not in allowed), (method, url)
            assert who not in JUDGES or b'"second"' not in response.content


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(world, ids, request):
    for signal in (request_started, request_finished):  # as Django's own test client does
        signal.disconnect(close_old_connections)
        request.addfinalizer(lambda signal=signal: signal.connect(close_old_connections))
    add_roles(world.study, world.users["admin"], ["judge"])
    headers = {"Authorization": f"Bearer {Api(world, 'admin').secret}"}
    schema = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    checks = [
        schemathesis.checks.not_a_server_error,
        schemathesis.checks.status_code_conformance,
        schemathesis.checks.response_schema_conformance,
    ]
    statuses = set()
    for found in schema.get_all_operations():
        operation = found.ok()
        cases = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=15, suppress_health_check=list(HealthCheck))
        @given(cases[0] | cases[1])
        def attempt(case):
            # With ids that exist, or nearly every request would end at a 404.
            case.path_parameters.update(
                {key: ids[key] for key in case.path_parameters if key in ids}
            )
            with transaction.atomic():
                statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)
                transaction.set_rollback(True)

        attempt()
    assert statuses >= {200, 202, 422}
