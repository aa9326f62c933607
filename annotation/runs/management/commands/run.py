from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from annotation.common.commands import LexmapCommand, output
from annotation.common.messages import shown
from annotation.jobs.foreground import run_now
from annotation.resources.choosing import named, require_present
from annotation.resources.scope_options import add_scaling_option, add_space_options, given_settings
from annotation.runs.recipes import corpora_for
from annotation.runs.results import draws_of, write_scores
from annotation.runs.running import plan_run
from annotation.runs.signals import corpus_warnings
from annotation.studies.choosing import study_named
from annotation.studies.making import word_lists
from lexmap.mapping.methods import METHODS
from lexmap.mapping.settings import Settings
from lexmap.spaces.encoder import default_encoder


class Command(LexmapCommand):
    help = "Score a study's suggestions with a method, and keep the result as a run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("study")
        add("--method", choices=list(METHODS), type=str.lower, required=True)
        add("--name", default="", help="default: the method, and the settings that were changed")
        add("--replace", action="store_true", help="replace the run that has this name")
        add_space_options(parser)
        add_scaling_option(parser)
        add("--fill", type=int, metavar="THETA", help="fill thin contexts by tolerance classes")
        add(
            "--select",
            metavar="top:N|mean|minmax:M|threshold:T",
            help="default: top:1; the ranker fits a threshold",
        )
        add(
            "--encoder",
            metavar="MODEL|none",
            help="a name or a folder, or several joined by + "
            "(default: the recommended one, if encoders are installed)",
        )
        add(
            "--train",
            metavar="STUDY|none",
            help="whose judgements the ranker learns from (default: this study's)",
        )
        add("--corpus", action="extend", nargs="+", metavar="NAME", help="default: all that fit")
        add("--translations", action="extend", nargs="+", metavar="NAME", help="for the ranker")
        add("--out", type=Path, metavar="FILE", help="write synset, sense, score, selected as TSV")

    def handle(self, *, method: str, out: Path | None, **options: Any) -> None:
        study = study_named(options["study"])
        given = given_settings(options)
        for name in given.keys() - METHODS[method].settings:
            self.say(f"The method {method} does not use --{name.replace('_', '-')}.")
            del given[name]
        given.setdefault("encoder", default_encoder())
        train = options["train"] or study.name
        job = plan_run(
            study,
            method,
            Settings(**given),
            corpora=named(corpora_for(study, method), options["corpus"]),
            translations=named(word_lists(study.source, study.target), options["translations"]),
            teacher=None if train.lower() == "none" else study_named(train),
            name=options["name"],
            replace=options["replace"],
        )
        for warning in corpus_warnings(require_present(job.arguments["recipe"]["corpora"])):
            self.say(shown(warning))
        with output(out) if out else nullcontext() as stream:  # a bad path fails before the work
            self.say(run_now(job))
            run = study.runs.get(name=job.outcome[0]["values"]["name"])
            self.say(run.signature)
            if stream:
                write_scores(stream, run)
                if (draws := draws_of(run)) > 1:
                    self.say(f"score and selected are those of the first of {draws} draws.")
