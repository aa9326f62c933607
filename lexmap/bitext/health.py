"""What is wrong with the pairs of a parallel corpus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import regex
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from lexmap.arrays import Bools, Floats, Ints, paired, text_digests
from lexmap.bitext.bitext import Bitext
from lexmap.bitext.faults import Fault
from lexmap.bitext.vocabulary import Vocabulary
from lexmap.errors import translatable
from lexmap.lexicon import fold
from lexmap.progress import Progress, silent
from lexmap.text.identifier import Identifier

Sides = tuple[Sequence[str], Sequence[str]]

_STEP = translatable("Checking the pairs")
_READ = 600  # characters. Of a longer passage, some excerpts of this length are read.
_EXCERPTS = 6  # short ones from all through a long passage, by which its language is told
_FEWEST_BYTES = 25  # of letters. Names, titles and formulas are shorter, and of no language.
_FEWEST_PAIRS = 20  # from which the corpus can be its own measure
_OWN_SAMPLE = 1000
_MARGIN = 0.6  # by which another language must lead
_UNFAMILIAR = 0.47  # below the usual familiarity. It is strict, since the pair may be dropped.
_UNLIKELY = -3.0  # the logarithm of the odds of being a translation
_SENTENCE_ODDS, _CHANCE_SHARE = 20.0, 0.4  # of the usual odds above those, so much is taken off
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def check_pairs(
    sides: Sides,
    languages: tuple[str, str],
    samples: Mapping[str, Sequence[str]],
    translations: Iterable[tuple[str, str]] = (),
    progress: Progress = silent,
) -> Ints:
    """Each pair's first `Fault`, or 0. `samples` are texts whose language is known."""
    progress(_STEP, 0)
    folded = [[fold(text) for text in side] for side in sides]
    faults = np.zeros(len(sides[0]), np.int8)

    def mark(fault: Fault, found: Bools) -> None:
        faults[found & (faults == 0)] = fault

    parts = ([" ".join(_start_middle_end(text)) for text in side] for side in folded)
    mark(Fault.UNTRANSLATED, _untranslated(*parts))
    progress(_STEP, 0.1)
    swapped, foreign = _by_language(
        _unshared(*(list(map(_spread, side)) for side in folded)), languages, samples
    )
    mark(Fault.SWAPPED, swapped)
    mark(Fault.WRONG_LANGUAGE, foreign)
    is_repeat = np.ones(len(faults), bool)
    keys = paired(*(np.unique(text_digests(side), return_inverse=True)[1] for side in folded))
    is_repeat[np.unique(keys, return_index=True)[1]] = False
    faults[is_repeat & (faults == Fault.SWAPPED)] = 0  # or mending it would leave the repeat
    mark(Fault.DUPLICATE, is_repeat)
    progress(_STEP, 0.6)
    if len(rest := np.flatnonzero(faults == 0)) >= 3:
        sources, targets = ([side[at] for at in rest] for side in folded)
        by_words = _word_odds((sources, targets), languages, translations)
        ones, others = (np.array([len(side[at]) for at in rest]) for side in folded)
        # Long passages share many words by chance, and their starts cannot excuse their lengths.
        by_words -= _CHANCE_SHARE * max(float(np.median(by_words)) - _SENTENCE_ODDS, 0)
        odds = np.array([by_words, _length_odds(ones, others)])
        faults[rest[np.where(ones > _READ, odds.min(axis=0), odds.sum(axis=0)) < _UNLIKELY]] = (
            Fault.MISMATCHED
        )
    return faults


def _start_middle_end(text: str) -> list[str]:
    """Return a long text's start, middle and end, and a short one whole."""
    if (spare := len(text) - _READ) <= 0:
        return [text]
    return [text[first : first + _READ] for first in (0, spare // 2, spare)]


def _spread(text: str) -> str:
    """Return evenly spaced excerpts, so that a copyright notice cannot decide the language."""
    if len(text) <= _READ:
        return text
    size, step = _READ // _EXCERPTS, len(text) // _EXCERPTS
    firsts = (number * step + (step - size) // 2 for number in range(_EXCERPTS))
    return " ".join(text[first : first + size] for first in firsts)


def _untranslated(sources: Sequence[str], targets: Sequence[str]) -> Bools:
    is_copy = cpdist(sources, targets, scorer=Indel.normalized_similarity, score_cutoff=0.92) > 0
    for at in np.flatnonzero(is_copy).tolist():
        is_copy[at] = _is_long("".join(_LETTERS.findall(sources[at])))
    return np.asarray(is_copy | [not all(pair) for pair in zip(sources, targets, strict=True)])


def _is_long(letters: str) -> bool:
    return len(letters.encode()) >= _FEWEST_BYTES


def _unshared(sources: Sequence[str], targets: Sequence[str]) -> Sides:
    """Without the words that both sides have, which are mostly names."""
    sides: tuple[list[str], list[str]] = [], []
    for pair in zip(sources, targets, strict=True):
        one, other = (_LETTERS.findall(text) for text in pair)
        shared = set(one).intersection(other)
        for side, words in zip(sides, (one, other), strict=True):
            side.append(" ".join(word for word in words if word not in shared))
    return sides


def _by_language(
    sides: Sides, languages: tuple[str, str], samples: Mapping[str, Sequence[str]]
) -> tuple[Bools, Bools]:
    """Which pairs are swapped, and which have a side in another language."""
    swapped, foreign = np.zeros((2, len(sides[0])), bool)
    for identifier, part in _identifiers(sides, languages, samples):
        own = [identifier.languages.index(one) for one in languages]
        leads = []
        for side, language in enumerate(languages):
            texts = sides[side][part]
            scores, is_long = identifier.scores(texts), np.array(list(map(_is_long, texts)))
            leads.append(scores[:, own[1 - side]] - scores[:, own[side]])
            # A language that nothing has been learnt of shows only in being unlike the right one.
            familiarity = identifier.familiarity(texts, language)
            is_odd = familiarity < np.median([0, *familiarity[is_long]]) - _UNFAMILIAR
            foreign[part] |= is_long & (
                is_odd | (scores.max(axis=1) - scores[:, own[side]] > _MARGIN)
            )
        swapped[part] = (np.min(leads, axis=0) > 0) & (np.sum(leads, axis=0) > 2 * _MARGIN)
    return swapped, foreign


def _identifiers(
    sides: Sides, languages: tuple[str, str], samples: Mapping[str, Sequence[str]]
) -> Iterator[tuple[Identifier, slice]]:
    """A language without a sample is learnt from the corpus: from each half, for the other."""
    unknown = [side for side, language in enumerate(languages) if not samples.get(language)]
    if not unknown:
        yield Identifier.learn(samples), slice(None)
    elif (count := len(sides[0])) >= _FEWEST_PAIRS:
        step = 2 * (count // (2 * _OWN_SAMPLE) + 1)
        for half in (0, 1):
            own = {languages[side]: sides[side][1 - half :: step] for side in unknown}
            yield Identifier.learn({**samples, **own}), slice(half, None, 2)


def _word_odds(
    sides: Sides, languages: tuple[str, str], translations: Iterable[tuple[str, str]]
) -> Floats:
    """Return each pair's odds by its words: for long passages, the best of three places."""
    excerpts = [
        (at, source, target)
        for at, pair in enumerate(zip(*sides, strict=True))
        for source, target in zip(*map(_start_middle_end, pair), strict=False)
    ]
    owners, sources, targets = zip(*excerpts, strict=True)
    vocabulary = Vocabulary(Bitext([(sources, targets)], languages, translations))
    starts = np.arange(len(owners))[:, None].repeat(2, 1)
    vocabulary.learn(starts, starts + 1)
    best = np.full(len(sides[0]), -np.inf)
    np.maximum.at(best, np.array(owners), vocabulary.odds(starts, starts + 1))
    return best


def _length_odds(ones: Ints, others: Ints) -> Floats:
    """Student's t for the logarithm of the lengths' ratio, against that of any two passages."""
    ratios = np.log((others + 10) / (ones + 10))
    ratios -= np.median(ratios)
    spread = max(1.5 * np.median(np.abs(ratios)), 0.08)
    by_chance = max(np.sqrt(2) * np.log(ones + 10).std(), 0.6)
    as_pair = -3 * np.log1p((ratios / spread) ** 2 / 5) - np.log(spread)
    return np.asarray(as_pair + np.minimum((ratios / by_chance) ** 2, 1) / 2 + np.log(by_chance))
