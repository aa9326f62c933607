"""The corpora against ten times as much text: python -m benchmarks.scaling"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import partial

from benchmarks.commands import peak_mib
from benchmarks.installation import Installation
from benchmarks.real_data import DATA, real_installation
from benchmarks.report import print_table, timed
from benchmarks.texts import LANGUAGES, lines

_WORD = re.compile(r"\w+")


def enlarged(text: list[str], times: int) -> Iterator[str]:
    """Each further copy respells a third of the rare words, so that the vocabulary grows too."""
    counts = Counter(word for line in text for word in _WORD.findall(line))
    yield from text
    for copy in range(1, times):
        new = {
            word: f"{word}{'abcdefghij'[copy]}q"
            for word, count in counts.items()
            if count < 20 and zlib.crc32(f"{word}{copy}".encode()) % 3 == 0
        }
        yield from (_WORD.sub(lambda word: new.get(word[0], word[0]), one) for one in text)  # noqa: B023


def steps(lexmap: Installation, times: int) -> Iterator[tuple[str, list[object]]]:
    files = [lexmap.folder / f"times-{times}.{language}" for language in LANGUAGES]
    for file, language in zip(files, LANGUAGES, strict=True):
        file.write_text("\n".join(enlarged(lines(language), times)), encoding="utf-8")
    yield "Import", ["import", "corpus", *files, "--languages", *LANGUAGES]
    terms = ["terms", DATA / "term-words.txt", "--corpus", f"times-{times}", "--out", "terms.tsv"]
    yield "Count the terms", [*terms, "--method", "random"]
    for method in ("frequency", "lsa", "alignment"):
        yield f"terms, by {method}", [*terms, "--method", method]


def main(lexmap: Installation) -> None:
    lexmap.run("terms", DATA / "term-words.txt", "--corpus", "bbc")  # which reads the lexicons
    small, large = (
        {name: timed(partial(peak_mib, lexmap, command)) for name, command in steps(lexmap, times)}
        for times in (1, 10)
    )
    rows = (
        [name, f"{seconds:.1f}", f"{large[name][0]:.1f}", large[name][1]]
        for name, (seconds, _) in small.items()
    )
    print_table(["Step", "115,218 pairs: seconds", "Ten times: seconds", "Its peak MiB"], rows)


if __name__ == "__main__":
    with real_installation() as installation:
        main(installation)
