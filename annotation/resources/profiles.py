"""Two lexicons with their translations and corpora, as the ranker's library needs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from annotation.common import array_files
from annotation.resources.material import concept_ids, material_of
from annotation.resources.models import Resource
from annotation.resources.reading import Texts, texts_in_order, word_pairs
from annotation.resources.scope import Scope
from lexmap.arrays import Arrays, Ints, fingerprint, positions
from lexmap.material import Material
from lexmap.progress import Progress
from lexmap.ranking.bridge import Bridge
from lexmap.ranking.lexical import Lexical


@dataclass(frozen=True)
class Setting:
    """Each step is cached, so that a job that is stopped takes up where it was."""

    source: Resource
    target: Resource
    translations: Sequence[Resource]
    corpora: Sequence[Resource]
    progress: Progress

    @cached_property
    def key(self) -> str:
        resources = self.source, self.target, *self.translations, *self.corpora
        return fingerprint("bridge", [one.checksum for one in resources])

    @cached_property
    def material(self) -> Material:
        return material_of(Scope.of(self.source, self.target, self.corpora), self.progress)

    @cached_property
    def lexical(self) -> Lexical:
        source, target = self.material.profiles

        def bridge() -> Arrays:
            table, pairs = (
                self.material.table(),
                word_pairs(self.translations, self.source.language),
            )
            return Bridge.of(source, target, table, pairs, self.progress).to_arrays()

        return Lexical(Bridge.from_arrays(source, target, array_files.cached(self.key, bridge)))

    @cached_property
    def ids(self) -> list[Ints]:
        """For each side, the primary key of each row of its profile."""
        return [concept_ids(self.source), concept_ids(self.target)]

    def rows(self, side: int, ids: Ints) -> Ints:
        return positions(self.ids[side], ids)

    def texts(self, side: int, rows: Ints) -> list[Texts]:
        return texts_in_order(self.ids[side][rows].tolist())
