"""Tokens, as the paper cuts them: dots, apostrophes and hyphens stay inside a token."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import regex

from lexmap.arrays import Ints, ranges
from lexmap.lexicon import fold_text

# Scripts that put no space between words, for a character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"

_TOKEN = r"[\p{L}\p{M}\p{N}]+(?:[.'\-][\p{L}\p{M}\p{N}]+)*"
_TOKEN_OR_BREAK = regex.compile(_TOKEN + r"|\n")
_UNSPACED_LETTER = regex.compile(f"[{UNSPACED}]")
_BEYOND_SPACED_SCRIPTS = re.compile("[\u0e00-\u1fff\u2e80-\U0010ffff]")  # a far quicker search
_BATCH = 2**21  # characters

Segment = Callable[[str], list[str]]  # cuts a token into words, in a script without spaces


def is_unspaced(text: str) -> bool:
    """Whether any of it is in a script that puts no space between words."""
    first = not text.isascii() and _BEYOND_SPACED_SCRIPTS.search(text)
    return bool(first and _UNSPACED_LETTER.search(text, first.start()))


def tokenize(text: str, segment: Segment | None = None) -> list[str]:
    """Lower-case tokens. A line break is a token too, so that no phrase can span one."""
    tokens = _TOKEN_OR_BREAK.findall(text := fold_text(text))
    if segment and is_unspaced(text):
        return [word for token in tokens for word in segment(token)]
    return tokens


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<i4")


def distinct_tokens(texts: Iterable[str]) -> set[str]:
    chunks = {chunk for batch in _batches(texts) for chunk in set(" ".join(batch).split())}
    return set(tokenize(" ".join(chunks)))


class Numbered(NamedTuple):
    """Some texts' tokens, end to end. Each text ends in a line break."""

    tokens: Ints
    owners: Ints  # the text that each token is from, counted from 0
    texts: int


def numbered(
    texts: Iterable[str], number: Callable[[str], int], segment: Segment | None = None
) -> Iterator[Numbered]:
    """`tokenize` for much text, a batch at a time, with each token turned into its `number`.

    Cutting at spaces is far quicker than the pattern, so that reads each distinct chunk just once.
    """
    chunks: dict[str, int] = defaultdict(count(1).__next__, {"\n": 0})
    parts, sizes = np.array([number("\n")]), np.ones(1, np.int64)  # the chunks' tokens
    for batch in _batches(texts):
        pieces = ("\n".join(batch) + "\n").replace("\n", " \n ").split(" ")
        found = np.fromiter(map(chunks.__getitem__, pieces), np.int64, len(pieces))
        new = tokenize("".join(chunk + "\n" for chunk in islice(chunks, len(sizes), None)), segment)
        ends = np.flatnonzero([token == "\n" for token in new])
        sizes = np.append(sizes, np.diff(ends, prepend=-1) - 1)
        parts = np.append(parts, np.array([number(one) for one in new if one != "\n"], np.int64))
        places = ranges((np.cumsum(sizes) - sizes)[found], sizes[found])
        text_of_line = np.repeat(np.arange(len(batch)), [text.count("\n") + 1 for text in batch])
        breaks = places == 0
        yield Numbered(parts[places], text_of_line[np.cumsum(breaks) - breaks], len(batch))


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + 1) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
