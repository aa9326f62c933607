"""Any text as LaTeX that pdflatex can set without a package, and how much room it takes."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from anyascii import anyascii

_SYMBOLS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", '"': "{''}", "`": "{`}"},
    # At the start of a row, these two would be read as part of the \\ before it.
    **{"[": "{[}", "*": "{*}"},
    **{"≥": r"$\geq$", "≤": r"$\leq$", "−": "$-$", "×": r"$\times$", "±": r"$\pm$"},
    **{"✓": r"$\surd$", "→": r"$\rightarrow$", "·": r"$\cdot$"},
    **{character: character for character in "ßæÆœŒøØłŁı¡¿“”‘’–—…"},
}
# The combining marks that LaTeX's default font encoding, OT1, has a command for.
_ACCENTS_ABOVE = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c",
        "`'^~=u.\"rHv",
        strict=True,
    )
)
_ACCENTS_BELOW = {"\u0323": "d", "\u0327": "c", "\u0331": "b"}
_END_OF_LATIN_EXTENDED_A = "\u017f"  # up to here, LaTeX reads accented letters as they are

# Upper bounds, in em, of the widths of Computer Modern's characters. Any other counts as 1.06.
_WIDTHS = {
    character: width
    for width, characters in [
        (0.29, "il.,:;!'`[]|ı·‘’"),
        (0.34, " fj-"),
        (0.40, "Irst()"),
        (0.51, '0123456789acegoz_*/?$"{}\\^~“”–'),
        (0.57, "bdhknpquvxyJS"),
        (0.79, "wABCDEFGHKLNOPQRTUVXYZ+=<>&@≥≤−×±"),
        (0.84, "m%#✓"),
        (1.2, "…"),
    ]
    for character in characters
}
_PIECE = 2.5  # em: a word that is too long for its line may be broken this often


class _Letter(NamedTuple):
    """A character with its combining marks."""

    original: str
    latex: str
    width: float
    is_exact: bool  # false if it had to be romanised, or lost an accent


def text_width(text: str) -> float:
    """Return the width of the text on one line, in em. It errs on the wide side."""
    words = text.split()
    return sum(map(word_width, words)) + _WIDTHS[" "] * max(len(words) - 1, 0)


@lru_cache(maxsize=4096)
def word_width(word: str) -> float:
    return sum(letter.width for letter in _letters(word))


def escape(text: str, longest_word: float) -> str:
    r"""Return the text as LaTeX. A word wider than `longest_word` em may be broken anywhere.

    What pdflatex has no font for is written as ``\lexmapromanised{кошка}{koshka}``.
    """
    return " ".join(
        r"\allowbreak{}".join(map(_escape_word, _pieces(word, longest_word)))
        for word in text.split()
    )


def wrap(text: str, width: float) -> list[str]:
    """Return the lines that the text takes at most, in a paragraph of this width in em."""
    lines: list[str] = []
    room = 0.0
    for word in text.split():
        for at, piece in enumerate(_pieces(word, width)):
            space = "" if at else " "
            needed = word_width(piece) + _WIDTHS[" "] * len(space)
            if lines and needed <= room + 1e-9:
                lines[-1] += space + piece
                room -= needed
            else:
                lines.append(piece)
                room = width - word_width(piece)
    return lines or [""]


def _pieces(word: str, longest: float) -> list[str]:
    if word_width(word) <= longest + 1e-9:
        return [word]
    pieces, room = [], 0.0
    for letter in _letters(word):
        if letter.width > _PIECE:  # such as an emoji, which is set as its name
            pieces += _pieces(anyascii(letter.original), 0)
            room = 0
        elif letter.width > room or not pieces:
            pieces.append(letter.original)
            room = _PIECE - letter.width
        else:
            pieces[-1] += letter.original
            room -= letter.width
    return pieces


@lru_cache(maxsize=4096)
def _escape_word(word: str) -> str:
    parts = []
    for is_exact, run in groupby(_letters(word), lambda letter: letter.is_exact):
        letters = list(run)
        latex = "".join(letter.latex for letter in letters)
        if not is_exact:
            original = "".join(_escape_ascii(letter.original) for letter in letters)
            latex = rf"\lexmapromanised{{{original}}}{{{latex}}}"
        parts.append(latex)
    # Hyphens in a row would become a dash. One pass leaves every other pair.
    return "".join(parts).replace("--", "-{}-").replace("--", "-{}-")


def _escape_ascii(text: str) -> str:
    return "".join(_SYMBOLS.get(sign, sign) if sign.isascii() else sign for sign in text)


def _letters(word: str) -> list[_Letter]:
    clusters: list[str] = []
    for character in unicodedata.normalize("NFC", word):
        if unicodedata.category(character) in ("Cc", "Cf", "Cs"):  # these are never shown
            continue
        if clusters and "\u0300" <= character <= "\u036f":  # Combining Diacritical Marks
            clusters[-1] += character
        else:
            clusters.append(character)
    return list(map(_letter, clusters))


@lru_cache(maxsize=4096)
def _letter(cluster: str) -> _Letter:
    if cluster in _SYMBOLS or cluster.isascii():
        return _Letter(cluster, _SYMBOLS.get(cluster, cluster), _width(cluster), True)
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    if not (base.isascii() and base.isalpha()):
        is_mark = unicodedata.category(base).startswith("M")
        romanised = anyascii(cluster) or ("" if is_mark else "?")
        return _Letter(cluster, _escape_ascii(romanised), _width(romanised), False)

    # TeX can put one accent above a letter and one below, but cannot stack them.
    above = [_ACCENTS_ABOVE[mark] for mark in marks if mark in _ACCENTS_ABOVE][:1]
    below = [_ACCENTS_BELOW[mark] for mark in marks if mark in _ACCENTS_BELOW][:1]
    is_exact = len(above + below) == len(marks)
    latex = "\\" + base if above and base in "ij" else base  # without its dot
    for accent in above + below:
        latex = rf"\{accent}{{{latex}}}"
    if is_exact and len(cluster) == 1 and cluster <= _END_OF_LATIN_EXTENDED_A:
        latex = cluster
    return _Letter(cluster, latex, _width(base), is_exact)


def _width(characters: str) -> float:
    return sum(_WIDTHS.get(character, 1.06) for character in characters)
