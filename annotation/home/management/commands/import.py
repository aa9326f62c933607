from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand
from annotation.jobs.foreground import run_now
from annotation.jobs.inputs import from_path
from annotation.judging.importing import plan_judgement_import
from annotation.resources.importing import plan_import
from annotation.runs.outside import plan_run_import
from annotation.studies.choosing import study_named
from lexmap.errors import InputError


class Command(LexmapCommand):
    help = "Import a file. It may be gzipped. A bad file changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True)

        def kind(name: str, help: str, paths: int | str = 1) -> ArgumentParser:
            own = kinds.add_parser(name, help=help, description=help)
            own.add_argument("paths", type=Path, nargs=paths, metavar="PATH")
            if name != "judgements":
                own.add_argument("--name", default="", help="default: the file's name")
            return own

        one: dict[str, Any] = {"dest": "languages", "nargs": 1, "metavar": "CODE"}
        two: dict[str, Any] = {"nargs": 2, "metavar": "CODE", "required": True}

        wordnet = kind("wordnet", "a WNDB folder or archive, or a table")
        wordnet.add_argument("--language", default=["en"], help="default: en", **one)
        wordnet.add_argument("--version", dest="edition", help="if the files do not say it")
        dictionary = kind("dictionary", "CSV, TSV or JSON Lines, one sense a row")
        dictionary.add_argument("--language", required=True, **one)
        translations = kind("translations", "CSV, TSV or JSON Lines, one word pair a row")
        translations.add_argument("--languages", **two)
        corpus = kind("corpus", "two line-aligned files, or an archive of paired documents", "+")
        corpus.add_argument("--languages", **two)
        corpus.add_argument("--documents", type=Path, metavar="IDS", help="each line's document id")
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
        sources = [from_path(path) for path in paths]
        if len(sources) > 2:
            raise InputError("Import one corpus at a time: two files, or one archive or folder.")
        if kind == "judgements":
            job = plan_judgement_import(
                study_named(options["study"]), sources[0], replace=options["replace"]
            )
        elif kind == "run":
            job = plan_run_import(
                study_named(options["study"]),
                sources[0],
                name=options["name"] or paths[0].name.partition(".")[0],
                rule=options["select"],
                replace=options["replace"],
            )
        else:
            job = plan_import(
                kind,
                sources,
                options["languages"],
                name=options["name"],
                version=options.get("edition") or "",
                documents=from_path(options["documents"]) if options.get("documents") else None,
            )
        self.say(run_now(job))
