"""Finding the study, or the pair of lexicons, that a command means."""

from collections.abc import Sequence
from itertools import product

from annotation.common.names import by_name
from annotation.jobs import inputs
from annotation.jobs.inputs import Input
from annotation.resources.models import Resource
from annotation.studies.making import word_lists
from annotation.studies.models import Study
from lexmap.errors import InputError
from lexmap.formats.study_files import read_suggestions, read_synsets


def study_named(name: str) -> Study:
    return by_name(Study.objects.filter(ready=True), name)


def fitting_lexicons(
    sources: Sequence[Resource], targets: Sequence[Resource], *, file: Input | None, listed: bool
) -> list[tuple[Resource, Resource]]:
    """Narrow the candidates to those that hold the file's ids, or that translations connect."""
    pairs = list(product(sources, targets))
    if len(pairs) > 1 and (listed or not file):
        pairs = [(s, t) for s, t in pairs if word_lists(s, t).exists()] or pairs
    if len(pairs) > 1 and file:
        content = inputs.read_one(file)
        ids = {lexicon: lexicon.id_resolver() for lexicon in (*sources, *targets)}
        fitting, errors = [], []
        for source, target in pairs:
            try:
                if listed:
                    read_synsets(content, ids[source])
                else:
                    read_suggestions(content, ids[source], ids[target])
                fitting.append((source, target))
            except InputError as error:
                errors.append(error)
        if not fitting:  # the pair that got furthest is the one that was meant
            raise max(errors, key=lambda error: error.row)
        return fitting
    return pairs
