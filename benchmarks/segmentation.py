"""Cutting Thai into words, beside the cuts of people: python -m benchmarks.segmentation"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from benchmarks.bitexts import read_lines
from benchmarks.report import print_table
from lexmap.text.segmentation import Segmenter, words_of_text
from lexmap.text.terms import as_term
from lexmap.text.tokens import distinct_tokens, is_unspaced, tokenize


def thai_spans(words: Sequence[str]) -> set[tuple[int, int]]:
    """Return where each Thai word starts and ends, counted in letters."""
    edges = accumulate((sum(map(str.isalnum, word)) for word in words), initial=0)
    return {span for span, word in zip(pairwise(edges), words, strict=True) if is_unspaced(word)}


def word_f1(messages: Iterable[Sequence[str]], segmenter: Segmenter) -> float:
    """A word is right only if both its edges are."""
    right = total = 0
    for words in messages:
        marked = thai_spans(tokenize(" ".join(words)))
        found = thai_spans(tokenize("".join(words), segmenter))
        right, total = right + len(marked & found), total + len(marked) + len(found)
    return 2 * right / total


if __name__ == "__main__":
    messages = [line.split("|") for line in read_lines("thai/wisesight-1000.txt")]
    word_lists = {
        "At spaces and punctuation only": set(),
        "By the words of the other half": {as_term(word) for own in messages[::2] for word in own},
        "With no lexicon": words_of_text(distinct_tokens(map("".join, messages))),
    }
    rows = ([name, word_f1(messages[1::2], Segmenter(words))] for name, words in word_lists.items())
    print_table(["Cut", "Word F1"], rows)
