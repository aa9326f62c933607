"""lexmap as users run it: the real command, in its own processes and data folder."""

import csv
import io
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

LEXMAP = Path(sys.executable).with_name("lexmap")


@dataclass
class Server:
    process: subprocess.Popen
    address: str
    greeting: str


class Installation:
    def __init__(self, folder, program=LEXMAP):
        self.folder, self.program = folder, program
        self.environment = {**os.environ, "LEXMAP_DATA": str(folder / "data")}
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)

    def call(self, *arguments):
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )

    def run(self, *arguments):
        done = self.call(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def table(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.run(*arguments)), delimiter="\t"))

    @contextmanager
    def serving(self, command="serve", *arguments, port=0):
        process = subprocess.Popen(
            [self.program, command, "--port", str(port), *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                assert line, f"the server did not start: {greeting}"
                greeting += line
            yield Server(process, re.search(r"http://[\d.:]+", greeting)[0], greeting)
        finally:
            process.terminate()
            process.wait(30)
            process.stdout.close()


def eventually(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result
