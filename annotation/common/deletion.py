"""What depends on a row, asked before it is deleted.

An app whose rows depend on another app's has a module `dependents`, with a function for each
model that is marked `@depends_on(Model)`. A page lists what they find, and the deletion calls
`require_unneeded`. So the app that deletes need not know the apps above it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model
from django.utils.module_loading import autodiscover_modules

from annotation.common.messages import Message, shown
from lexmap.errors import InputError


@dataclass(frozen=True)
class Dependent:
    effect: Message  # a sentence that names it, and says what it needs or would lose
    url: str = ""
    blocks: bool = False  # it would stop working, so the deletion is refused


@dataclass(frozen=True)
class Dependents:
    all: list[Dependent]

    @property
    def blocking(self) -> list[Dependent]:
        return [dependent for dependent in self.all if dependent.blocks]


Finder = TypeVar("Finder", bound=Callable[[Any], Iterable[Dependent]])
_finders: dict[type[Model], list[Callable[[Any], Iterable[Dependent]]]] = defaultdict(list)


def depends_on(model: type[Model]) -> Callable[[Finder], Finder]:
    """Register a function that yields what depends on one row of the model."""

    def register(finder: Finder) -> Finder:
        _finders[model].append(finder)
        return finder

    return register


def dependents_of(row: Model) -> Dependents:
    _load_finders()
    return Dependents([dependent for find in _finders[type(row)] for dependent in find(row)])


def require_unneeded(row: Model) -> None:
    """Raise an InputError that names what needs the row. Call it in the deleting transaction."""
    if blocking := dependents_of(row).blocking:
        reasons = " ".join(shown(dependent.effect) for dependent in blocking)
        raise InputError(
            "“{name}” is in use, so it stays. {reasons}", name=str(row), reasons=reasons
        )


@cache
def _load_finders() -> None:
    autodiscover_modules("dependents")
