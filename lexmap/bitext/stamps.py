"""Counters, ids and time stamps at the ends of lines, as subtitles and exports have them.

Equal numbers are strong evidence to the aligner. That helps where both texts share their stamps,
as with verses. It misleads where each text numbers its own lines.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple, Self

import numpy as np
import regex
from rapidfuzz.distance import Prefix

from lexmap.arrays import Ints
from lexmap.bitext.groups import DOUBTFUL, Group, Pairing

_NUMBER = r"(?P<number>\d{1,20}+(?:[.:,/_-]\d{1,20}+){0,8})"
# The number nearest to an end of the line. Its label is what stands between them, if anything:
# “Gen ” in “Gen 1:1”, “<s id="” in a tag, or the bracket after a time.
_AT_START = regex.compile(rf"^(?P<label>\D{{0,60}}+){_NUMBER}")
_AT_END = regex.compile(
    rf"(?<![\d.:/_-]|\d,){_NUMBER}(?P<label>[^\d\p{{Sentence_Terminal}}]{{0,20}}+)$"
)
_CUT_WORD = regex.compile(r"(?r)\w+$")
_END_OF_SENTENCE = regex.compile(r"^.*\p{Sentence_Terminal}|^\w+")
_ONLY_WORDS = regex.compile(r"\W*\p{L}[\p{L}\p{M}\s]*\W*")
_DIGITS = regex.compile(r"\d+")
_MOST_AT_AN_END = 5  # stamps
_FEWEST, _LEAST_SHARE = 4, 0.1  # of a text's sentences must have a stamp
_ONE_WAY = 0.9  # the share of a series' steps that go its way, or start it again
_AGREEING = 0.95  # the share of groups whose two sides have the same stamp, if it is shared
_LONGEST_DISAGREEMENT = 2  # groups in a row. After two counters part, they stay apart for longer.


class Stamp(NamedTuple):
    series: str  # the same for stamps of one form at one place in their lines
    numbers: tuple[int, ...]
    text: str
    start: int  # in its line, as that was when the stamp was taken off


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
                if not (stamps := _counting_series(texts, pattern, f"{end} {depth}")):
                    break
                for at, stamp in stamps.items():
                    found[at].append(stamp)
                    texts[at] = (
                        texts[at][: stamp.start] + texts[at][stamp.start + len(stamp.text) :]
                    )
        texts = _without_frames(texts, found)
        kept = [at for at, text in enumerate(texts) if text or not found[at]]
        if not kept:
            return cls(list(originals), [[] for _ in texts], np.arange(len(texts) + 1))
        cuts = [0, *(at + 1 for at in kept[:-1]), len(texts)]
        own = [[stamp for line in found[a:b] for stamp in line] for a, b in pairwise(cuts)]
        return cls([texts[at] for at in kept], own, np.array(cuts))

    @property
    def series(self) -> set[str]:
        """Those whose numbers change. The “1” of “doc1-s17” says nothing about a line."""
        distinct = {(stamp.series, stamp.numbers) for stamps in self.stamps for stamp in stamps}
        return {
            series for series, count in Counter(name for name, _ in distinct).items() if count > 1
        }

    def with_stamps(self, series: Collection[str]) -> list[str]:
        """Return the sentences, with the stamps of these series in front."""
        return [
            " ".join([*(stamp.text for stamp in stamps if stamp.series in series), sentence])
            for sentence, stamps in zip(self.sentences, self.stamps, strict=True)
        ]


def without_stamps(
    texts: Sequence[Sequence[str]], pairings: Sequence[Pairing]
) -> tuple[tuple[list[str], list[str]], list[Pairing]]:
    """Return a document's two sides without their stamps, and its groups counted in those."""
    source, target = map(StampedText.of, texts)

    def renumbered(text: StampedText, originals: Sequence[int]) -> tuple[int, ...]:
        owners = text.cuts.searchsorted(originals, "right") - 1
        return tuple(sorted(set(owners.tolist())))

    bare = [(renumbered(source, ones), renumbered(target, others)) for ones, others in pairings]
    return (source.sentences, target.sentences), list(dict.fromkeys(bare))


def _counting_series(
    texts: Sequence[str], pattern: regex.Pattern[str], place: str
) -> dict[int, Stamp]:
    """Return the numbers at one end of the texts that count up or down, by the text's position."""
    by_series: dict[str, dict[int, Stamp]] = defaultdict(dict)
    for at, text in enumerate(texts):
        if match := pattern.search(text):
            number = match["number"]
            series = f"{place} {match['label']}{_DIGITS.sub('0', number)}"
            numbers = tuple(map(int, _DIGITS.findall(number)))
            by_series[series][at] = Stamp(series, numbers, number, match.start("number"))
    found: dict[int, Stamp] = {}
    for stamps in by_series.values():
        counted = [stamp.numbers for stamp in stamps.values()]
        if len(stamps) >= _FEWEST and (_counts_up(counted) or _counts_up(counted[::-1])):
            found |= stamps
    return found if len(found) >= _LEAST_SHARE * len(texts) else {}


def _counts_up(numbers: Sequence[tuple[int, ...]]) -> bool:
    rises = [first <= second or second[-1] <= 1 for first, second in pairwise(numbers)]
    return sum(rises) >= _ONE_WAY * len(rises)


def _without_frames(texts: Sequence[str], stamps: Sequence[Sequence[Stamp]]) -> list[str]:
    """Return the texts without what all lines of a series begin and end with, such as tags.

    A line that recurs is all frame, as a subtitle's “--> align:start” is. But a heading such as
    “Article 1” keeps its word, so that it is still a sentence.
    """
    bare = [text.strip() if own else text for text, own in zip(texts, stamps, strict=True)]
    by_series: dict[str, list[int]] = defaultdict(list)
    for at, own in enumerate(stamps):
        if own and bare[at]:
            by_series[own[0].series].append(at)
    for places in by_series.values():
        if len(lines := [bare[at] for at in places]) < _FEWEST:
            continue
        start = _CUT_WORD.sub("", _common_start(lines))
        end = _END_OF_SENTENCE.sub("", _common_start([line[::-1] for line in lines])[::-1])
        repeats = Counter(lines)
        for at, line in zip(places, lines, strict=True):
            if repeats[line] < max(_FEWEST, _LEAST_SHARE * len(lines)):
                bare[at] = line.removeprefix(start).removesuffix(end).strip()
            elif not _ONLY_WORDS.fullmatch(line):
                bare[at] = ""
    return bare


def _common_start(lines: Sequence[str]) -> str:
    return lines[0][: Prefix.similarity(min(lines), max(lines))]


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
        sentences = group.sentences([text.sentences for text in texts])
        for side, (own, agreement) in enumerate(zip(sides, agreements, strict=True)):
            # A chronicle's years open its sentences, but a translation may have them anywhere.
            inside = _DIGITS.findall(" ".join(sentences[1 - side]))
            opposite = {stamp.numbers for stamp in sides[1 - side]}
            opposite |= {(int(number),) for number in inside if len(number) <= 20}
            for series in {stamp.series for stamp in own}:
                numbers = {stamp.numbers for stamp in own if stamp.series == series}
                agreement[series].append(bool(numbers & opposite))
    return [
        {series for series in text.series if side[series] and _is_shared(side[series])}
        for text, side in zip(texts, agreements, strict=True)
    ]


def _is_shared(agreements: Sequence[bool]) -> bool:
    runs = [len(list(run)) for agrees, run in groupby(agreements) if not agrees]
    is_steady = max(runs, default=0) <= _LONGEST_DISAGREEMENT
    return is_steady and sum(agreements) >= _AGREEING * len(agreements)
