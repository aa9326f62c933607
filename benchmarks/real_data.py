"""An installation that holds the real data, which is read in place and never copied here."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.installation import Installation

DATA = Path(os.environ.get("LEXMAP_TEST_DATA", Path(__file__).parents[2] / "shared/data")).resolve()
STUDIES = {"kbbi-study": "id", "mwsa/en": "en", "mwsa/eu": "eu", "mwsa/bg": "bg"}


def loading_commands() -> Iterator[tuple[str, list[object]]]:
    """Each with the name of the step that it belongs to."""
    pair = "--languages", "en", "id"
    yield "Import WordNet", ["import", "wordnet", DATA / "wordnet/wordnet-3.0.tar.gz"]
    yield "Import KBBI", ["import", "dictionary", DATA / "kbbi.jsonl.gz", "--language", "id"]
    yield "Import the translations", ["import", "translations", DATA / "en-id.tsv", *pair]
    for english in sorted(DATA.glob("corpora/*.en")):
        ids = english.with_suffix(".ids")
        documents = ["--documents", ids] if ids.exists() else []
        sides = english, english.with_suffix(".id")
        yield "Import the 15 corpora", ["import", "corpus", *sides, *pair, *documents]
    for study, language in STUDIES.items():
        step, folder = f"Load {study}", DATA / study
        if (dictionary := folder / "dictionary.tsv").exists():
            yield (
                step,
                ["import", "dictionary", dictionary, "--language", language, "--name", study],
            )
        yield step, ["study", study, "--suggestions", folder / "suggestions.tsv"]
        yield step, ["import", "judgements", folder / "judgements.tsv", "--study", study]


@contextmanager
def empty_installation() -> Iterator[Installation]:
    if not DATA.is_dir():
        sys.exit(f"The real data is not at {DATA}. Set LEXMAP_TEST_DATA.")
    with TemporaryDirectory(prefix="lexmap-benchmark-") as folder:
        yield Installation(Path(folder))


@contextmanager
def real_installation() -> Iterator[Installation]:
    """With LEXMAP_BENCHMARK_CACHE, the loaded data folder is kept there for the next time."""
    with empty_installation() as lexmap:
        kept = os.environ.get("LEXMAP_BENCHMARK_CACHE")
        if kept and Path(kept).exists():
            shutil.copytree(kept, lexmap.folder / "data")
        else:
            for _, arguments in loading_commands():
                lexmap.run(*arguments)
            if kept:
                shutil.copytree(lexmap.folder / "data", kept)
        if kept:  # encoding is the slowest step, and its results never go stale
            for name in ("encoders", "files/cache/embeddings"):
                (lasting := Path(f"{kept}-{Path(name).name}")).mkdir(exist_ok=True)
                (lexmap.folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
                (lexmap.folder / "data" / name).symlink_to(lasting)
        yield lexmap
