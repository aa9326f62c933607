"""The variables of an experiment. Their values are text, as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lexmap.errors import InputError, excerpt, require_one_of, translatable
from lexmap.mapping.methods import SPACE_METHODS
from lexmap.mapping.settings import WEIGHTING_NAMES, Rule, Settings
from lexmap.spaces.outline import granularity_named

Values = Mapping[str, str]  # one of each variable

METHODS = "random", *reversed(SPACE_METHODS)
_YES = {"yes": "kept", "no": "removed", "contained": "kept"}


@dataclass(frozen=True)
class Variable:
    label: str
    default: tuple[str, ...]
    spell: Callable[[str], str] = str  # a value's one spelling
    choices: tuple[str, ...] = ()  # if only these will do
    is_ordered: bool = False

    def cleaned(self, values: object) -> tuple[str, ...]:
        """From a list, or from one value or several as people type them."""
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = split_values(str(values))
        spelt = dict.fromkeys(self.spell(str(value).strip().lower()) for value in values)
        for value in spelt if self.choices else ():
            require_one_of(value, self.choices)
        return tuple(sorted(spelt, key=self._order) if self.is_ordered or self.choices else spelt)

    def _order(self, value: str) -> tuple[bool, float]:
        if self.choices:
            return False, self.choices.index(value)
        return value.endswith("%"), float(value.rstrip("%")) if value[0].isdigit() else 1e18


def _whole(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,10}", text):
        raise InputError("“{text}” is not a whole number.", text=excerpt(text))
    return str(int(text))


def _size(text: str) -> str:
    return text if text == "all" else str(Settings(size=int(_whole(text))).size)


def _rule(text: str) -> str:
    return str(Rule.parse(f"top:{text}" if text.isdecimal() else text))


VARIABLES = {
    "method": Variable(translatable("Method"), METHODS, choices=METHODS),
    "source": Variable(
        translatable("Sources"), ("frequent",), choices=("random", "frequent", "list")
    ),
    "size": Variable(translatable("Collection size"), ("all",), _size, is_ordered=True),
    "rank": Variable(
        translatable("Rank"), ("auto",), lambda text: Settings(text).rank, is_ordered=True
    ),
    "weighting": Variable(
        translatable("Weighting"),
        (Settings.weighting,),
        lambda text: Settings(weighting=text).weighting,
        WEIGHTING_NAMES,
    ),
    "stopwords": Variable(
        translatable("Stopwords"),
        ("removed",),
        lambda text: _YES.get(text, text),
        ("kept", "removed"),
    ),
    "unit_terms": Variable(translatable("Unit term vectors"), ("yes",), choices=("no", "yes")),
    "granularity": Variable(translatable("Granularity"), ("document",), granularity_named),
    "select": Variable(translatable("Selection"), (), _rule),
    "seed": Variable(
        translatable("Seed"), ("0",), lambda text: str(Settings(seed=int(_whole(text))).seed)
    ),
}


def split_values(text: str) -> list[str]:
    """A list as people type it. “1,000” could be one number or two, so it is refused."""
    if re.search(r"\b\d{1,3},0\d\d\b|(?<![\d,])\d,\d{3}\b(?!,)", text):
        raise InputError(
            "“{text}” is ambiguous. Write numbers without commas inside, and a space between them.",
            text=excerpt(text),
        )
    joined = re.sub(r"(?i)\b(top|up|minmax|threshold)[: ]+(?=[-\d.])", r"\1:", text)
    return re.findall(r"[^\s,;]+", re.sub(r"\s+%", "%", joined))


def settings_of(values: Values, **fixed: Any) -> Settings:
    readers: dict[str, Callable[[str], Any]] = {
        "size": lambda text: None if text == "all" else int(text),
        "seed": int,
        "stopwords": "kept".__eq__,
        "unit_terms": "yes".__eq__,
        **dict.fromkeys(("rank", "weighting", "granularity", "select"), str),
    }
    given = {name: read(values[name]) for name, read in readers.items() if name in values}
    return Settings(**given, **fixed)
