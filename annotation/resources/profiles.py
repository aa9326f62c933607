"""Two lexicons with their translations and corpora, as the ranker's library needs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils.translation import gettext_noop

from annotation.common import array_files
from annotation.resources.choosing import require_present
from annotation.resources.models import Resource
from annotation.resources.reading import Texts, texts_in_order, word_pairs
from lexmap.arrays import Arrays, Ints, fingerprint, positions
from lexmap.lexicon import Concept
from lexmap.progress import Progress
from lexmap.ranking.bridge import Bridge
from lexmap.ranking.lexical import Lexical
from lexmap.ranking.profile import Profile

_FIELDS = (
    "key",
    "words",
    "definition",
    "examples",
    "pos",
    "root",
    "homonym",
    "xref",
    "relations",
    "ranks",
)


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
    def lexical(self) -> Lexical:
        source, target = map(self._profile, (self.source, self.target))

        def bridge() -> Arrays:
            pairs = word_pairs(self.translations, self.source.language)
            return Bridge.of(source, target, pairs, self._passages, self.progress).to_arrays()

        return Lexical(Bridge.from_arrays(source, target, array_files.cached(self.key, bridge)))

    @cached_property
    def ids(self) -> list[Ints]:
        """For each side, the primary key of each row of its profile."""
        sides = self.source, self.target
        return [
            np.array(side.imported.order_by("pk").values_list("pk", flat=True)) for side in sides
        ]

    def rows(self, side: int, ids: Ints) -> Ints:
        return positions(self.ids[side], ids)

    def texts(self, side: int, rows: Ints) -> list[Texts]:
        return texts_in_order(self.ids[side][rows].tolist())

    def _profile(self, lexicon: Resource) -> Profile:
        def build() -> Arrays:
            self.progress(gettext_noop("Listing the terms"), 0)
            rows = lexicon.imported.order_by("pk").values(*_FIELDS).iterator()
            concepts = [Concept(id=row.pop("key"), **row) for row in map(dict, rows)]
            return Profile.of(concepts, lexicon.language).to_arrays()

        return Profile.from_arrays(
            array_files.cached(fingerprint("profile", lexicon.checksum), build)
        )

    def _passages(self, side: int) -> Iterator[str]:
        language = (self.source, self.target)[side].language
        for corpus in self.corpora:
            column = "source" if corpus.language == language else "target"
            yield from corpus.passages.order_by("pk").values_list(column, flat=True).iterator()
            require_present([corpus.pk])
