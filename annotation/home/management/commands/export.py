from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.adjudication.links import count_provisional, links_table
from annotation.common.commands import LexmapCommand, output
from annotation.common.messages import shown
from annotation.common.names import by_name
from annotation.judging.panels import counted_answers
from annotation.reports.study_tables import STUDY_TABLES
from annotation.studies.choosing import study_named
from annotation.studies.models import Study
from annotation.wordnets.exporting import STUDY_FORMATS, write_content, write_study
from annotation.wordnets.graphs import source_warnings
from annotation.wordnets.models import Release, Wordnet
from annotation.wordnets.releasing import licence_address
from lexmap.errors import InputError, require_one_of
from lexmap.formats.results import to_tsv
from lexmap.publishing.exports import EXPORTS


class Command(LexmapCommand):
    help = "Write a study's current links or judgements, or a wordnet's release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="STUDY|WORDNET")
        parser.add_argument("--format", choices=[*STUDY_FORMATS, *STUDY_TABLES], required=True)
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
        parser.add_argument(
            "--release", type=int, metavar="N", help="of a wordnet (default: its last)"
        )
        parser.add_argument(
            "--licence", "--license", help="of a study's links: a name or an address"
        )
        parser.add_argument(
            "--definitions", action="store_true", help="the dictionary's texts may be published"
        )
        parser.add_argument(
            "--provisional",
            action="store_true",
            help="also a study's links that the judges still to come could overturn",
        )
        parser.add_argument(
            "--details",
            action="store_true",
            help="under pseudonyms, also comments and the times of answers",
        )
        parser.add_argument("--names", action="store_true", help="judges' names, not pseudonyms")
        parser.add_argument(
            "--all", action="store_true", help="also skips, late answers, practice and checks"
        )

    def handle(self, *, name: str, format: str, out: Path | None, **options: Any) -> None:
        is_study = Study.objects.filter(ready=True, name__iexact=name).exists()
        is_wordnet = Wordnet.objects.filter(name__iexact=name).exists()
        if options["release"] is not None or (is_wordnet and not is_study):
            require_one_of(format, EXPORTS)
            if options["licence"] or options["definitions"]:
                raise InputError("A release is frozen. Its licence and texts cannot be changed.")
            if options["provisional"]:
                raise InputError("A release is frozen. Provisional links cannot be added to it.")
            content = _release(name, options["release"]).content()
            with output(out) as stream:
                return write_content(stream, content, format)
        study = study_named(name)
        if is_wordnet and format in EXPORTS:
            self.say("These are the study's links. For the wordnet of this name, add --release N.")
        with output(out) as stream:
            if format == "links":
                stream.buffer.write(to_tsv(links_table(study, provisional=options["provisional"])))
            elif format in STUDY_TABLES:
                stream.buffer.write(to_tsv(STUDY_TABLES[format].build(study)))
            else:
                write_study(
                    stream,
                    study,
                    format,
                    licence=licence_address(options["licence"]) if options["licence"] else "",
                    definitions=options["definitions"],
                    names=options["names"],
                    everything=options["all"],
                    details=options["details"],
                    provisional=options["provisional"],
                )
        holds_links = format == "links" or format in EXPORTS
        if holds_links and not options["provisional"] and (apart := count_provisional(study)):
            self.say(
                f"Provisional links left out: {apart:,}. Judges still to come could overturn them. "
                "Add --provisional, or lower the study's judges per synset."
            )
        if format in ("lmf", "ontolex"):  # the others hold no relations
            for warning in source_warnings(study.source):
                self.say(shown(warning))
        if format == "judgements" and not options["all"]:
            given = study.assignments.exclude(judgement=None).count()
            if apart := given - counted_answers(study).count():
                self.say(
                    f"Skips, late answers, practice and checks left out: {apart:,}. See --all."
                )


def _release(name: str, number: int | None) -> Release:
    releases = by_name(Wordnet.objects.all(), name).releases.filter(ready=True, is_withdrawn=False)
    if not (found := (releases if number is None else releases.filter(number=number)).first()):
        raise InputError("It has no such release. `lexmap release` makes the next one.")
    return found
