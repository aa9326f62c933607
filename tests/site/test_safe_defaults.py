"""What an installation does by default to keep its data whole and private."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import psutil
import pytest
from django.core.files.storage import default_storage

from annotation.common import array_files
from benchmarks.installation import Installation
from benchmarks.services import free_port
from tests.support import browsing
from tests.support.waiting import eventually

ROOT = Path(__file__).parents[2]


@pytest.fixture
def lexmap(tmp_path):
    return Installation(tmp_path)


def shell(lexmap, program):
    return lexmap.call("shell", "--verbosity", 0, "--command", program)


@contextmanager
def frozen(lexmap, processes):
    """Stop the processes, and make their jobs' last heartbeat a minute old."""
    with closing(sqlite3.connect(lexmap.folder / "data/lexmap.sqlite3", timeout=30)) as db, db:
        db.execute("UPDATE jobs_job SET heartbeat = datetime('now', '-60 seconds')")
        for process in processes:  # while we hold the write lock, so that none of them does
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def test_a_machines_sleep_costs_neither_a_command_nor_a_worker_its_job(lexmap, files):
    for name in ("worker.tsv", "command.tsv"):
        os.mkfifo(files / name)  # reading it lasts until we write to it
    lexmap.run("import", "dictionary", files / "kamus.tsv", "--language", "id")
    browsing.sql(
        lexmap,
        "UPDATE jobs_job SET state='queued', foreground=0, attempt=0,"
        " arguments=replace(arguments, '/kamus.tsv', '/worker.tsv')",
    )

    def jobs():
        return browsing.sql(lexmap, "SELECT state, attempt FROM jobs_job")

    with lexmap.serving("serve", "--workers", 1) as server:
        command = lexmap.start("import", "dictionary", files / "command.tsv", "--language", "id")
        try:
            eventually(lambda: jobs() == [("running", 1)] * 2)
            time.sleep(4)  # the idle worker has started to sweep
            worker, idle_worker = psutil.Process(server.process.pid).children()
            with frozen(lexmap, [worker, psutil.Process(command.pid)]):
                with frozen(lexmap, [idle_worker]):
                    time.sleep(10)
                time.sleep(4)  # the idle worker wakes first
                assert jobs() == [("running", 1)] * 2
        finally:
            command.kill()


def test_a_command_that_is_only_suspended_keeps_its_job(db):
    from datetime import timedelta

    from django.utils import timezone

    from annotation.jobs.models import Job
    from annotation.jobs.queue import sweep
    from annotation.jobs.work import process_name

    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as command:
        job = Job.objects.create(state="running", foreground=True, worker=process_name(command.pid))
        later = timezone.now() + timedelta(minutes=5)
        sweep(later)
        assert Job.objects.get().state == "running"
        command.kill()
    sweep(later)
    job.refresh_from_db()
    assert job.state == "failed" and "memory" not in job.outcome[0]["template"]


def test_git_takes_up_no_backup_and_no_data_folder(tmp_path, lexmap):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    shutil.copy(ROOT / ".gitignore", tmp_path)
    lexmap.run("user", "ani")
    lexmap.run("backup")
    (tmp_path / "backups").mkdir()
    lexmap.run("backup", "backups")
    status = subprocess.check_output(["git", "status", "--short"], cwd=tmp_path, text=True)
    assert status == "?? .gitignore\n"


def test_sqlite_flushes_the_drives_cache(lexmap):
    program = "from django.db import connection as c; print(c.cursor().execute('PRAGMA fullfsync').fetchone())"  # noqa: E501
    assert shell(lexmap, program).stdout == "(1,)\n"


def test_a_gzipped_file_goes_to_s3_without_a_content_encoding(lexmap, bucket):
    import requests

    lexmap.environment |= bucket
    program = """
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
default_storage.save("releases/one.json.gz", ContentFile(b"x"))
print(default_storage.url("releases/one.json.gz"))
"""
    response = requests.get(shell(lexmap, program).stdout.strip(), stream=True)
    assert response.ok and "gzip" not in response.headers.get("Content-Encoding", "")


def test_redis_over_tls_is_believed_only_with_a_trusted_certificate(lexmap, has_services):
    key, certificate, port = lexmap.folder / "key.pem", lexmap.folder / "cert.pem", free_port()
    subject = "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"
    openssl = "openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *subject
    subprocess.run([*openssl, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    options = f"--port 0 --tls-port {port} --bind 127.0.0.1 --tls-auth-clients no".split()
    options += ["--tls-key-file", key, "--tls-cert-file", certificate, "--save", ""]

    def connect(address):
        lexmap.environment["REDIS_URL"] = f"rediss://{address}"
        program = "from lexmap.site.celery import app; app.connection_for_write().connect()"
        return shell(lexmap, program)

    with subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL) as redis:
        try:
            trusting = f":{port}?ssl_ca_certs={certificate}"
            eventually(lambda: connect(f"localhost{trusting}").returncode == 0)
            assert "CERTIFICATE_VERIFY_FAILED" in connect(f"localhost:{port}").stderr
            assert "mismatch" in connect(f"127.0.0.1{trusting}").stderr
        finally:
            redis.kill()


def test_a_file_that_an_older_numpy_wrote_holds_only_its_arrays():
    import zipfile

    Path(default_storage.path("runs")).mkdir(parents=True)
    with zipfile.ZipFile(default_storage.path("runs/old.npz"), "w") as archive:
        for name, array in {"scores": np.ones(2), "allow_pickle": np.array(False)}.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)
    assert list(array_files.load("runs/old.npz")) == ["scores"]


@pytest.mark.parametrize("arguments", [["--help"], ["run", "--help"], ["list"]])
def test_a_reader_that_has_had_enough_causes_no_error_message(lexmap, arguments):
    process = lexmap.start(*arguments, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == ""
