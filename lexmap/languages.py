"""Language codes and names."""

from functools import lru_cache

from lexmap.errors import InputError, excerpt

_RETIRED = {"in": "id", "iw": "he", "jw": "jv"}  # older tools still write these

# ISO 639 has a code for a macrolanguage (ms) and another for its standard form (zsm). OMW and
# FreeDict use the second where Wiktionary and OPUS use the first, for the same words. Other members
# of a macrolanguage, such as Indonesian or Cantonese, are languages of their own.
_STANDARD_FORMS = {
    "als": "sq",
    "arb": "ar",
    "ayr": "ay",
    "azj": "az",
    "cmn": "zh",
    "ekk": "et",
    "gaz": "om",
    "gug": "gn",
    "khk": "mn",
    "kmr": "ku",
    "lvs": "lv",
    "npi": "ne",
    "ory": "or",
    "pbu": "ps",
    "pes": "fa",
    "plt": "mg",
    "swh": "sw",
    "uzn": "uz",
    "ydd": "yi",
    "zsm": "ms",
}
# Varieties that the bare code means anyway.
_USUAL_VARIETIES = {"zh": ("hans", "cn", "hans-cn")}
# Where the Open Multilingual Wordnet departs from a language's usual three-letter code.
_OMW_CODES = {"ar": "arb", "ms": "zsm", "sq": "als", "zh": "cmn"}


def language_code(text: str) -> str:
    """Return the shortest ISO 639 code for a code or an English name: id for ind or Indonesian.

    A macrolanguage and its standard form get one code: ms for zsm, and zh for cmn-Hans. Any other
    subtag is kept (pt-br), so that two varieties of a language can be mapped to each other.
    """
    from iso639 import Lang, is_language  # its tables take 60 ms to load

    text = text.strip()
    base, _, variety = text.lower().replace("_", "-").partition("-")
    base = _RETIRED.get(base, base)
    names = (text.title(), f"{text.title()} (macrolanguage)")
    if len(base) <= 3 and len(variety) <= 12 and is_language(base):
        language = Lang(base)
    elif name := next(filter(is_language, names), None):
        language, variety = Lang(name), ""
    else:
        raise InputError(
            "“{text}” is not a language. Use an ISO 639 code, such as en, id or ban.",
            text=excerpt(text),
        )
    code: str = language.pt1 or language.pt3 or language.pt5
    code = _STANDARD_FORMS.get(code, code)
    is_variety = variety.replace("-", "").isalnum()
    is_usual = variety in _USUAL_VARIETIES.get(code, ())
    return f"{code}-{variety}" if is_variety and not is_usual else code


@lru_cache(maxsize=1024)
def normalised_code(text: str) -> str:
    """Return `language_code` of a file's own tag, or the tag in lower case if it is unknown."""
    try:
        return language_code(text)
    except InputError:
        return text.lower()


def language_name(code: str) -> str:
    """In English."""
    from iso639 import Lang

    return str(Lang(code.partition("-")[0]).name).partition(" (")[0]


def three_letter_code(code: str) -> str:
    from iso639 import Lang

    language = Lang(code.partition("-")[0])
    return str(language.pt3 or language.pt5)


def omw_code(code: str) -> str:
    """Return the code of OMW's tab files: ind for id, and zsm (not msa) for ms."""
    language = language_code(code).partition("-")[0]
    return _OMW_CODES.get(language) or three_letter_code(language)


def language_names(code: str) -> list[str]:
    """What a column or a file in this language may be called, in lower case."""
    from iso639 import Lang

    language = Lang(code.partition("-")[0])
    names = [code, language.pt1, language.pt3, language.pt2b, language_name(code).lower()]
    names += [form for form, macrolanguage in _STANDARD_FORMS.items() if macrolanguage == code]
    names += [f"{name}-{variety}" for variety in _USUAL_VARIETIES.get(code, ()) for name in names]
    if language.pt1 == "id":
        names += ["indonesia", "bahasa indonesia"]
    if language.pt1 == "en":
        names += ["inggris", "bahasa inggris"]
    return [name for name in dict.fromkeys(names) if name]


@lru_cache(maxsize=1024)
def is_same_language(one: str, other: str) -> bool:
    """Whatever the variety and the kind of code: id, ind and id-ID are one language."""
    try:
        return len({language_code(code).partition("-")[0] for code in (one, other)}) == 1
    except InputError:
        return one.lower() == other.lower()
