"""The spaces of one part of a grid, each made when it is first needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lexmap.experiments.grid import Grid, Part
from lexmap.experiments.variables import Values
from lexmap.explorer import Explorer
from lexmap.mapping.settings import Settings
from lexmap.mapping.term_space import TermSpace
from lexmap.material import Material


@dataclass(frozen=True)
class Spaces:
    material: Material
    grid: Grid
    part: Part

    @cached_property
    def settings(self) -> Settings:
        return self.grid.settings(self.part.shared)

    @cached_property
    def explorer(self) -> Explorer:
        return Explorer(self.material, self.settings)

    @property
    def full(self) -> TermSpace:
        return self.explorer.full

    def of(self, method: str) -> Iterator[tuple[Values, TermSpace]]:
        """A method's spaces, each with its values. One decomposition serves every rank."""
        values = {**self.part.shared, "method": method}
        if method == "lsa":
            documents = self.full.weighted.shape[1]
            ranks = {name: Settings(name).rank_for(documents) for name in self.grid.values["rank"]}
            highest = self.full.reduced(
                max(ranks.values()), self.settings.seed, progress=self.material.progress
            )
            for name, rank in ranks.items():
                yield values | {"rank": name}, highest.reduced(rank)
        else:
            yield values, self.full

    def concept_spaces(self, method: str) -> Iterator[tuple[Values, TermSpace]]:
        for values, space in self.of(method):
            space = self.explorer.space(method) if method == "alignment" else space
            for scaling in self.grid.combinations(["unit_terms"]):
                yield {**values, **scaling}, space

    def read_by(self, values: Values) -> Values:
        return {name: values[name] for name in self.grid.reads(values["method"])}

    def facts(self, values: Values) -> dict[str, int]:
        """The size of the matrix, for the methods that rest on it."""
        if values["method"] not in ("frequency", "lsa"):
            return {}
        matrix = self.full.matrix
        source, target = (len(matrix.terms[language]) for language in self.material.languages)
        return {"documents": matrix.counts.shape[1], "source_terms": source, "target_terms": target}
