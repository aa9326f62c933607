"""Writing the Open Multilingual Wordnet's tab file. It has no relations, and no new concepts."""

import re
from collections.abc import Iterator

from lexmap.errors import InputError
from lexmap.formats.formulas import can_act, guard
from lexmap.languages import omw_code
from lexmap.publishing.content import Content

# Of the wordnets whose ids look like offsets of 3.0, and would be read as other concepts.
_OTHER_OFFSETS = re.compile(r"(.* )?(?!3\.0)\d\.\d|Open English")


def omw_lines(content: Content) -> Iterator[str]:
    about, language = content.about, omw_code(content.about.language)
    if _OTHER_OFFSETS.match(about.source_version):
        raise InputError(
            "OMW tab is read as offsets of WordNet 3.0, and these are of {version}. Use WN-LMF.",
            version=about.source_version,
        )
    yield _line(f"# {about.title}", language, about.url or "-", about.licence)
    for synset in content.synsets:
        if synset.is_own or not synset.words:
            continue
        yield from (_line(synset.id, f"{language}:lemma", word.text) for word in synset.words)
        if synset.gloss:
            yield _line(synset.id, f"{language}:def", "0", synset.gloss)
        examples = [*synset.examples, *(text for word in synset.words for text in word.examples)]
        for number, text in enumerate(dict.fromkeys(examples)):
            yield _line(synset.id, f"{language}:exe", str(number), text)


def _line(*cells: str) -> str:
    """The format has no quoting, and its readers keep an apostrophe, so few cells get one."""
    texts = (" ".join(cell.split()) for cell in cells)
    return "\t".join(guard(text) if can_act(text) else text for text in texts) + "\n"
