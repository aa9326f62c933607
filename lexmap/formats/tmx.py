"""Translation memories in TMX."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from lexmap import __version__
from lexmap.errors import InputError
from lexmap.formats import markup
from lexmap.formats.corpus import Passage
from lexmap.formats.files import File
from lexmap.formats.reading import Reading
from lexmap.formats.writers import Writable
from lexmap.languages import is_same_language, normalised_code

_CODES = "bpt", "ept", "it", "ph", "ut"  # they hold the original's formatting, not its text


def tmx_files(files: list[File]) -> list[File]:
    return [file for file in files if markup.root_name(file) == "tmx"]


def read_tmx(files: list[File], languages: tuple[str, str], reading: Reading) -> list[Passage]:
    """Each translation unit is a document."""
    passages, found = list[Passage](), set[str]()
    for texts in (texts for file in tmx_files(files) for texts in _units(file)):
        found.update(texts)
        source, target = (_text_in(texts, language) for language in languages)
        if source and target:
            passages.append(Passage(str(len(passages) + 1), source, target))
        else:
            reading.note("Units that lack one of the two languages", source or target)
    if not passages:
        raise InputError(
            "No unit has both languages. It has: {found}.",
            found=", ".join(sorted(found)[:20]) or "—",
        ).at(files[0].name)
    return passages


def _text_in(texts: dict[str, str], language: str) -> str:
    """In that very variety, or else in another of the language."""
    same = (text for code, text in texts.items() if normalised_code(code) == language)
    akin = (text for code, text in texts.items() if is_same_language(code, language))
    return texts.get(language) or next(same, "") or next(akin, "")


def _units(file: File) -> Iterator[dict[str, str]]:
    for element in markup.elements(file):
        element.tag = element.tag.rpartition("}")[2]
        if element.tag in _CODES:
            element.text, element[:] = None, []
        elif element.tag == "tu":
            yield {
                _language(one): markup.text_of(one.find("seg")) for one in element.iterfind("tuv")
            }
            element.clear()


def _language(variant: Element) -> str:
    return (variant.get(markup.LANGUAGE) or variant.get("lang", "")).lower().replace("_", "-")


def write_tmx(out: Writable, passages: Iterable[Passage], languages: tuple[str, str]) -> None:
    """TMX 1.4. Each unit names its document in a property."""
    out.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="lexmap" creationtoolversion="{__version__}" segtype="sentence" '
        f'o-tmf="lexmap" adminlang="en" srclang="{languages[0]}" datatype="plaintext"/>\n<body>\n'
    )
    for document, *texts in passages:
        variants = (
            f'<tuv xml:lang="{language}"><seg>{markup.escaped(text)}</seg></tuv>'
            for language, text in zip(languages, texts, strict=True)
        )
        name = f'<prop type="x-document">{markup.escaped(document)}</prop>'
        out.write(f"<tu>{name}{''.join(variants)}</tu>\n")
    out.write("</body>\n</tmx>\n")
