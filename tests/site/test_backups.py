import json
import sqlite3
import stat
import zipfile
from pathlib import Path

import pytest

from benchmarks.installation import Installation

# Each was written by the lexmap of its day, and is never written again.
STORED = sorted((Path(__file__).parent / "backups").glob("*.zip"))
FIRST = STORED[0]


def installation(folder, **environment):
    folder.mkdir()
    lexmap = Installation(folder)
    lexmap.environment |= environment
    return lexmap


def tables(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist() if name != "manifest.json"}


def altered(path, change):
    with zipfile.ZipFile(FIRST) as backup:
        members = {name: backup.read(name) for name in backup.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as copy:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            copy.writestr(name, content)
    return path


@pytest.mark.parametrize("backup", STORED, ids=lambda path: path.stem)
def test_a_stored_backup_opens_whole(backup, tmp_path):
    lexmap = Installation(tmp_path)
    lexmap.run("restore", backup)
    expected = json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))
    for arguments, rows in expected:
        columns = list(rows[0])  # later releases may add some
        arguments += ["--details"] * ("judgements" in arguments)  # the times were the default then
        assert [{key: row[key] for key in columns} for row in lexmap.table(*arguments)] == rows
    assert "tempat menyimpan uang" in lexmap.run("export", "ours", "--format", "lmf")
    assert "not empty" in lexmap.call("restore", backup).stderr


def test_everything_goes_from_sqlite_to_postgresql_and_s3_and_back(tmp_path, services, bucket):
    laptop = installation(tmp_path / "laptop")
    server = installation(tmp_path / "server", **services.environment, **bucket)
    laptop.run("restore", FIRST)
    laptop.run("backup", first := tmp_path / "first.zip")
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    server.run("restore", first)
    server.run("backup", second := tmp_path / "second.zip")
    assert tables(first) == tables(second)
    for arguments in (
        ["agreement", "pilot"],
        ["export", "pilot", "--format", "judgements"],
        ["export", "ours", "--format", "lmf"],
        ["run", "pilot", "--method", "lsa", "--rank", 2, "--out", "-"],  # and new rows get new ids
    ):
        assert server.run(*arguments) == laptop.run(*arguments)
    assert not (server.folder / "data/files").exists()
    server.environment["LEXMAP_STORAGE"] = "s3://mistyped"
    assert "Traceback" not in (done := server.call("list")).stderr and done.returncode == 1


def test_a_bad_backup_is_refused_and_leaves_room_for_a_good_one(tmp_path):
    def escape(manifest, members):
        manifest["files"] = ["../outside"]
        members["files/../outside"] = b"x"

    lexmap = Installation(tmp_path)
    for change, cause in [
        (lambda manifest, _: manifest.update(format=2), "Upgrade first"),
        (lambda manifest, _: manifest["migrations"].append(["runs", "9999_x"]), "Upgrade first"),
        (lambda _, members: members.update({"tables/runs.run.jsonl": b""}), "are missing"),
        (escape, "a file is called ../outside"),
    ]:
        done = lexmap.call("restore", altered(tmp_path / "bad.zip", change))
        assert done.returncode == 1 and cause in done.stderr
    assert not list(tmp_path.rglob("outside")) and lexmap.table("list") == []
    lexmap.run("restore", FIRST)


def test_a_migration_is_preceded_by_a_backup_that_a_later_lexmap_restores(tmp_path):
    old, new = installation(tmp_path / "old"), installation(tmp_path / "new")
    old.run("restore", FIRST)
    listed = old.run("list")
    old.run("migrate", "trail", "zero")  # as if that app were still to come
    for earlier in (old.folder / "data/backups").iterdir():
        earlier.unlink()
    assert "Backed up to" in old.call("list").stderr
    [backup] = (old.folder / "data/backups").iterdir()
    assert "tables/trail.event.jsonl" not in tables(backup)
    new.run("restore", backup)
    assert new.run("list") == listed
    new.run("user", "newcomer")

    with sqlite3.connect(new.folder / "data/lexmap.sqlite3") as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'runs', '9999_x', '2099-01-01')"
        )
    assert "from a newer lexmap" in new.call("list").stderr


def test_the_rows_that_an_import_left_out_are_backed_up_and_restored(tmp_path):
    old, new = installation(tmp_path / "old"), installation(tmp_path / "new")
    (file := tmp_path / "kamus.tsv").write_text("word\tdefinition\nair\tcairan\n\tno word\n")
    old.run("import", "dictionary", file, "--language", "id", "--skip-bad-rows")
    old.run("backup", backup := tmp_path / "backup.zip")
    new.run("restore", backup)
    assert any(b"no word" in path.read_bytes() for path in new.folder.glob("data/files/*/*"))
