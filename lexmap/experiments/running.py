"""Running a grid, whole or a part at a time."""

from collections.abc import Sequence

from lexmap.errors import InputError
from lexmap.experiments.grid import Grid, Part
from lexmap.experiments.judged_mapping import Judged, map_suggestions
from lexmap.experiments.open_mapping import chosen_sources, map_concepts, map_terms
from lexmap.experiments.results import Result
from lexmap.experiments.spaces import Spaces
from lexmap.experiments.workload import decompositions
from lexmap.material import Material
from lexmap.spaces.lsa import check_memory

Gold = Sequence[tuple[str, str]] | Judged  # the translations, or for a study its judgements


def run_grid(grid: Grid, material: Material, gold: Gold) -> list[Result]:
    prepare(grid, material)
    return [result for part in grid.parts() for result in run_part(grid, part, material, gold)]


def prepare(grid: Grid, material: Material) -> None:
    """Refuse what cannot be done, and fill the cache with what all parts share."""
    terms = material.counted.counts.shape[0]
    for size in decompositions(grid, material.outline):
        check_memory(size._replace(terms=min(size.terms, terms)))
    if "alignment" in grid.values["method"]:
        _ = material.profiles
    if grid.task != "study":
        for seed in grid.values["seed"]:
            chosen_sources(material, grid, int(seed))


def run_part(grid: Grid, part: Part, material: Material, gold: Gold) -> list[Result]:
    """No method is given `gold`: only the scoring reads it."""
    spaces = Spaces(material, grid, part)
    if isinstance(gold, Judged) != (grid.task == "study"):
        raise InputError("A study is scored by judgements, and the other tasks by translations.")
    if isinstance(gold, Judged):
        return list(map_suggestions(spaces, gold))
    return list((map_terms if grid.task == "terms" else map_concepts)(spaces, gold))
