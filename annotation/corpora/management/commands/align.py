from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotation.common import preparing
from annotation.common.commands import LexmapCommand, output
from annotation.jobs.foreground import progress_bar
from annotation.resources.embeddings import stored_encoders
from annotation.resources.reading import listed_translations
from lexmap import __version__
from lexmap.bitext.groups import DOUBTFUL, Pairing, strict_f1
from lexmap.bitext.parameters import METHODS, PAPERS, Parameters
from lexmap.errors import InputError
from lexmap.formats import files
from lexmap.formats.corpus import Passage
from lexmap.formats.sentence_groups import COLUMNS, group_rows, read_groups
from lexmap.formats.tmx import write_tmx
from lexmap.formats.writers import write_delimited
from lexmap.languages import language_code
from lexmap.spaces.encoder import ALIGNING_ENCODER, default_encoder

if TYPE_CHECKING:
    from lexmap.bitext.aligning import Aligned


class Command(LexmapCommand):
    help = "Align the sentences of a text and its translation, each with one sentence a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("source", type=Path)
        add("target", type=Path)
        add(
            "--languages",
            nargs=2,
            metavar="CODE",
            help="use their stemmers and imported translations",
        )
        add(
            "--method",
            choices=METHODS,
            type=str.lower,
            default=METHODS[0],
            help="gsa is Melamed's",
        )
        add("--encoder", metavar="MODEL|none", help="default: LaBSE, if encoders are installed")
        add("--parameters", default="", metavar="NAME=VALUE,…", help=f"SIMR's (default: {PAPERS})")
        add(
            "--gold", type=Path, metavar="FILE", help="the true groups: say how right the result is"
        )
        add("--fit", action="store_true", help="fit SIMR's parameters to the true groups first")
        add("--format", choices=["tsv", "tmx"], type=str.lower, help="default: by the file's name")
        add("--out", type=Path, metavar="FILE", help="source, target: line numbers from 0")

    def prepare(self) -> None:
        """Only translations and encoders need the database."""

    def handle(self, *, out: Path | None, method: str, **options: Any) -> None:
        from lexmap.bitext.aligning import align
        from lexmap.bitext.annealing import anneal, map_error
        from lexmap.bitext.bitext import Bitext
        from lexmap.bitext.stamps import without_stamps

        is_tmx = (options["format"] or (out.suffix[1:].lower() if out else "")) == "tmx"
        if is_tmx and not options["languages"]:
            raise InputError("TMX names the languages. Add --languages.")
        if options["fit"] and not options["gold"]:
            raise InputError("--fit needs the true groups. Add --gold.")
        one, other = [*map(language_code, options["languages"] or ())] or ["", ""]
        languages, parameters = (one, other), Parameters.parse(options["parameters"])
        encoder = options["encoder"] or default_encoder(ALIGNING_ENCODER)
        encoder = encoder if method == "refined" else "none"
        lines = _lines(options["source"]), _lines(options["target"])
        text = list(lines[0].values()), list(lines[1].values())
        gold = _gold(options["gold"], lines) if options["gold"] else []
        if one or encoder.lower() != "none":
            preparing.prepare()
        translations = listed_translations(languages) if one else []
        with output(out) as stream, progress_bar() as progress:
            bitext = None
            if gold:
                bare_text, bare_gold = without_stamps(text, gold)
                bitext = Bitext([bare_text], languages, translations)
            if bitext and options["fit"]:
                parameters = anneal(bitext, bare_gold, progress=progress)
            encoders = stored_encoders(encoder, progress)
            [found] = align([text], languages, translations, encoders, method, parameters, progress)
            numbers = [list(side) for side in lines]
            if is_tmx:
                pairs = (
                    map(" ".join, one.sentences(text)) for one in found.groups if all(one.pairing)
                )
                write_tmx(
                    stream, (Passage(options["source"].name, *one) for one in pairs), languages
                )
            else:
                rows = group_rows(group.sentences(numbers) for group in found.groups)
                write_delimited(stream, COLUMNS, rows)
        self._report(found, numbers)
        if bitext:
            score = strict_f1([([group.pairing for group in found.groups], gold)])
            error = map_error(bitext, bare_gold, parameters)
            self.say(f"Strict F1: {score:.3f}. RMS error of SIMR's map: {error:.1f} characters.")
        self.say(f"method:{method}|encoder:{encoder}|parameters:{parameters}|lexmap:{__version__}")

    def _report(self, found: "Aligned", numbers: list[list[int]]) -> None:
        doubtful = sum(group.confidence < DOUBTFUL for group in found.groups)
        self.say(f"Groups: {len(found.groups):,}. Doubtful: {doubtful:,}.")
        for side, first, end, _ in found.omissions:
            own = [at for group in found.groups[first:end] for at in group.sentences(numbers)[side]]
            self.say(f"Only in the {COLUMNS[side]}: lines {own[0]} to {own[-1]}.")


def _lines(path: Path) -> dict[int, str]:
    """By their numbers. Blank ones are in no group."""
    every = enumerate(files.only(files.load(path)).lines())
    if not (lines := {at: " ".join(words) for at, line in every if (words := line.split())}):
        raise InputError("It has no text.").at(path.name)
    return lines


def _gold(path: Path, lines: tuple[dict[int, str], dict[int, str]]) -> list[Pairing]:
    """Counted in sentences."""
    ones, others = ({line: at for at, line in enumerate(side)} for side in lines)
    groups = read_groups(files.only(files.load(path)), (max(ones) + 1, max(others) + 1))
    return [
        (
            tuple(ones[at] for at in one if at in ones),
            tuple(others[at] for at in other if at in others),
        )
        for one, other in groups
    ]
