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
Identifiers = Sequence[tuple[Identifier, slice]]  # each with the pairs that it may judge

_STEP = translatable("Checking the pairs")
_READ = 600  # characters. Of a longer passage, some excerpts of this length are read.
_EXCERPTS = 6  # short ones from all through a long passage, by which its language is told
_SHORTEST_NOTICE, _LONGEST_NOTICE = 100, 2000  # characters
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
    excerpts = _unshared(*folded)
    identifiers = list(_identifiers(excerpts, languages, samples))
    bodies = _without_notices(folded, languages, identifiers)
    excerpts = excerpts if bodies == folded else _unshared(*bodies)
    swapped, foreign = _by_language(excerpts, languages, identifiers)
    mark(Fault.SWAPPED, swapped)
    mark(Fault.WRONG_LANGUAGE, foreign)
    is_repeat = np.ones(len(faults), bool)
    keys = paired(*(np.unique(text_digests(side), return_inverse=True)[1] for side in folded))
    is_repeat[np.unique(keys, return_index=True)[1]] = False
    faults[is_repeat & (faults == Fault.SWAPPED)] = 0  # or mending it would leave the repeat
    mark(Fault.DUPLICATE, is_repeat)
    progress(_STEP, 0.6)
    if len(rest := np.flatnonzero(faults == 0)) >= 3:
        kept = [[side[at] for at in rest] for side in bodies]
        faults[rest[_mismatched(kept, languages, list(translations))]] = Fault.MISMATCHED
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
    """Return excerpts without the words that both sides have, which are mostly names."""
    sides: tuple[list[str], list[str]] = [], []
    for pair in zip(sources, targets, strict=True):
        one, other = (_LETTERS.findall(_spread(text)) for text in pair)
        shared = set(one).intersection(other)
        for side, words in zip(sides, (one, other), strict=True):
            side.append(" ".join(word for word in words if word not in shared))
    return sides


def _without_notices(
    sides: Sequence[list[str]], languages: tuple[str, str], identifiers: Identifiers
) -> list[list[str]]:
    """Return the passages without a notice, such as a copyright, that only one side has.

    That is a start or an end in another language, as long as the side is longer than it should be.
    """
    bodies = [list(side) for side in sides]
    sizes = np.array([[len(text) + 1 for text in side] for side in sides])
    for side, language in enumerate(languages):
        usual = np.median(sizes[side] / sizes[1 - side]) if sizes.shape[1] >= 3 else 1
        excess = (sizes[side] - usual * sizes[1 - side]).astype(int)
        may_have_one = (excess >= _SHORTEST_NOTICE) & (excess <= _LONGEST_NOTICE)
        for identifier, part in identifiers:
            places = np.arange(len(excess))[part][may_have_one[part]].tolist()
            if not places:
                continue
            texts = [(sides[side][at], int(excess[at])) for at in places]
            ends = [end for text, size in texts for end in (text[:size], text[-size:])]
            scores = identifier.scores([" ".join(_LETTERS.findall(end)) for end in ends])
            leads = scores.max(axis=1) - scores[:, identifier.languages.index(language)]
            for at, (text, size), lead in zip(places, texts, leads.reshape(-1, 2), strict=True):
                if lead.max() > _MARGIN:
                    bodies[side][at] = text[size:] if lead[0] >= lead[1] else text[:-size]
    return bodies


def _by_language(
    sides: Sides, languages: tuple[str, str], identifiers: Identifiers
) -> tuple[Bools, Bools]:
    """Which pairs are swapped, and which have a side in another language."""
    swapped, foreign = np.zeros((2, len(sides[0])), bool)
    for identifier, part in identifiers:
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


def _mismatched(
    sides: Sequence[Sequence[str]],
    languages: tuple[str, str],
    translations: Sequence[tuple[str, str]],
) -> Bools:
    """Return which pairs are unlikely to be translations, by their lengths and their words.

    Long passages are compared by their starts. If those differ, as when one has a preface, their
    ends must clearly match.
    """
    ones, others = (np.array(list(map(len, side))) for side in sides)
    by_length = _length_odds(ones, others)

    def by_words(excerpt: slice) -> Floats:
        sources, targets = ([text[excerpt] for text in side] for side in sides)
        odds = _word_odds(Bitext([(sources, targets)], languages, translations))
        # Long passages share many words by chance.
        return odds - _CHANCE_SHARE * max(float(np.median(odds)) - _SENTENCE_ODDS, 0)

    by_start, is_long = by_words(slice(_READ)), ones > _READ
    # An excerpt cannot excuse the lengths of long passages.
    found = np.where(is_long, np.minimum(by_start, by_length), by_start + by_length) < _UNLIKELY
    if (may_end_alike := found & is_long & (by_length >= _UNLIKELY)).any():
        found &= ~(may_end_alike & (by_words(slice(-_READ, None)) > -_UNLIKELY))
    return np.asarray(found)


def _word_odds(bitext: Bitext) -> Floats:
    vocabulary, starts = Vocabulary(bitext), np.arange(len(bitext.axes[0]))[:, None].repeat(2, 1)
    vocabulary.learn(starts, starts + 1)
    return vocabulary.odds(starts, starts + 1)


def _length_odds(ones: Ints, others: Ints) -> Floats:
    """Student's t for the logarithm of the lengths' ratio, against that of any two passages."""
    ratios = np.log((others + 10) / (ones + 10))
    ratios -= np.median(ratios)
    spread = max(1.5 * np.median(np.abs(ratios)), 0.08)
    by_chance = max(np.sqrt(2) * np.log(ones + 10).std(), 0.6)
    as_pair = -3 * np.log1p((ratios / spread) ** 2 / 5) - np.log(spread)
    return np.asarray(as_pair + np.minimum((ratios / by_chance) ** 2, 1) / 2 + np.log(by_chance))
