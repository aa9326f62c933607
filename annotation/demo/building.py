"""Filling the demo's own folder with the sample, through the same jobs as any data."""

import csv
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from annotation.accounts.people import add_user, find_user, new_password
from annotation.jobs.foreground import run_now
from annotation.jobs.inputs import from_path
from annotation.judging.exporting import suggestion_rows
from annotation.judging.importing import plan_judgement_import
from annotation.resources.contents import Order
from annotation.resources.importing import plan_import
from annotation.resources.models import Kind, Resource
from annotation.runs.running import plan_run
from annotation.studies.making import plan_study
from annotation.studies.models import Role, Study
from annotation.studies.rules import revise_guidelines
from annotation.studies.team import add_roles
from annotation.wordnets.making import save_wordnet, set_rank
from annotation.wordnets.models import Rank, Wordnet
from lexmap.formats.writers import write_delimited
from lexmap.mapping.settings import Settings

SAMPLE = Path(__file__).with_name("sample")

_FILES = {
    Kind.WORDNET: (["wordnet.tsv"], ["en"]),
    Kind.DICTIONARY: (["dictionary.tsv"], ["id"]),
    Kind.TRANSLATIONS: (["translations.tsv"], ["en", "id"]),
    Kind.CORPUS: (["corpus.en", "corpus.id"], ["en", "id"]),
    Kind.TAXONOMY: (["taxonomy.tsv"], ["en"]),
}
_LOGINS = {
    "admin": [],
    "researcher": [Role.RESEARCHER, Role.ADJUDICATOR],
    "judge1": [Role.JUDGE],
    "judge2": [Role.JUDGE],
}
# For each simulated judge: the share of synsets that they answer, and how often they slip.
# Most links need four of them to agree, or the two demo judges could still overturn them.
_SIMULATED = [(1.0, 0.04), (1.0, 0.06), (1.0, 0.08), (0.9, 0.1), (0.8, 0.2)]


def demo_logins() -> dict[str, str]:
    """Names and passwords. The first call builds the sample; after a stop it takes up again."""
    path = settings.DATA_FOLDER / "logins.json"
    if not path.exists():
        study = _build()
        passwords = {}
        for name, roles in _LOGINS.items():
            user = find_user(name) or add_user(name, admin=not roles)
            add_roles(study, user, roles)
            passwords[name] = new_password(user)
            if Role.RESEARCHER in roles:
                set_rank(study.wordnets.get(), user, Rank.EDITOR)
        draft = path.with_suffix(".draft")
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(passwords))
        draft.replace(path)
    return dict(json.loads(path.read_text()))


def _build() -> Study:
    for kind, (names, languages) in _FILES.items():
        sources = [from_path(SAMPLE / name) for name in names]
        version = "sample" if kind == Kind.WORDNET else ""
        run_now(plan_import(Order(kind, sources, languages, f"sample-{kind}", version)))
    studies = Study.objects.filter(ready=True, name="sample")
    if not studies.exists():
        wordnet, dictionary = (Resource.objects.ready(kind).get() for kind in list(_FILES)[:2])
        synsets = from_path(SAMPLE / "synsets.txt")
        places = len(_SIMULATED) + 2  # so that both demo judges get every synset
        run_now(
            plan_study("sample", wordnet, dictionary, synsets=synsets, judges_per_synset=places)
        )
    study = studies.get()
    with TemporaryDirectory() as folder:
        file = Path(folder, "simulated.tsv")
        with file.open("w", encoding="utf-8") as out:
            write_delimited(out, ["judge", "synset", "sense"], _simulate(study))
        run_now(plan_judgement_import(study, from_path(file)))
    revise_guidelines(study, (SAMPLE / "guidelines.md").read_text(encoding="utf-8"), None)
    for method in ("random", "frequency", "lsa", "ranker"):
        run_now(plan_run(study, method, Settings()))
    if not study.wordnets.exists():
        save_wordnet(Wordnet(name="Sample wordnet"), [study])
    return study


def _simulate(study: Study) -> list[tuple[str, str, str]]:
    """Judges who know the sample's links, but miss some and add a few wrong ones."""
    with (SAMPLE / "links.tsv").open(encoding="utf-8") as file:
        links = set(map(tuple, csv.reader(file, delimiter="\t")))
    offered: dict[str, list[str]] = {}
    for synset, sense, _ in suggestion_rows(study)[1]:
        offered.setdefault(synset, []).append(sense)
    chance, rows = random.Random(0), []
    for number, (share, slip) in enumerate(_SIMULATED, 1):
        for synset, senses in offered.items():
            if chance.random() < share:
                ticked = [
                    sense
                    for sense in senses
                    if chance.random() < (1 - slip if (synset, sense) in links else slip / 4)
                ]
                rows += [(f"simulated-{number}", synset, sense) for sense in ticked or [""]]
    return rows
