"""Save-and-next beside Potato, in one run: python -m benchmarks.judging [POTATO_PYTHON]

POTATO_PYTHON is the interpreter of an environment with potato-annotation and requests. Both tools
are timed by the harness that comes with the real data, in its folder `peers`.
"""

import importlib
import io
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout

from benchmarks import big_study
from benchmarks.installation import Installation
from benchmarks.real_data import DATA, real_installation
from benchmarks.report import print_table
from benchmarks.scripted_judge import ScriptedJudge

PEERS = DATA.parent / "peers"
SOLO_CYCLES, TEAM_CYCLES = 200, 100


def row(tool: str, output: str) -> list[object]:
    figures = {one["figure"]: one for one in map(json.loads, output.splitlines())}
    solo, team = figures["one_judge"], figures["concurrent"]
    errors = sum(solo["errors"].values()) + sum(team["errors"].values())
    return [
        tool,
        solo["median_ms"],
        solo["p95_ms"],
        round(team["cycles_per_second"]),
        team["p95_ms"],
        errors,
    ]


def time_lexmap(lexmap: Installation, round_name: str) -> str:
    sys.path.append(str(PEERS))
    harness = importlib.import_module("label_studio_cycle")
    names = [f"{round_name}-{number}" for number in range(9)]
    passwords = [lexmap.run("user", name, "--study", big_study.NAME).strip() for name in names]
    with lexmap.serving() as server, redirect_stdout(io.StringIO()) as output:
        solo, *team = (
            ScriptedJudge(server.address, *one) for one in zip(names, passwords, strict=True)
        )
        harness.measure("one_judge", [solo], None, SOLO_CYCLES, 90, server.process.pid)
        harness.measure("concurrent", team, None, TEAM_CYCLES, 200, server.process.pid)
    return output.getvalue()


def rows(lexmap: Installation, potato_python: str | None) -> Iterator[list[object]]:
    big_study.make_study(lexmap)
    yield row("lexmap, new study", time_lexmap(lexmap, "early"))
    big_study.simulate_judges(lexmap, 0.9)
    yield row("lexmap, nine tenths done", time_lexmap(lexmap, "late"))
    if potato_python:
        arguments = PEERS / "potato_cycle.py", lexmap.folder / "potato", SOLO_CYCLES, TEAM_CYCLES
        yield row(
            "Potato", subprocess.check_output([potato_python, *map(str, arguments)], text=True)
        )


if __name__ == "__main__":
    with real_installation() as installation:
        header = ["", "One judge: median ms", "p95 ms", "8 judges: cycles/s", "p95 ms", "Errors"]
        print_table(header, rows(installation, sys.argv[1] if sys.argv[1:] else None))
