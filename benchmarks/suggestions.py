"""Wider suggestions against the word list's, at one length: python -m benchmarks.suggestions

Wordnet Bahasa is the yardstick. It is partly automatic, and many of its words are not in KBBI.
"""

import gzip
import time

from benchmarks.installation import Installation
from benchmarks.real_data import DATA, real_installation
from benchmarks.report import print_table
from lexmap.formats.files import load
from lexmap.formats.lexicons import read_lexicon
from lexmap.lexicon import fold

CORE = DATA / "wordnet/core-synsets.txt"


def main(lexmap: Installation) -> None:
    senses = [one for one in read_lexicon(load(DATA / "kbbi.jsonl.gz")).concepts if not one.xref]
    word_of = {sense.id: fold(sense.words[0]) for sense in senses}
    core, defined = set(CORE.read_text().split()), set(word_of.values())
    with gzip.open(DATA / "wordnet/wn-data-ind.tab.gz", "rt", encoding="utf-8") as file:
        lines = [line.rstrip("\n").split("\t") for line in file]
    wanted = {
        (row[0], fold(row[2])) for row in lines if row[0] in core and row[1].endswith("lemma")
    }
    findable = {pair for pair in wanted if pair[1] in defined}
    judged = lexmap.table("export", "kbbi-study", "--format", "links")
    rows = []
    for name, options in [("The word list", []), ("Wider", ["--wider"])]:
        started = time.perf_counter()
        lexmap.run("study", name, "--synsets", CORE, "--dictionary", "kbbi", *options)
        seconds = time.perf_counter() - started
        table = lexmap.table("export", name, "--format", "suggestions")
        pairs = {(row["synset"], row["sense"]) for row in table if row["sense"]}
        words = {(synset, word_of[sense]) for synset, sense in pairs}
        missed = [1 - len(words & gold) / len(gold) for gold in (wanted, findable)]
        kept = sum((row["synset"], row["sense"]) in pairs for row in judged) / len(judged)
        rows.append([name, f"{len(pairs) / len(core):.1f}", *missed, kept, f"{seconds:.0f}"])
    header = [
        "Suggestions",
        "Senses a synset",
        "Words missed",
        "Of those in KBBI",
        "kbbi-study's links kept",
        "Seconds",
    ]
    print_table(header, rows)


if __name__ == "__main__":
    with real_installation() as installation:
        main(installation)
