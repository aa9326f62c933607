"""The work of an experiment's parts."""

import uuid
from dataclasses import asdict
from typing import Any

import numpy as np
from django.core.files.storage import default_storage

from annotation.common import array_files
from annotation.experiments.models import Experiment, Part
from annotation.reports.filters import Filters
from annotation.reports.report import filtered_panel
from annotation.resources.choosing import require_present
from annotation.resources.material import material_of
from annotation.resources.reading import texts_in_order, word_pairs
from annotation.resources.scope import Scope
from lexmap.errors import InputError
from lexmap.evaluation.panel import Panel
from lexmap.experiments import grid as grids
from lexmap.experiments import running
from lexmap.experiments.grid import Grid
from lexmap.experiments.judged_mapping import Judged
from lexmap.mapping.suggestions import Suggestions
from lexmap.progress import Progress


def prepare(experiment: Experiment, progress: Progress) -> None:
    for plan in experiment.design["plans"]:
        grid = Grid(**plan["grid"])
        running.prepare(grid, material_of(Scope.restored(plan["scope"]), progress))
        if grid.task == "study" and not experiment.judgements:
            _freeze_judgements(experiment)


def results_of(part: Part, grid_number: int, progress: Progress) -> list[dict[str, Any]]:
    design = part.experiment.design
    plan = design["plans"][grid_number]
    grid, scope = Grid(**plan["grid"]), Scope.restored(plan["scope"])
    gold: running.Gold
    if grid.task == "study":
        gold = _frozen_judgements(part.experiment)
    else:
        gold = word_pairs(require_present(design["translations"]), scope.languages[0])
    results = running.run_part(grid, grids.Part(**part.share), material_of(scope, progress), gold)
    return list(map(asdict, results))


def _freeze_judgements(experiment: Experiment) -> None:
    """Judges may go on while it runs, and every cell must be scored by the same answers."""
    if not (study := experiment.study):
        raise InputError("The study has been deleted.")
    judged = filtered_panel(study, Filters())
    if not (wanted := judged.panel.judges > 0).any():
        raise InputError("“{name}” has no blind judgements yet.", name=study.name)
    panel = judged.panel.of_synsets(wanted)
    synsets = np.array(study.items.order_by("position").values_list("synset", flat=True))
    arrays = {name: getattr(panel, name) for name in _ANSWERS} | {
        "sizes": panel.suggestions.sizes,
        "senses": panel.suggestions.senses,
        "synsets": synsets[wanted],
    }
    file = array_files.save(f"experiments/{uuid.uuid4()}.npz", arrays)
    signatures = [
        one.replace("|lexmap:", f"|{judged.signature}|lexmap:")
        if one.startswith("task:study")
        else one
        for one in experiment.signatures
    ]
    unfrozen = Experiment.objects.filter(pk=experiment.pk, judgements="")
    if not unfrozen.update(judgements=file, signatures=signatures):
        default_storage.delete(file)


_ANSWERS = "answer_synsets", "answer_judges", "tick_answers", "tick_suggestions"


def _frozen_judgements(experiment: Experiment) -> Judged:
    arrays = array_files.load(experiment.judgements)
    senses, numbers = np.unique(arrays["senses"], return_inverse=True)
    panel = Panel(Suggestions(arrays["sizes"], numbers), *(arrays[name] for name in _ANSWERS))
    return Judged(
        texts_in_order(arrays["synsets"].tolist()), texts_in_order(senses.tolist()), panel
    )
