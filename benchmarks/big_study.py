"""A study of every synset that has suggestions, with simulated judges."""

import random
from itertools import groupby

from benchmarks.installation import Installation

NAME = "all"


def make_study(lexmap: Installation) -> None:
    lexmap.run("study", NAME, "--dictionary", "kbbi")


def simulate_judges(lexmap: Installation, share: float) -> None:
    """Three judges answer the first part of the study. They mostly agree on up to two senses."""
    rows = lexmap.table("export", NAME, "--format", "suggestions")
    synsets = [
        (key, [row["sense"] for row in own]) for key, own in groupby(rows, lambda r: r["synset"])
    ]
    chance, lines = random.Random(0), ["judge\tsynset\tsense"]
    for synset, senses in synsets[: round(share * len(synsets))]:
        right = chance.sample(senses, min(chance.randint(0, 2), len(senses)))
        for judge in range(3):
            ticks = {sense for sense in right if chance.random() < 0.85}
            ticks.update(chance.sample(senses, chance.random() < 0.2))
            lines += [f"simulated-{judge}\t{synset}\t{sense}" for sense in sorted(ticks) or [""]]
    (lexmap.folder / "simulated.tsv").write_text("\n".join(lines), encoding="utf-8")
    lexmap.run("import", "judgements", "simulated.tsv", "--study", NAME)
