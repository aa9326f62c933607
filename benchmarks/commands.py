"""Time and peak memory of each command on the real data: python -m benchmarks.commands"""

import os
import subprocess
import time
from collections.abc import Iterator
from itertools import groupby

from benchmarks.installation import Installation
from benchmarks.real_data import empty_installation, loading_commands
from benchmarks.report import print_table


def steps() -> Iterator[tuple[str, list[object]]]:
    yield from loading_commands()
    for method in ("lsa", "frequency", "random"):
        yield f"Run {method} on kbbi-study", ["run", "kbbi-study", "--method", method]
    yield "Its kappa table", ["agreement", "kbbi-study", "--out", "table.tsv"]
    yield "A study of all synsets", ["study", "all", "--dictionary", "kbbi"]
    for method in ("lsa", "frequency"):
        yield f"Run {method} on it", ["run", "all", "--method", method, "--out", "run.tsv"]
    lexical = "--method", "ranker", "--encoder", "none"
    yield "Run ranker on kbbi-study, no encoder", ["run", "kbbi-study", *lexical]
    yield "Run it on all synsets", ["run", "all", *lexical, "--train", "kbbi-study"]


def peak_mib(lexmap: Installation, arguments: list[object]) -> int:
    """An upper bound: a child's peak starts at this process's size."""
    process = lexmap.start(*arguments, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"This failed: {arguments}")
    return usage.ru_maxrss // 1024


def measured(lexmap: Installation) -> Iterator[tuple[str, str, int]]:
    for step, commands in groupby(steps(), lambda pair: pair[0]):
        started = time.perf_counter()
        peak = max(peak_mib(lexmap, arguments) for _, arguments in commands)
        yield step, f"{time.perf_counter() - started:.1f}", peak


if __name__ == "__main__":
    with empty_installation() as installation:
        installation.run("list")
        print_table(["Step", "Seconds", "Peak MiB"], measured(installation))
