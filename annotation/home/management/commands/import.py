from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.urls import resolve

from annotation.common.commands import LexmapCommand
from annotation.common.messages import shown
from annotation.common.names import by_name
from annotation.corpora.aligning import plan_alignment, plan_finer_corpus
from annotation.corpora.models import Alignment
from annotation.corpora.samples import add_sample
from annotation.jobs.foreground import run_now
from annotation.jobs.inputs import from_path, from_project
from annotation.judging.importing import plan_judgement_import
from annotation.resources import bad_rows
from annotation.resources.contents import BAD_ROWS_NAMED, Contents, Order, column_corrections
from annotation.resources.importing import plan_import
from annotation.resources.models import Kind, Resource
from annotation.runs.outside import plan_run_import
from annotation.studies.choosing import study_named
from lexmap.errors import InputError
from lexmap.formats import files
from lexmap.formats.wn_project import PROJECT_ID
from lexmap.languages import language_code
from lexmap.spaces.encoder import ALIGNING_ENCODER, default_encoder


class Command(LexmapCommand):
    help = "Import a file, in a format that is recognised from it. A bad file changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)

        def kind(name: str, help: str) -> ArgumentParser:
            own = kinds.add_parser(name, help=help, description=help)
            own.add_argument(
                "paths", type=Path, nargs="+" if name in Kind.values else 1, metavar="PATH"
            )
            if name != "judgements":
                own.add_argument("--name", default="", help="default: the file's name")
            if name in Kind.values:
                _add_table_options(own)
            return own

        one: dict[str, Any] = {"dest": "languages", "nargs": 1, "metavar": "CODE", "default": []}
        two: dict[str, Any] = {"nargs": 2, "metavar": "CODE", "required": True}

        wordnet = kind(
            "wordnet",
            "WN-LMF, WNDB, OMW tab, a table, or a wn project such as omw-en:1.4; "
            "or an ILI map or the core list, for a wordnet that is here",
        )
        wordnet.add_argument("--language", help="default: the file's, or else en", **one)
        wordnet.add_argument("--version", dest="edition", help="if the files do not say it")
        dictionary = kind(
            "dictionary", "a table, KBBI JSON, StarDict, TEI Lex-0 or a kaikki extract"
        )
        dictionary.add_argument("--language", help="if the file does not say it", **one)
        dictionary.add_argument("--edition-of", metavar="NAME", help="its previous edition")
        taxonomy = kind("taxonomy", "OWL, SKOS, or a table of child and parent")
        taxonomy.add_argument("--language", help="default: the file's, or else en", **one)
        translations = kind("translations", "a table of word pairs, or a FreeDict dictionary")
        translations.add_argument("--languages", **two)
        corpus = kind("corpus", "two line-aligned files, paired documents, TMX, OPUS or a table")
        corpus.add_argument("--languages", **two)
        corpus.add_argument("--documents", type=Path, metavar="IDS", help="each line's document id")
        corpus.add_argument(
            "--split", action="store_true", help="whole documents: align their sentences for runs"
        )
        corpus.add_argument(
            "--encoder", metavar="MODEL|none", help="for --split (default: LaBSE, if installed)"
        )
        sample = kind("sample", "plain text in one language, which the identifier then knows")
        sample.add_argument("--language", required=True, **one)
        judgements = kind("judgements", "a table of judge, synset and sense (empty: none fits)")
        judgements.add_argument("--study", required=True, metavar="NAME")
        judgements.add_argument(
            "--replace", action="store_true", help="also replace answers given in the browser"
        )
        run = kind("run", "another system's table of synset, sense, and score or selected")
        run.add_argument("--study", required=True, metavar="NAME")
        run.add_argument("--select", default="", metavar="RULE", help="default: the file's own")
        run.add_argument("--replace", action="store_true", help="replace the run of this name")

    def handle(self, *, kind: str, paths: list[Path], **options: Any) -> None:
        if kind == "sample":
            text, language = files.only(files.load(paths[0])).text(), options["languages"][0]
            sample = add_sample(language_code(language), options["name"] or paths[0].name, text)
            return self.say(f"Added the sample “{sample}”.")
        if kind == "judgements":
            job = plan_judgement_import(
                study_named(options["study"]), from_path(paths[0]), replace=options["replace"]
            )
        elif kind == "run":
            job = plan_run_import(
                study_named(options["study"]),
                from_path(paths[0]),
                name=options["name"] or paths[0].name.partition(".")[0],
                rule=options["select"],
                replace=options["replace"],
            )
        else:
            order = _order(kind, paths, options)
            if options["preview"]:
                return self.say(_preview(order))
            job = plan_import(order)
        self.say(run_now(job))
        for stored in Resource.objects.filter(job=job).values_list("bad_rows", flat=True):
            for line in _unreported(bad_rows.load(stored)):
                self.say(line)
        if options.get("split"):
            corpus = Resource.objects.get(pk=resolve(job.result_url).kwargs["resource_id"])
            self.say(
                run_now(
                    plan_alignment(corpus, options["encoder"] or default_encoder(ALIGNING_ENCODER))
                )
            )
            self.say(
                run_now(plan_finer_corpus(Alignment.objects.filter(corpus=corpus).latest("pk")))
            )


def _add_table_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=COLUMN",
        help="a table's column by heading or number, such as word=Lema or definition=3",
    )
    parser.add_argument(
        "--header", action=BooleanOptionalAction, help="whether a table's first row is a header"
    )
    parser.add_argument(
        "--header-row", type=int, metavar="N", help="the header's row, if it is not found"
    )
    parser.add_argument(
        "--skip-bad-rows", action="store_true", help="leave out and list rows that cannot be used"
    )
    parser.add_argument("--preview", action="store_true", help="say what would be imported")


def _order(kind: str, paths: list[Path], options: dict[str, Any]) -> Order:
    if kind == Kind.CORPUS and len(paths) > 2 and not all(".tmx" in path.name for path in paths):
        raise InputError("Import one corpus at a time: two files, or one archive or folder.")
    sources = [
        from_project(str(path))
        if kind == Kind.WORDNET and PROJECT_ID.fullmatch(str(path)) and not path.exists()
        else from_path(path)
        for path in paths
    ]
    previous = options.get("edition_of")
    return Order(
        kind,
        sources,
        options["languages"],
        options["name"],
        options.get("edition") or "",
        documents=from_path(options["documents"]) if options.get("documents") else None,
        previous=by_name(Resource.objects.ready(Kind.DICTIONARY), previous).pk
        if previous
        else None,
        columns=column_corrections(options["column"]),
        has_header=options["header"],
        header_row=options["header_row"],
        skips_bad_rows=options["skip_bad_rows"],
        splits=options.get("split", False),
    )


def _unreported(errors: list[InputError]) -> list[str]:
    """Return a line for each bad row beyond those that a report names."""
    return [str(error) for error in errors[BAD_ROWS_NAMED:]]


def _preview(order: Order) -> str:
    contents = Contents(order)
    contents.read()
    lines = [
        f"Entries: {len(contents.entries):,}. Nothing was imported.",
        *map(shown, contents.report()),
        *_unreported(contents.reading.bad_rows),
    ]
    if layout := contents.reading.layout:
        lines += [
            f"{field} = {at + 1} ({layout.headings[at]})" for field, at in layout.places.items()
        ]
    return "\n".join(lines)
