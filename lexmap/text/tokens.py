"""Tokens, as the paper cuts them: dots, apostrophes and hyphens stay inside a token."""

import regex

from lexmap.lexicon import fold_text

_TOKEN = r"[\p{L}\p{M}\p{N}]+(?:[.'\-][\p{L}\p{M}\p{N}]+)*"
_TOKEN_OR_BREAK = regex.compile(_TOKEN + r"|\n")


def tokenize(text: str) -> list[str]:
    """Lower-case tokens. A line break is a token too, so that no phrase can span one."""
    return _TOKEN_OR_BREAK.findall(fold_text(text))
