"""A FreeDict article, as its tools lay it out in plain text for dictd.

    word, other spelling /pronunciation/ <class>
    I.  <N> 1.  translation, translation  [remark]
     2.  a phrase (its grammar)
     - the phrase's translation
          "an example"
    II.  <V Phras>a derived entry   its translation

Most articles have just one line of translations, or one numbered line for each sense. Lines
between those hold definitions, examples and references, and give no pair.
"""

import re
from collections.abc import Iterator

_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]")
_ASIDE = re.compile(r"<[^<>]*>|[(\[{][^][(){}]*[)\]}]")
_NO_TRANSLATION = re.compile(r'$|\s{3,}"|\s*(?:See also|see|Synonyms?|Antonyms?|Note):')
_FIRST_NUMBER = re.compile(r"\s*(?:<[^<>]*>\s*)?(?:I\.(?:  |$)|1\.(?: |$))|\s+a\. ")
_PART = re.compile(r"[IVX]+\.(?:  +|$)")
_DERIVED_ENTRY = re.compile(r"<[^<>]*>(\S.*?)(?:  |$)")
_NUMBER = re.compile(r"\d+\.(?!\S)")
# Where lines are indented, senses also have letters, and labels may stand between the numbers.
_INDENTED_NUMBERS = re.compile(r"(?:(?:\s*(?:<[^<>]*>|\[[^][]*\])){0,5}\s*(?:\d+|[a-z])\.(?!\S))+")
_PRONUNCIATION = re.compile(r"(?<!\S)(?://[^/]+//|/[^/]+/)")
_NEXT_NUMBER = re.compile(r"\s\d+\.$")  # of a further sense with the same translations


def article_pairs(article: str, has_variants: bool) -> Iterator[tuple[str, str]]:
    """Yield each word with each translation, or once with an empty one if it has none.

    `has_variants` says that commas in the first line separate spellings, and are not in a phrase.
    """
    head, *lines = article.split("\n")
    headword = _headword(head)
    spellings = headword.split(", ") if has_variants else [headword]
    pairs = [
        (word, translation)
        for own_word, text in _senses(headword, lines)
        for word in ([own_word] if own_word else spellings)
        for translation in _translations(text)
    ]
    yield from pairs or [(headword, "")]


def _senses(headword: str, lines: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each text of translations, after the phrase that it is for if not the headword."""
    lines = [line for line in lines if not _NO_TRANSLATION.match(line)]
    is_numbered = bool(lines and _FIRST_NUMBER.match(lines[0]))
    derived_entry, awaits_text = "", False
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False)):
        text, is_indented = line, line.startswith(" ")
        if is_numbered and (part := _PART.match(line)):
            text, derived_entry, is_indented = _PRONUNCIATION.sub("", line[part.end() :]), "", True
            if entry := _DERIVED_ENTRY.match(text):
                text, derived_entry = text[entry.end() :], _headword(entry[1])
        if is_numbered and (numbers := (_INDENTED_NUMBERS if is_indented else _NUMBER).match(text)):
            text = text[numbers.end() :]
        if at and text == line and not (awaits_text and is_indented):
            continue
        awaits_text = not _without_asides(text).strip()
        if following.startswith(" - "):
            yield _without_asides(text).replace("*", "").strip(" `'"), following[3:].strip(" ,'")
        elif is_indented and (form := _own_form(text, derived_entry or headword)):
            yield form
        else:
            yield derived_entry, text


def _own_form(text: str, headword: str) -> tuple[str, str] | None:
    """Split “the stalls  miejsca” under stall, where a sense is of one form of the word only."""
    form, *rest = (_headword(piece) for piece in re.split(r"(?<=\S)  +", text))
    has_both = headword[:3].lower() in form.lower() and any(rest)
    return (form, re.sub(r"^a\. ", "", " ".join(rest).strip())) if has_both else None


def _headword(text: str) -> str:
    """Return the text without pronunciations, word classes and remarks."""
    return " ".join(_without_asides(_PRONUNCIATION.sub("", text)).split())


def _translations(text: str) -> list[str]:
    text = _NEXT_NUMBER.sub("", _without_asides(_LINK.sub(r"\1", text)))
    pieces = (piece.strip() for piece in re.split("[,;،؛]", text))
    # A full stop ends some lines. One after a short word, or a second one, marks an abbreviation.
    return [
        re.sub(r"^([^.]{5,})\.$", r"\1", piece) for piece in pieces if any(map(str.isalnum, piece))
    ]


def _without_asides(text: str) -> str:
    for _ in range(4):  # brackets within brackets
        text = _ASIDE.sub("", text)
    return text
