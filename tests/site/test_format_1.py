"""What the release of commit 0e6f4be stored opens whole.

That release wrote the three files in format-1/, which are never written again: a data folder, its
backup, and what some commands printed. The data is the demo's model-written sample, with scripted
answers, decisions, edits, releases, an alignment, a carried study, an upload and two waiting jobs.
"""

import csv
import io
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import requests

from benchmarks.installation import Installation
from tests.support.crawling import crawl, log_in
from tests.support.waiting import eventually

STORED = Path(__file__).with_name("format-1")
COMMANDS = {
    "list": ["list"],
    "agreement": ["agreement", "sample"],
    "judgements": ["export", "sample", "--format", "judgements", "--all", "--names"],
    "links": ["export", "sample", "--format", "links", "--provisional"],
    "suggestions": ["export", "third", "--format", "suggestions"],
    "grid": ["experiment", "grid", "--out", "-"],
}
# The columns whose values a migration changes on purpose. Each has a test of its own.
MIGRATED = {
    # zsm becomes ms.
    *("resources_resource.language", "resources_resource.checksum"),
    # A release's changes are computed again from its file.
    "wordnets_release.counts",
    *(f"wordnets_change.{column}" for column in ("id", "release_id", "kind", "synset", "text")),
}
# What the commands now print instead, as the changelog says.
REPRINTED = {
    r"\tzsm\n": r"\tms\n",
    r"(judge1\t90000038-n\t.*\t)9\.5\t": r"\g<1>11.5\t",  # with the seconds of a correction
}


def printed(name):
    return zipfile.Path(STORED / "outputs.zip", name).read_text(encoding="utf-8")


def unpack(folder):
    with zipfile.ZipFile(STORED / "data-folder.zip") as archive:
        archive.extractall(folder)
    return folder


def columns(folder):
    """Each column of lexmap's own tables, as its values by the row's id."""
    with closing(sqlite3.connect(folder / "lexmap.sqlite3")) as database:
        found = {}
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if not table.startswith(("sqlite_", "django_", "auth_", "axes_", "common_")):
                rows = database.execute(f"SELECT rowid, * FROM {table}")
                names, rows = [column[0] for column in rows.description], rows.fetchall()
                for index, name in enumerate(names[1:], 1):
                    found[f"{table}.{name}"] = {row[0]: row[index] for row in rows}
        return found


@pytest.fixture(params=["data folder", "backup", "backup on PostgreSQL"])
def lexmap(request, tmp_path):
    lexmap = Installation(tmp_path)
    if "PostgreSQL" in request.param:
        lexmap.environment |= request.getfixturevalue("services").environment
    if request.param == "data folder":
        unpack(tmp_path / "data")
    else:
        lexmap.run("restore", STORED / "backup.zip")
    return lexmap


@pytest.mark.parametrize("lexmap", ["data folder", "backup"], indirect=True)
def test_every_stored_value_and_file_is_kept(lexmap, tmp_path):
    lexmap.run("list")
    old = unpack(tmp_path / "old")
    before, after = columns(old), columns(tmp_path / "data")
    assert sum(map(len, before.values())) > 10_000
    changed = {
        name
        for name, values in before.items()
        if any(after.get(name, {}).get(id, "missing") != value for id, value in values.items())
    }
    assert changed == MIGRATED
    for file in old.glob("files/*/*.*"):
        if file.parent.name != "cache":
            assert (tmp_path / "data" / file.relative_to(old)).read_bytes() == file.read_bytes()


def test_it_gives_the_same_results_and_its_pages_logins_and_waiting_jobs_work(lexmap):
    for name, arguments in COMMANDS.items():
        text = printed(f"{name}.tsv")
        for old, new in REPRINTED.items():
            text = re.sub(old, new, text)
        expected = list(csv.DictReader(io.StringIO(text), delimiter="\t"))
        kept = [column for column in expected[0] if "signature" not in column]
        assert [[row[column] for column in kept] for row in lexmap.table(*arguments)] == [
            [row[column] for column in kept] for row in expected
        ], name
    for number in (1, 2):
        exported = lexmap.run("export", "Sample wordnet", "--format", "omw", "--release", number)
        assert exported == printed(f"release-{number}.tsv")

    password = lexmap.run("user", "admin", "--reset").strip()
    with lexmap.serving("serve", "--workers", 1) as server:
        token = {"Authorization": f"Bearer {printed('token.txt')}"}

        def state(job):
            return requests.get(f"{server.address}/api/jobs/{job}", headers=token).json()["state"]

        eventually(lambda: not {state(28), state(29)} & {"queued", "running"})
        assert (state(28), state(29)) == ("done", "done")

        def kind_of(url):  # each study, resource and release, but only one of their synsets
            return re.sub(r"(synsets|adjudication|jobs|resources/\d+)/\d+|\?.*", r"\1", url)

        for name, secret in (("admin", password), ("judge1", "three words long")):
            with requests.Session() as session:
                log_in(session, server.address, name, secret)
                pages = dict(crawl(session.get, f"{server.address}/", kind_of))
                assert [url for url, response in pages.items() if not response.ok] == []
                assert len(pages) > (150 if name == "admin" else 10)
