"""The demo through its real server and commands. `.ci/lowest` runs this on the lowest versions."""

import re

import pytest
import requests

from benchmarks.installation import Installation
from tests.support.crawling import crawl, log_in
from tests.support.waiting import eventually

pytestmark = pytest.mark.xdist_group("demo")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's installation, for commands, and a session of its admin on its running server."""
    lexmap = Installation(tmp_path_factory.mktemp("demo"))
    with lexmap.serving("demo", "--workers", 1) as server, requests.Session() as session:
        lexmap.environment["LEXMAP_DATA"] += "/demo"
        password = re.search(r"admin +(\w+)", server.greeting)[1]
        log_in(session, server.address, "admin", password)
        yield lexmap, session, server.address


def test_each_method_and_tool_gives_its_table(demo):
    lexmap, _, _ = demo
    words = lexmap.folder / "words.txt"
    words.write_text("river\nmoney\n")
    for arguments in (
        "run sample --method ranker --encoder none --name again",
        "run sample --method alignment",
        "agreement sample --intervals",
        f"terms {words} --method lsa",
        "concordance river",
        "topics --language id --corpus sample-corpus",
    ):
        assert len(lexmap.table(*arguments.split(), "--out", "-")) > 1, arguments


def test_every_kind_of_page_and_download_that_is_linked_to_opens(demo):
    lexmap, session, address = demo
    lexmap.run("release", "Sample wordnet", "--licence", "MIT")
    statuses = {url: response.status_code for url, response in crawl(session.get, f"{address}/")}
    assert {url: status for url, status in statuses.items() if status != 200} == {}
    assert set(re.findall(r"\.(csv|xlsx|tex|svg)", " ".join(statuses))) == {
        "csv",
        "xlsx",
        "tex",
        "svg",
    }
    assert len(statuses) > 80


def test_its_backup_runs_a_job_on_postgresql_and_redis(demo, services, tmp_path):
    demo[0].run("backup", backup := tmp_path / "demo.zip")
    lexmap = Installation(tmp_path)
    lexmap.environment |= services.environment
    lexmap.run("restore", backup)
    headers = {"Authorization": f"Bearer {lexmap.run('user', 'admin', '--token').strip()}"}
    with lexmap.serving("serve", "--workers", 1) as server:
        run = {"method": "lsa", "name": "on a worker"}
        job = requests.post(f"{server.address}/api/studies/1/runs", json=run, headers=headers)
        url = f"{server.address}/api/jobs/{job.json()['id']}"
        eventually(lambda: requests.get(url, headers=headers).json()["state"] == "done")
