"""Texts whose lines carry counters or time stamps."""

import random

import pytest

from lexmap.bitext.aligning import align
from tests.support.bitexts import parallel
from tests.support.world import command


def without_numbers(count):
    """Two texts with nothing in common, of which the second has lost its lines 20 to 22."""
    source, target = ([one.rstrip("0123456789. ") + "." for one in own] for own in parallel(count))
    return source, target[:20] + target[23:]


def pairings(source, target):
    return [group.pairing for group in align([(source, target)])[0].groups]


def times(number):
    return " --> ".join(f"00:{at // 20:02}:{at % 20 * 3:02},500" for at in (number, number + 1))


@pytest.mark.parametrize(
    "form",
    [
        *("{n}\t{text}", "s{n:04} {text}", "{n},{text}", "{text}\t{n}", "{n} {times} {text}"),
        *('<s id="{n}">{text}</s>', "news.txt:{n}: {text}", "{text} [line {n}]", "{left} {text}"),
    ],
)
def test_each_texts_own_numbers_do_not_steer_the_aligner(form):
    texts = without_numbers(100)
    numbered = (
        [
            form.format(n=n, left=200 - n, times=times(n), text=text)
            for n, text in enumerate(side, 1)
        ]
        for side in texts
    )
    [plain], [found] = align([texts]), align([tuple(numbered)])
    assert [group.pairing for group in found.groups] == [group.pairing for group in plain.groups]
    assert (found.groups, found.omissions) == (plain.groups, plain.omissions)


@pytest.mark.parametrize("cue", ["", " align:start position:0%"])
def test_stamps_on_lines_of_their_own_go_with_the_next_sentence(cue):
    texts = without_numbers(100)
    subtitles = (
        [line for n, text in enumerate(side, 1) for line in (str(n), times(n) + cue, text)]
        for side in texts
    )
    assert pairings(*subtitles) == [
        tuple(tuple(3 * at + line for at in side for line in range(3)) for side in group)
        for group in pairings(*texts)
    ]


def test_shared_times_still_help_beside_counters_that_are_not_shared():
    source, target = parallel(120)
    chance, lost = random.Random(0), range(10, 120, 10)
    for at in lost:  # only its time can tell this line from the one before
        source[at] = source[at - 1]
    kept = [at for at in range(120) if at not in lost or chance.random() < 0.2]
    found = pairings(
        [f"{at + 1} {times(at)} {text}" for at, text in enumerate(source)],
        [f"{n + 1} {times(at)} {target[at - (at in lost)]}" for n, at in enumerate(kept)],
    )
    right = {((at,), (n,)) for n, at in enumerate(kept)}
    assert len(right.intersection(found)) >= len(right) - 1


def test_a_text_of_nothing_but_numbers_is_aligned():
    lines = [str(number) for number in range(10)]
    assert [at for source, _ in pairings(lines, lines) for at in source] == [*range(10)]


def test_a_numbered_heading_stays_a_sentence_of_its_own():
    sides = [
        [line for n in range(20) for line in (f"{word} {n + 1}", *side[3 * n : 3 * n + 3])]
        for word, side in zip(("Article", "Pasal"), parallel(60), strict=True)
    ]
    assert pairings(*sides) == [((at,), (at,)) for at in range(80)]


def test_fitting_does_not_see_the_stamps(world):
    texts = without_numbers(40)
    gold = "".join(f"[{at}]:[{at - 3 * (at > 20)}]\n" for at in (*range(20), *range(23, 40)))
    said = []
    for form in ("{text}", "{n}\t{text}"):
        paths = [
            world.write(name, "\n".join(form.format(n=n, text=t) for n, t in enumerate(side, 1)))
            for name, side in zip("ab", texts, strict=True)
        ]
        options = "--gold", world.write("gold", gold), "--fit", "--encoder", "none"
        said.append(command("align", *paths, *options, "--out", world.files / "out"))
    assert said[0] == said[1] and "RMS error" in said[0]
