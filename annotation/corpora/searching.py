"""Pairs of passages that hold some keywords, cut down to the part around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotation.corpora.indexes import Indexes
from annotation.resources.models import Resource
from lexmap.arrays import Ints
from lexmap.text.concordance import Hits, together

Keywords = Sequence[tuple[int, str]]  # each with its side

_AROUND = 160  # characters to either side, in a long passage


class Line(NamedTuple):
    corpus: Resource
    document: str
    score: float
    sides: list[tuple[str, list[tuple[str, bool]]]]  # the language, and pieces that are hits or not


def keywords_in(*queries: str) -> Keywords:
    """Each side's. Spaces and commas part them, except within quotation marks."""
    found = (
        (side, quoted or bare)
        for side, query in enumerate(queries)
        for quoted, bare in re.findall(
            r'["“]([^"”]*)["”]|((?:[^\s,，、"“”]|(?<=\d),(?=\d))+)', query
        )
    )
    return [one for one in dict.fromkeys(found) if one[1].strip()]


def search(indexes: Indexes, keywords: Keywords, ranking: str) -> Hits:
    return together(indexes.sides[side].find(word, ranking) for side, word in keywords)


def lines(indexes: Indexes, found: Sequence[tuple[Keywords, Hits, int]]) -> Iterator[Line]:
    """For each: its keywords, their hits, and which of those."""
    for keywords, hits, at in found:
        pair = int(hits.passages[at])
        texts = [side[pair] for side in indexes.texts]
        spans = _spans(indexes, keywords, hits.places[:, at])
        # A side without a hit shows the part that lies as far into it.
        share = next(own[0][0] / len(text) for own, text in zip(spans, texts, strict=True) if own)
        pieces = (_pieces(text, own, share) for text, own in zip(texts, spans, strict=True))
        sides = list(zip(indexes.languages, map(list, pieces), strict=True))
        yield Line(indexes.corpus_of(pair), indexes.documents[pair], float(hits.scores[at]), sides)


def _spans(indexes: Indexes, keywords: Keywords, places: Ints) -> list[list[tuple[int, int]]]:
    spans: list[list[tuple[int, int]]] = [[], []]
    for (side, word), place in zip(keywords, places.tolist(), strict=True):
        spans[side].append(indexes.sides[side].span(word, place))
    return [sorted(own) for own in spans]


def _pieces(text: str, spans: list[tuple[int, int]], share: float) -> Iterator[tuple[str, bool]]:
    if not text:  # the other side's sentence has no translation
        return
    done = 0
    for start, end in spans or [(round(share * len(text)),) * 2]:
        gap = text[done:start]
        if len(gap) > 2.5 * _AROUND:
            gap = f"{gap[: _AROUND * bool(done)]} … {gap[-_AROUND:]}"
        yield from ((gap, False), (text[max(start, done) : end], True))
        done = max(end, done)
    rest = text[done:]
    yield f"{rest[:_AROUND]} …" if len(rest) > 2.5 * _AROUND else rest, False
