from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from annotation.common import bulk
from annotation.explorer.commands import MappingCommand
from annotation.resources.scope import Scope
from annotation.resources.scope_options import add_scaling_option
from lexmap.arrays import positions
from lexmap.errors import InputError
from lexmap.formats import files
from lexmap.formats.study_files import STALE_KEYS, read_synsets
from lexmap.formats.writers import Value
from lexmap.spaces.nearest import DECIMALS

if TYPE_CHECKING:
    from lexmap.explorer import Explorer


class Command(MappingCommand):
    help = "Find each synset's nearest senses in the whole dictionary, best first."
    task = "concepts"
    columns = ["synset", "sense", "score"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_mutually_exclusive_group().add_argument
        add("--synsets", type=Path, metavar="FILE", help="one id a line (default: all)")
        add("--frequent", type=int, metavar="N", help="those whose terms are the most frequent")
        super().add_arguments(parser)
        add_scaling_option(parser)

    def rows(
        self, scope: Scope, explorer: "Explorer", options: dict[str, Any]
    ) -> Iterator[list[Value]]:
        wordnet, dictionary = scope.lexicons
        if not (wordnet and dictionary):
            raise InputError("Concept mapping needs a wordnet and a dictionary.")
        synsets, senses = (
            bulk.raw_rows(one.imported.order_by("pk").values_list("pk", "key"))
            for one in (wordnet, dictionary)
        )
        rows = np.arange(len(synsets))
        if options["synsets"]:
            file, ids = files.only(files.load(options["synsets"])), wordnet.id_resolver()
            listed = read_synsets(file, ids, lambda count: self.say(STALE_KEYS.format(count=count)))
            rows = positions(np.array([pk for pk, _ in synsets]), np.array(listed))
        elif options["frequent"] is not None:
            if options["frequent"] < 1:
                raise InputError("--frequent must be 1 or more.")
            rows = explorer.frequent_concepts(options["frequent"])
        found = explorer.concepts(rows, options["method"], options["top"])
        for row, places, scores in zip(rows.tolist(), *found, strict=True):
            for at, score in zip(places[places >= 0].tolist(), scores.tolist(), strict=False):
                yield [synsets[row][1], senses[at][1], round(score, DECIMALS)]
        if bare := int((found.candidates[:, 0] < 0).sum()):
            self.say(f"Nothing was found for {bare:,} of {len(rows):,} synsets.")
