from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotation.explorer.commands import MappingCommand
from annotation.resources.scope import Scope
from lexmap.formats import files
from lexmap.formats.word_list import read_words
from lexmap.formats.writers import Value

if TYPE_CHECKING:
    from lexmap.explorer import Explorer


class Command(MappingCommand):
    help = "Translate words by the parallel corpora, best first. No word list is read."
    task = "terms"
    columns = ["term", "translation", "score"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", type=Path, help="a file with one word a line")
        super().add_arguments(parser)

    def rows(
        self, scope: Scope, explorer: "Explorer", options: dict[str, Any]
    ) -> Iterator[list[Value]]:
        words = read_words(files.only(files.load(options["words"])))
        found = explorer.terms(words, options["method"], options["top"])
        for word, neighbours in zip(words, found, strict=True):
            for term, score in neighbours:
                yield [word, term, round(score, 7)]
        if unknown := [
            word for word, neighbours in zip(words, found, strict=True) if not neighbours
        ]:
            some = ", ".join(unknown[:5]) + ", …" * (len(unknown) > 5)
            self.say(f"Nothing was found for {len(unknown):,} of {len(words):,} words: {some}")
