"""The top 10 of all KBBI for every synset, beside a bare product: python -m benchmarks.nearest"""

import numpy as np

from benchmarks.commands import peak_mib
from benchmarks.installation import Installation
from benchmarks.real_data import real_installation
from benchmarks.report import print_table, timed
from benchmarks.texts import lexicons
from lexmap.mapping.settings import DEFAULT_RANK


def bare_rate() -> float:
    """Operations a second of a large float32 product, at its best of five."""
    square = np.random.default_rng(0).random((4096, 4096), np.float32)
    out = np.empty_like(square)
    return 2 * 4096**3 / min(timed(lambda: np.matmul(square, square, out=out))[0] for _ in range(5))


def main(lexmap: Installation) -> None:
    """The first run makes the space. The second times the search, with start-up and writing."""
    command: list[object] = ["concepts", "--method", "lsa", "--out", "nearest.tsv"]
    runs = [timed(lambda: peak_mib(lexmap, command)) for _ in range(2)]
    synsets, senses = lexicons()
    work, bare = 2 * DEFAULT_RANK * len(synsets) * len(senses), bare_rate()
    rows = (
        [name, f"{seconds:.1f}", peak, round(work / seconds / 1e9), f"{work / seconds / bare:.0%}"]
        for name, (seconds, peak) in zip(["Nothing cached", "Space cached"], runs, strict=True)
    )
    print_table(["", "Seconds", "Peak MiB", "GFLOPS", f"Of the bare {bare / 1e9:.0f}"], rows)


if __name__ == "__main__":
    with real_installation() as installation:
        main(installation)
