"""LSA, search, term mapping, scaling and the paper's tables: python -m benchmarks.experiments

The peers are in benchmarks/requirements.txt.
"""

from benchmarks import lsa, nearest, scaling, terms
from benchmarks.installation import Installation
from benchmarks.real_data import real_installation
from benchmarks.report import timed


def paper(lexmap: Installation) -> None:
    news = "--corpus", "bppt-eco", "bppt-int", "bppt-sci", "bppt-spo", "--lines", 24
    command = "experiment", "paper", "--paper", "--study", "kbbi-study", *news
    seconds, tables = timed(lambda: lexmap.run(*command))
    print(f"\nThe paper's experiments took {seconds:.0f} seconds.\n\n{tables}")
    print(lexmap.run("experiment", "paper", "--grid", 4, "--rows", "weighting"))


if __name__ == "__main__":
    for measure in (terms.main, nearest.main, paper, scaling.main):
        with real_installation() as installation:
            measure(installation)
    lsa.main()
