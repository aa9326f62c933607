"""The one error that is the user's to mend."""

from collections.abc import Callable, Collection
from string import Formatter
from typing import Self

MAX_DEPTH = 30  # of entries and senses within each other


def translatable(text: str) -> str:
    """Mark text for the message catalogue. The web app translates it; the library does not."""
    return text


class InputError(Exception):
    """Input that cannot be used, with the cause and, for a file, the place.

    The message stays a template until it is shown, so that it can be shown in any language.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values
        self.file = ""
        self.row = 0
        self.word = ""

    def at(self, file: str, row: int = 0, word: str = "") -> Self:
        """Set the place. The row's word helps to find it in a sheet that was sorted since."""
        self.file, self.row, self.word = file, row, word
        return self

    def describe(
        self, translate: Callable[[str], str] = str, style: Formatter | None = None
    ) -> str:
        cause = (style or Formatter()).format(translate(self.template), **self.values)
        if self.row and self.word:
            place = translate(translatable("{file}, row {row}: {cause} The row holds “{word}”."))
            return place.format(file=self.file, row=self.row, word=self.word, cause=cause)
        if self.row:
            place = translate(translatable("{file}, row {row}: {cause}"))
            return place.format(file=self.file, row=self.row, cause=cause)
        return f"{self.file}: {cause}" if self.file else cause

    def __str__(self) -> str:
        return self.describe()


def excerpt(text: str, length: int = 60) -> str:
    """Enough of a user's text to recognise it in a message."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def require_one_of(text: str, names: Collection[str]) -> None:
    if text not in names:
        raise InputError(
            "“{text}” is not one of: {names}.", text=excerpt(text), names=", ".join(names)
        )


def too_deep() -> InputError:
    return InputError("It is nested more than {limit} levels deep.", limit=MAX_DEPTH)
