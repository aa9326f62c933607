"""FreeDict's bilingual dictionaries as dictd serves them: NAME.index and NAME.dict."""

import string
from collections.abc import Iterator

from lexmap.errors import InputError
from lexmap.formats.files import File, part_named
from lexmap.formats.freedict_article import article_pairs

_DIGITS = {
    digit: at
    for at, digit in enumerate(f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}+/")
}


def is_dictd(files: list[File]) -> bool:
    return any(file.name.lower().endswith((".index", ".dict")) for file in files)


def dictd_pairs(files: list[File]) -> Iterator[tuple[str, str]]:
    """Yield the word pairs of every article that the index lists."""
    index, data = part_named(files, ".index"), part_named(files, ".dict").data
    articles: dict[int, str] = {}
    with_variants, total = set(), 0
    for number, line in enumerate(index.lines(), 1):
        if not line.strip() or line.replace("-", "").startswith("00database"):
            continue
        try:
            start, size = map(_number, line.split("\t")[1:3])
            if start in articles:  # an article is listed under each of its spellings
                with_variants.add(start)
                continue
            if max(start + size, total := total + size) > len(data):
                raise ValueError(size)
            articles[start] = data[start : start + size].decode().replace("\0", "")
        except (KeyError, ValueError):
            raise InputError("It does not match the other files. Is one cut short?").at(
                index.name, number
            ) from None
    for start, article in articles.items():
        yield from article_pairs(article, start in with_variants)


def _number(digits: str) -> int:
    return sum(_DIGITS[digit] * 64**at for at, digit in enumerate(reversed(digits[:12])))
