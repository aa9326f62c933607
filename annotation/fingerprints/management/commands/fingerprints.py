from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.fingerprints.chart import band_chart
from annotation.fingerprints.taking import PASSAGES, Asked, distance_table, taken
from annotation.jobs.foreground import progress_bar
from annotation.resources.embeddings import recent_revisions
from annotation.resources.scope_options import add_corpus_options, chosen_corpora
from lexmap.errors import InputError
from lexmap.formats.results import to_tsv
from lexmap.spaces.encoder import default_encoder


class Command(LexmapCommand):
    help = "Measure how little translation changes what LSA, HAL and an encoder find relevant."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add_corpus_options(parser)
        add("--words", type=int, default=1000, metavar="N", help="a part (default: 1000)")
        add("--rank", type=int, metavar="K", help="of LSA (default: a quarter of the parts)")
        add("--encoder", metavar="MODEL|none", help="default: the recommended one, if installed")
        add("--passages", type=int, default=PASSAGES, metavar="N", help=f"default: {PASSAGES}")
        add("--seed", type=int, default=0, metavar="N")
        add("--query", nargs=2, default=[], metavar=("TEXT", "TRANSLATION"), help="for the chart")
        add("--chart", type=Path, metavar="FILE", help="write the bands as SVG")
        add("--out", type=Path, metavar="FILE", help="space, invariance, translation, shuffled")

    def handle(self, *, out: Path | None, chart: Path | None, **options: Any) -> None:
        numbers = {name: options[name] for name in ("words", "rank", "passages", "seed")}
        for name, least in zip(numbers, (10, 2, 2, 0), strict=True):
            if numbers[name] is not None and not least <= numbers[name] <= 10**6:
                raise InputError(
                    "{name} must be from {low} to {high}.", name=f"--{name}", low=least, high=10**6
                )
        scope, encoder = chosen_corpora(options), options["encoder"] or default_encoder()
        corpora = [one.pk for one in scope.corpora]
        asked = Asked(
            scope.languages,
            corpora,
            encoder=encoder,
            query=options["query"],
            revisions=recent_revisions(encoder),
            **numbers,
        )
        with output(out) as stream, progress_bar() as progress:
            found = taken(asked, progress)
            stream.write(to_tsv(distance_table(found, asked.signature)).decode())
        if chart:
            with output(chart) as stream:
                stream.write(band_chart(found, 0, scope.languages))
