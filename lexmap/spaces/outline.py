"""Which passages make a collection, and how they are grouped into its documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from lexmap.arrays import Ints
from lexmap.errors import InputError, excerpt

SAMPLES = "random", "first"

_NUMBERED = re.compile(r"(.*[^\W_])[.:_ -]+(\d{1,9})[^\W\d]?")  # genesis.1.1, Gen 1:1a
_OTHER_NAMES = {"verse": "document", "chapter": "up:1", "book": "up:2", "sentence": "line"}


def granularity_named(text: str) -> str:
    name = re.sub(r"s$|\s", "", text.lower())
    name = _OTHER_NAMES.get(name, name)
    if not re.fullmatch(r"document|line|up:[1-9]", name):
        raise InputError(
            "“{text}” is not a granularity. Write document, line, or up:N for N levels up the ids.",
            text=excerpt(text),
        )
    return name


def id_levels(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """The ids, and then each coarser level that they give: genesis.1.1, genesis.1, genesis."""
    while True:
        yield ids
        if not (parents := _parents(list(dict.fromkeys(ids)))):
            return
        ids = [parents[one] for one in ids]


def _parents(ids: Sequence[str]) -> dict[str, str]:
    """A folder is a level. So is a last number, if it counts up: the one in bbc.381790 does not."""
    forms = [_NUMBERED.fullmatch(one) for one in ids]
    steps = [
        int(later[2]) - int(earlier[2])
        for earlier, later in pairwise(forms)
        if earlier and later and earlier[1] == later[1]
    ]
    if steps.count(1) > 0.8 * max(len(steps), len(ids) / 3):
        parents = [form[1] if form else one for one, form in zip(ids, forms, strict=True)]
    else:
        parents = [one.rpartition("/")[0] or one for one in ids]
    return dict(zip(ids, parents, strict=True)) if 1 < len(set(parents)) < len(ids) else {}


@dataclass(frozen=True)
class Collection:
    """`size` counts documents before they are regrouped, so granularities share their text."""

    size: int | None = None
    sample: str = "random"
    seed: int = 0
    lines: int | None = None  # if given, a document is this many lines, whatever the ids
    granularity: str = "document"


WHOLE = Collection()


@dataclass(frozen=True)
class Outline:
    levels: Ints  # a row a level, a column a passage: its document's number, in order of appearance

    @classmethod
    def of(cls, corpora: Iterable[Sequence[str]]) -> Self:
        """From each corpus's ids, one a passage. A corpus with fewer levels keeps its coarsest."""
        numbered = [[_numbers(level) for level in id_levels(ids)] for ids in corpora if ids]
        rows = []
        for level in range(max(map(len, numbered), default=1)):
            row, first = [np.zeros(0, np.int64)], 0
            for levels in numbered:
                row.append(first + levels[min(level, len(levels) - 1)])
                first = row[-1].max() + 1
            rows.append(np.concatenate(row))
        return cls(np.array(rows))

    def documents(self, collection: Collection) -> Ints:
        """Each passage's document in the collection, or -1.

        For one seed, a smaller collection lies in a larger one.
        """
        lines = np.arange(self.levels.shape[1])
        own = lines // collection.lines if collection.lines else self.levels[0]
        available = int(own.max(initial=-1)) + 1
        if collection.size and collection.size > available:
            raise InputError(
                "The size is {size:,}, but the corpora hold only {documents:,} documents.",
                size=collection.size,
                documents=available,
            )
        order = np.arange(available)
        if collection.sample == "random":
            order = np.random.default_rng(collection.seed).permutation(available)
        chosen = np.isin(own, order[: collection.size])
        units = {"line": lines, "document": own}.get(collection.granularity)
        if units is None:
            if collection.lines:
                raise InputError("A document is either a number of lines or a level of the ids.")
            units = self._level(int(collection.granularity.removeprefix("up:")))
        documents = np.full(len(lines), -1)
        documents[chosen] = np.unique(units[chosen], return_inverse=True)[1]
        return documents

    def count(self, collection: Collection) -> int:
        """How many documents it has."""
        return int(self.documents(collection).max(initial=-1)) + 1

    def _level(self, up: int) -> Ints:
        if up >= len(self.levels):
            raise InputError(
                "The documents' ids have no level up:{level}. "
                "Ids give levels if they count up, as in genesis.1.1, or name folders.",
                level=up,
            )
        return np.asarray(self.levels[up])


def _numbers(ids: Sequence[str]) -> Ints:
    seen: dict[str, int] = {}
    return np.array([seen.setdefault(one, len(seen)) for one in ids])
