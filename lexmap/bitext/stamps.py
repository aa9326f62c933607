"""Counters, ids and time stamps at the ends of lines, as subtitles and exports have them.

Equal numbers are strong evidence to the aligner. That helps where both texts share their stamps,
as with verses. It misleads where each text numbers its own lines.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple, Self

import numpy as np
import regex

from lexmap.arrays import Ints
from lexmap.bitext.groups import DOUBTFUL, Group

_NUMBER = r"(?P<number>\d{1,20}+(?:[.:,/_-]\d{1,20}+){0,8})"
# “17”, “[00:01.20]”, “s17” or “Gen 1:1”, with any separator, such as the arrow between two times.
_AT_START = regex.compile(
    rf"^\W{{0,5}}(?P<label>[\p{{L}}_]{{1,20}}\W{{0,2}})?{_NUMBER}(?:[\]).:,;|]|\s+[-=>|]+(?=\s))*\s*"
)
_AT_END = regex.compile(rf"(?r)[\s,;|(\[#]+{_NUMBER}[\])]?\s*$")
_DIGITS = regex.compile(r"\d+")
_MOST_AT_AN_END = 5  # stamps
_FEWEST, _LEAST_SHARE = 4, 0.1  # of a text's sentences must have a stamp
_RISING = 0.9  # the share of a series' steps that do not fall, except to start again
_AGREEING = 0.95  # the share of groups whose two sides have the same stamp, if it is shared
_LONGEST_DISAGREEMENT = 2  # groups in a row. After two counters part, they stay apart for longer.


class Stamp(NamedTuple):
    series: str  # the same for stamps of one form at one place in their lines
    numbers: tuple[int, ...]
    text: str


@dataclass(frozen=True)
class StampedText:
    """One side of a document, with the stamps taken off its sentences.

    A line that holds only stamps is no sentence here. Its stamps go to the next one.
    """

    sentences: list[str]
    stamps: list[list[Stamp]]  # of each sentence
    cuts: Ints  # each cut between these sentences, counted in the original ones

    @classmethod
    def of(cls, originals: Sequence[str]) -> Self:
        texts = list(originals)
        found: list[list[Stamp]] = [[] for _ in texts]
        for end, pattern in enumerate((_AT_START, _AT_END)):
            for depth in range(_MOST_AT_AN_END):
                if not (stamps := _rising_series(texts, pattern, f"{end} {depth}")):
                    break
                for at, stamp in stamps.items():
                    found[at].append(stamp)
                    texts[at] = pattern.sub("", texts[at], count=1)
        kept = [at for at, text in enumerate(texts) if text or not found[at]]
        if not kept:
            return cls(list(originals), [[] for _ in texts], np.arange(len(texts) + 1))
        cuts = [0, *(at + 1 for at in kept[:-1]), len(texts)]
        own = [[stamp for line in found[a:b] for stamp in line] for a, b in pairwise(cuts)]
        return cls([texts[at] for at in kept], own, np.array(cuts))

    @property
    def series(self) -> set[str]:
        return {stamp.series for stamps in self.stamps for stamp in stamps}

    def with_stamps(self, series: Collection[str]) -> list[str]:
        """Return the sentences, with the stamps of these series in front."""
        return [
            " ".join([*(stamp.text for stamp in stamps if stamp.series in series), sentence])
            for sentence, stamps in zip(self.sentences, self.stamps, strict=True)
        ]


def _rising_series(
    texts: Sequence[str], pattern: regex.Pattern[str], place: str
) -> dict[int, Stamp]:
    """Return the numbers at one end of the texts that count up, by the text's position."""
    by_series: dict[str, dict[int, Stamp]] = defaultdict(dict)
    for at, text in enumerate(texts):
        if match := pattern.search(text):
            number, label = match["number"], match.groupdict().get("label") or ""
            series = f"{place} {label}{_DIGITS.sub('0', number)}"
            by_series[series][at] = Stamp(series, tuple(map(int, _DIGITS.findall(number))), number)
    found: dict[int, Stamp] = {}
    for stamps in by_series.values():
        numbers = (stamp.numbers for stamp in stamps.values())
        rises = [first <= second or second[-1] <= 1 for first, second in pairwise(numbers)]
        if len(stamps) >= _FEWEST and np.mean(rises) >= _RISING:
            found |= stamps
    return found if len(found) >= _LEAST_SHARE * len(texts) else {}


def shared_series(texts: Sequence[StampedText], groups: Sequence[Group]) -> list[set[str]]:
    """Return each side's series that the other side has too, by groups found without stamps."""
    agreements: list[dict[str, list[bool]]] = [defaultdict(list), defaultdict(list)]
    for group in groups:
        if group.confidence < DOUBTFUL or not all(group.pairing):
            continue
        sides = [
            [stamp for stamps in side for stamp in stamps]
            for side in group.sentences([text.stamps for text in texts])
        ]
        for own, other, agreement in zip(sides, sides[::-1], agreements, strict=True):
            opposite = {stamp.numbers for stamp in other}
            for series in {stamp.series for stamp in own}:
                numbers = {stamp.numbers for stamp in own if stamp.series == series}
                agreement[series].append(bool(numbers & opposite))
    return [{series for series, own in side.items() if _is_shared(own)} for side in agreements]


def _is_shared(agreements: Sequence[bool]) -> bool:
    runs = [len(list(run)) for agrees, run in groupby(agreements) if not agrees]
    is_steady = max(runs, default=0) <= _LONGEST_DISAGREEMENT
    return is_steady and sum(agreements) >= _AGREEING * len(agreements)
