"""Measure every figure in the docs, or those of some benchmarks: python -m benchmarks [NAME ...]

Each runs in a process of its own. `make benchmark` installs the peers first.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

# With the page that holds its figures, and its arguments.
BENCHMARKS = {
    "judging": ("performance", [str(Path(sys.prefix, "potato/bin/python"))]),
    **dict.fromkeys(["crowd", "university", "wordnet_import", "kappa_table"], ("performance", [])),
    **dict.fromkeys(["encoding", "commands", "pages"], ("performance", [])),
    "experiments": ("performance, findings", []),
    "defaults": ("method", []),
    "crowd_labels": ("statistics", []),
    "ranker": ("ranker", ["--ablation"]),
    "suggestions": ("ranker", []),
    "fault_drill": ("deploying", ["--services"]),
    **dict.fromkeys(["alignment", "languages", "concordance"], ("corpus-methods", [])),
    "segmentation": ("corpus-methods", []),
    **dict.fromkeys(["topics", "fingerprints", "hierarchies"], ("meaning", [])),
}


def main(names: list[str]) -> int | str:
    if unknown := set(names) - BENCHMARKS.keys():
        return f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}."
    failed = []
    with TemporaryDirectory(prefix="lexmap-benchmarks-") as folder:
        environment = {"LEXMAP_BENCHMARK_CACHE": f"{folder}/data", **os.environ}
        for name in names or BENCHMARKS:
            page, arguments = BENCHMARKS[name]
            print(f"\n## {name} (docs: {page})", flush=True)
            command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
            failed += [name] * bool(subprocess.run(command, env=environment).returncode)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
