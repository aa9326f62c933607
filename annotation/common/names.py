"""The names that people give to resources, studies, runs and each other."""

import re
from typing import Any, TypeVar

from django.db import models

from lexmap.errors import InputError, excerpt

MAX_LENGTH = 100
M = TypeVar("M", bound=models.Model)


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not (re.match(r"\w", name) and name.isprintable() and len(name) <= MAX_LENGTH):
        raise InputError(
            "“{name}” cannot be a name. Start with a letter or a digit, "
            "and use at most {limit} characters.",
            name=excerpt(text),
            limit=MAX_LENGTH,
        )
    return name


def by_name(rows: models.QuerySet[M], name: str) -> M:
    """For commands, where a wrong name should be answered with the right ones."""
    found = rows.filter(name=name).first() or rows.filter(name__iexact=name.strip()).first()
    if found is None:
        raise InputError(
            "“{name}” was not found. Choose from: {names}.", name=name, names=listed(rows) or "—"
        )
    return found


def listed(rows: models.QuerySet[Any]) -> str:
    return ", ".join(rows.order_by("name").values_list("name", flat=True))
