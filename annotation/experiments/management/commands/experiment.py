from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand
from annotation.common.names import by_name
from annotation.experiments import scheduling
from annotation.experiments.designs import Design, listed_sources, with_levels
from annotation.experiments.models import Experiment
from annotation.experiments.writing import check_destination, check_view, write_findings
from annotation.resources.choosing import named
from annotation.resources.models import Kind
from annotation.resources.scope_options import add_document_options, add_scope_options, chosen_scope
from annotation.studies.choosing import study_named
from lexmap.errors import InputError
from lexmap.experiments.grid import TASKS, Grid
from lexmap.experiments.variables import VARIABLES, split_values
from lexmap.formats import files

_GRID = (*VARIABLES, "task", "sample", "sources", "list")
_DESIGN = (
    *(*_GRID, "paper", "second_corpus", "study", "translations"),
    *("lines", "languages", "wordnet", "dictionary", "corpus"),
)
_FORMS = {
    "size": "N|all",
    "rank": "K|P%",
    "granularity": "document|line|up:N",
    "select": "RULE",
    "seed": "N",
}


class Command(LexmapCommand):
    help = (
        "Run a grid of experiments, or with --paper all of the paper's, and write the tables. "
        "The same name again resumes it, or just writes them."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name")
        add("--paper", action="store_true", help="the paper's experiments")
        add("--task", choices=list(TASKS), help="default: terms, or study with --study")
        add("--study", metavar="NAME", help="whose judges score concept mapping")
        add("--translations", action="extend", nargs="+", metavar="NAME", help="to score against")
        add_scope_options(parser)
        add(
            "--second-corpus",
            action="extend",
            nargs="+",
            metavar="NAME",
            help="with --paper (default: one whose ids have levels)",
        )
        add_document_options(parser)
        add("--sources", type=int, metavar="N", help=f"how many to draw (default: {Grid.sources})")
        add("--list", type=Path, metavar="FILE", help="the words or the synsets to map")

        add = parser.add_argument_group("variables, each with one value or several").add_argument
        for name, variable in VARIABLES.items():
            usual = " ".join(variable.default) or "top:1 and a few more"
            form = _FORMS.get(name) or "|".join(variable.choices)
            add(
                f"--{name.replace('_', '-')}",
                action="extend",
                nargs="+",
                metavar=form,
                help=f"default: {usual}",
            )

        add = parser.add_argument_group("what to do").add_argument
        add("--plan", action="store_true", help="only say how much work it is")
        add("--queue", action="store_true", help="leave it to the workers, and return at once")
        add("--delete", action="store_true", help="delete it and its results")
        add("--rows", metavar="VARIABLE", help="pivot the results by this")
        add("--columns", metavar="VARIABLE|none", help="default: method")
        add("--measure", action="extend", nargs="+", metavar="NAME", help="default: two usual ones")
        add(
            "--only",
            action="extend",
            nargs="+",
            metavar="VARIABLE=VALUE",
            help="leave the rest out",
        )
        add("--grid", type=int, metavar="N", help="which of --paper's grids to pivot, from 1")
        add(
            "--out",
            metavar="FILE|FOLDER",
            help="a .tsv, .csv, .xlsx or .tex file gets the pivot, or without --rows every cell; "
            "a .svg file gets its chart; a folder gets every table and chart",
        )

    def handle(self, *, name: str, **options: Any) -> None:
        check_destination(options["out"])
        if any(options[key] not in (None, False) for key in _DESIGN) and not options["delete"]:
            design = _design(options)
            work = design.workload()
            check_view([plan.grid for plan in design.plans], options)
            self.say(
                f"Cells: {work.cells:,}. Parts: {work.parts:,}. Decompositions: "
                f"{work.decompositions:,}. Roughly {work.minutes:,} min on one worker."
            )
            if options["plan"]:
                return
            same = Experiment.objects.filter(name__iexact=name.strip(), study=design.study)
            twins = (one for one in same if one.design == design.stored())
            experiment = next(twins, None) or design.create(name, None)
        else:
            experiment = by_name(Experiment.objects.all(), name)
        if options["delete"]:
            scheduling.delete(experiment)
            return
        if options["plan"]:
            self.say(f"Parts still to do: {experiment.parts.filter(is_done=False).count():,}.")
        elif options["queue"]:
            scheduling.start(experiment)
            self.say(
                f"“{experiment}” is queued. The same command without --queue finishes it here."
            )
        else:
            scheduling.finish_now(experiment)
            experiment.refresh_from_db()
            write_findings(experiment, options)


def _design(options: dict[str, Any]) -> Design:
    study = options["study"] and study_named(options["study"])
    if study:
        options = options | {"wordnet": study.source.name, "dictionary": study.target.name}
        options["languages"] = study.source_language, study.target_language
    scope = chosen_scope(options)
    translations = named(scope.imported_lists(), options["translations"]) or list(
        scope.imported_lists()
    )
    if options["paper"]:
        for key in (key for key in _GRID if options[key] is not None):
            raise InputError("--paper sets --{option} itself.", option=key.replace("_", "-"))
        everything = scope.reading(scope.available(Kind.CORPUS))
        second = named(scope.available(Kind.CORPUS), options["second_corpus"]) or with_levels(
            everything
        )
        if not options["corpus"]:
            scope = scope.reading([one for one in scope.corpora if one not in second] or second)
        return Design.of_paper(scope, second, options["lines"], translations, study)
    task = options["task"] or ("study" if study else "terms")
    unused = [
        *TASKS[task].unused,
        "second_corpus",
        *(["list", "sources"] if task == "study" else ["study"]),
    ]
    for key in (key for key in unused if options[key] is not None):
        raise InputError(
            "The task {task} does not use --{option}.", task=task, option=key.replace("_", "-")
        )
    grid = Grid(
        task,
        {name: split_values(" ".join(options[name] or ())) for name in VARIABLES},
        options["sample"] or Grid.sample,
        options["lines"],
        Grid.sources if options["sources"] is None else options["sources"],
        listed_sources(files.only(files.load(options["list"])), task, scope)
        if options["list"]
        else (),
    )
    return Design.of_grid(grid, scope, translations, study)
