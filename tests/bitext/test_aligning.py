from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.alignment import by_lexmap, cuts_found
from benchmarks.bitexts import damaged, read_lines, text_berg
from lexmap.bitext.aligning import align
from lexmap.bitext.corrections import CORRECTIONS, corrected
from lexmap.bitext.groups import strict_f1
from lexmap.bitext.lattice import SHAPES, Lattice, Scores
from lexmap.bitext.parameters import METHODS
from lexmap.spaces.encoder import Encoder
from tests.support.bitexts import parallel


def every_path(lattice, scores, cell=(0, 0), last=None):
    """Each with its score and its groups. A run across does not follow another."""
    row, column = cell
    rows, columns = len(scores.alone[0]), len(scores.alone[1])
    if cell == (rows, columns):
        yield 0.0, []
    moves = [
        (
            (row + a, column + b),
            scores.groups[at, lattice.cell(*np.array([[row + a], [column + b]]))[0]],
            at,
        )
        for at, (a, b) in enumerate(SHAPES)
        if row + a <= rows and column + b <= columns
    ]
    for end in range(row + 1, rows + 1):
        moves.append(((end, column), scores.opening + scores.alone[0][row:end].sum(), "down"))
    for end in range(column + 1, columns + 1) if last != "across" else ():
        moves.append(((row, end), scores.opening + scores.alone[1][column:end].sum(), "across"))
    for end, score, kind in moves:
        for rest, path in every_path(lattice, scores, end, kind):
            yield score + rest, [(kind, cell, end), *path]


@given(st.integers(1, 3), st.integers(1, 3), st.integers(0, 999))
def test_the_lattice_agrees_with_listing_every_path(rows, columns, seed):
    bounds, chance = np.array([(0, 0), (rows, columns)]), np.random.default_rng(seed)
    lattice = Lattice.around(bounds, bounds, 0)
    alone = chance.normal(size=rows), chance.normal(size=columns)
    scores = Scores(chance.normal(size=(len(SHAPES), lattice.size)), alone, -1.0)
    paths, chances = list(every_path(lattice, scores)), lattice.chances(scores)
    weights = np.exp([score for score, _ in paths])
    assert chances.total == pytest.approx(np.log(weights.sum()))
    first_alone = [any(k == "down" and start[0] == 0 for k, start, _ in path) for _, path in paths]
    assert chances.alone[0][0] == pytest.approx(weights @ first_alone / weights.sum(), abs=1e-5)
    best = max(paths, key=lambda one: one[0])[1]
    found = [
        (one, other)
        for one, other in pairwise(lattice.best(scores).tolist())
        if all(np.subtract(other, one))
    ]
    assert found == [([*start], [*end]) for kind, start, end in best if isinstance(kind, int)]


SENTENCES = st.lists(st.sampled_from(["A b.", "1956 x", "…", "ก ข", "Ab cd ef gh ij."]), max_size=7)


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=25)
@given(st.lists(st.tuples(SENTENCES, SENTENCES), max_size=3))
def test_every_sentence_is_in_one_group_of_its_own_document(method, documents):
    documents = [*documents, (["One."], ["Satu."])]
    for document, aligned in zip(documents, align(documents, method=method), strict=True):
        for side, sentences in enumerate(document):
            assert [at for one in aligned.groups for at in one[side]] == [*range(len(sentences))]
        assert all(0 <= one.confidence <= 1 for one in aligned.groups)


def test_languages_with_no_word_in_common_are_aligned_by_what_the_text_teaches():
    known = damaged(*parallel(400), 0)
    [aligned] = align([known[:2]])
    assert strict_f1([([one.pairing for one in aligned.groups], known.gold)]) > 0.97
    assert cuts_found(known, aligned) == (2, 2, 2)


def test_unrelated_texts_are_doubtful_throughout_and_short_replies_are_paired():
    [unrelated] = align([(parallel(60)[0], parallel(60, seed=1)[1])])
    assert all(one.confidence < 0.8 for one in unrelated.groups if all(one.pairing))
    [replies] = align([(["Yes."] * 5, ["Ya."] * 5)])
    assert [one.pairing for one in replies.groups] == [((at,), (at,)) for at in range(5)]


def test_a_translation_that_is_cut_short_keeps_its_beginning():
    source, target = parallel(600)
    [aligned] = align([(source, target[:200])])
    assert [one.pairing for one in aligned.groups[:195]] == [((at,), (at,)) for at in range(195)]
    assert [(one.side, one.sentences >= 395) for one in aligned.omissions] == [(0, True)]


def test_an_encoder_finds_the_sentence_that_lengths_cannot(encoder):
    source = [
        "The dog sleeps in the garden.",
        "My mother cooks rice daily.",
        "It rains in the old city.",
    ]
    target = ["Anjing itu tidur di kebun.", "Hujan turun di kota tua."]
    [aligned] = align([(source, target)], encoders=[Encoder(encoder).encode])
    assert [one.pairing for one in aligned.groups] == [((0,), (0,)), ((1,), ()), ((2,), (1,))]


def test_strict_f1_leaves_lone_sentences_out_of_recall():
    gold = [((0,), (0,)), ((1, 2), (1,)), ((), (2,))]
    found = [((0,), (0,)), ((1,), (1,)), ((2,), ()), ((), (2,))]
    assert strict_f1([(found, gold)]) == 0.5  # 2 of 4, and 1 of 2


SIDES = st.tuples(*[st.lists(st.text("ab", min_size=1), max_size=3)] * 2)


@given(st.sampled_from(sorted(CORRECTIONS)), SIDES, SIDES, SIDES)
def test_a_correction_keeps_every_sentence_in_its_order(action, before, own, after):
    new = corrected(action, before, own, after)
    for side in (0, 1):
        assert [one for group in new for one in group[side]] == before[side] + own[side] + after[
            side
        ]
    assert all(map(any, new))


def test_text_and_berg(shared):
    texts = [text_berg(f"test{number}") for number in range(7)]
    assert strict_f1((by_lexmap(one), one.gold) for one in texts) >= 0.82


def test_damaged_malay_news(shared):
    known = damaged(read_lines("languages/eng.txt"), read_lines("languages/msa.txt"), 7)
    assert len(set(known.gold) - set(by_lexmap(known))) < 0.03 * len(known.gold)


def test_wanted_groups_replace_only_the_cuts_that_cross_them():
    from lexmap.bitext.corrections import path_through

    diagonal = [(at, at) for at in range(6)]
    wanted = [((2, 1), (3, 3)), ((1, 2), (2, 3)), ((4, 4), (5, 5))]  # the second crosses the first
    path, kept = path_through(diagonal, wanted)
    assert path == [(0, 0), (1, 1), (2, 1), (3, 3), (4, 4), (5, 5)]
    assert kept == [wanted[0], wanted[2]]
