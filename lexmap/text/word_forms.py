"""From a token to its dictionary form, and from that to its stem."""

import re
from collections.abc import Callable, Container, Iterator, Mapping

import Stemmer

from lexmap.text.stopwords import stopwords
from lexmap.text.tokens import is_unspaced

_ENGLISH_ENDINGS = (
    *(("'s", ""), ("ies", "y"), ("s", ""), ("es", ""), ("ied", "y"), ("ed", "e"), ("ed", "")),
    *(("ing", "e"), ("ing", ""), ("er", ""), ("est", ""), ("men", "man")),
)
_NASALS = {"p": "mem", "t": "men", "k": "meng", "s": "meny"}  # these replace the first letter


def _english(token: str) -> Iterator[str]:
    for ending, replacement in _ENGLISH_ENDINGS:
        if token.endswith(ending) and len(token) > len(ending) + 1:
            yield token.removesuffix(ending) + replacement
    yield re.sub(r"(.)\1(?:ed|ing|er|est)$", r"\1", token)


def _indonesian(token: str) -> Iterator[str]:
    """Without clitics and reduplication, and active for passive: dictionaries list menulis."""
    bare = re.sub(r"-?(?:nya|ku|mu)?(?:lah|kah|pun)?$", "", token)
    yield bare
    yield bare.partition("-")[0] if bare.partition("-")[0] == bare.partition("-")[2] else bare
    if len(stem := re.sub(r"^(?:di|ku|kau)", "", bare)) > 2:
        if stem[0] in _NASALS:
            yield _NASALS[stem[0]] + stem[1:]
        yield from (prefix + stem for prefix in ("me", "mem", "men", "meng", ""))


_INFLECTIONS: dict[str, Callable[[str], Iterator[str]]] = {
    "en": _english,
    "id": _indonesian,
    "ms": _indonesian,
}


def base_forms(token: str, language: str) -> list[str]:
    """Return every form that the token may be an inflection of, whether or not it is a word."""
    return list(_INFLECTIONS[language](token)) if language in _INFLECTIONS else []


def base_form(token: str, language: str, known: Container[str]) -> str:
    """The token itself, unless only a form without its inflection is a known word."""
    if token in known or language not in _INFLECTIONS or token in stopwords(language):
        return token
    return next((form for form in _INFLECTIONS[language](token) if form in known), token)


def stemmer(language: str, roots: Mapping[str, str]) -> Callable[[str], str]:
    """By the dictionary's own roots if it files words under any, else by Snowball or by length."""
    if roots:
        return lambda word: word if " " in word else roots.get(word, word)
    try:
        return Stemmer.Stemmer(language).stemWord  # type: ignore[no-any-return]
    except KeyError:
        return lambda word: word if " " in word or is_unspaced(word) else word[:6]
