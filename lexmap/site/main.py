"""The `lexmap` command. Each subcommand is a Django management command."""

import difflib
import gc
import os
import sys

from lexmap import __version__
from lexmap.site.folders import data_folder, use_demo_folder

COMMANDS = {
    "demo": "start the web server and workers on a sample study",
    "serve": "start the web server and workers on your own data",
    "worker": "start one more worker",
    "import": "import a wordnet, dictionary, corpus, judgements or another file",
    "study": "make a study",
    "run": "score a study's suggestions with a method",
    "agreement": "write a study's kappa table, or the agreement in a table of ratings",
    "terms": "translate words by the parallel corpora",
    "concepts": "find synsets' nearest senses in the whole dictionary",
    "experiment": "run a grid of experiments, or the paper's, and write the tables",
    "align": "align the sentences of a text and its translation",
    "health": "find a corpus's faulty pairs, and leave them out",
    "identify": "tell the language of each line of a file",
    "concordance": "find words in the corpora, with their translations",
    "topics": "find the overlapping topics of some documents",
    "related": "list the words that keep a word company",
    "fingerprints": "compare LSA, HAL and an encoder without any judgement",
    "hierarchies": "align the concepts of two taxonomies",
    "carry": "carry a study over to a new edition of its dictionary",
    "wordnet": "make a new wordnet from the links of studies",
    "release": "freeze a wordnet as its next release",
    "export": "write a study's links or judgements, or a release",
    "user": "add a person, let one back in, or make an API token",
    "backup": "write everything to one file, while judges go on working",
    "restore": "fill an empty installation from a backup",
    "list": "show the resources, studies, runs, experiments and wordnets",
}


def main() -> None:
    try:
        try:
            _run_command()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it at exit
        sys.exit(1)


def _run_command() -> None:
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help", "help") and not arguments:
        print("usage: lexmap COMMAND [options]\n")
        print(*(f"  {name:<14}{summary}" for name, summary in COMMANDS.items()), sep="\n")
        print("\n`lexmap COMMAND --help` gives a command's options.")
        print(f"Data is kept in {data_folder()}. Set LEXMAP_DATA to change that.")
        return
    if command in ("--version", "version"):
        print(f"lexmap {__version__}")
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "lexmap.site.settings"
    gc.set_threshold(50_000)  # by default, a third of an import goes on scanning rows for cycles

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, get_commands

    try:
        if command == "demo":
            use_demo_folder()
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"lexmap: {error}")
    except OSError as error:
        sys.exit(f"lexmap: cannot use {error.filename}: {error.strerror}. Set LEXMAP_DATA.")
    if command != "help" and command not in get_commands():
        close = difflib.get_close_matches(command, COMMANDS, 1)
        hint = f"Did you mean “{close[0]}”?" if close else "See `lexmap --help`."
        sys.exit(f"lexmap: “{command}” is not a command. {hint}")
    execute_from_command_line(["lexmap", command, *arguments])
