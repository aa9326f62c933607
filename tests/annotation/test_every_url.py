"""Every URL, as every role. A new URL fails here until it is given its line."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.support.full_world import add_one_of_everything, every_url
from tests.support.world import BANK, World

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


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_a_url_serves_exactly_the_roles_that_it_is_for(world, who):
    assert set(World.CAST) >= USERS
    add_one_of_everything(world)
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
            if who in JUDGES and name != "manual-page":
                assert b"second" not in response.content, f"{url} names another judge"


def test_an_id_too_large_for_the_database_names_nothing(world):
    assert world.client("first").get(reverse("study", args=[10**30])).status_code == 404
