"""Chapter 5 of the paper, as grids and the views that give its tables."""

from collections.abc import Iterator
from typing import NamedTuple

from lexmap.errors import translatable
from lexmap.experiments.grid import Grid
from lexmap.experiments.pivot import View
from lexmap.mapping.settings import WEIGHTING_NAMES
from lexmap.spaces.outline import Collection, Outline

ARTICLES = translatable("Terms, corpus 1")
VERSES = translatable("Terms, corpus 2")
LEVELS = translatable("Granularity, corpus 2")
CONCEPTS = translatable("Concepts without suggestions")
STUDY = translatable("Concepts in the study")

_RANKS = "10%", "25%", "50%"
_TERMS = {"rank": _RANKS, "weighting": WEIGHTING_NAMES, "stopwords": ("kept", "removed")}
_RULES = "mean", "minmax:10", "minmax:25", "minmax:50", "top:1", "top:3", "top:5"


def first_corpus_grids(
    outline: Outline, lines: int | None, *, lexicons: bool, study: bool
) -> Iterator[tuple[str, Grid]]:
    """The paper's news articles, of which it draws nested collections at random."""
    sizes = _sizes((100, 500, 1000), outline.count(Collection(lines=lines)))
    values = {**_TERMS, "size": sizes, "source": ("random", "frequent")}
    yield ARTICLES, Grid("terms", values, lines=lines)
    largest = {"size": sizes[-1:], "unit_terms": ("no",)}
    if lexicons:
        plain = {**largest, "rank": ("25%",), "weighting": ("none",)}
        yield CONCEPTS, Grid("concepts", plain, lines=lines)
    if study:
        values = {**_TERMS, **largest, "stopwords": ("kept",), "select": _RULES}
        yield STUDY, Grid("study", values, lines=lines)


def second_corpus_grids(outline: Outline) -> Iterator[tuple[str, Grid]]:
    """The paper's Bible, of which it takes the first verses."""
    sizes = _sizes((100, 500, 1000, 3500), outline.count(Collection()))
    yield VERSES, Grid("terms", {**_TERMS, "size": sizes}, sample="first")
    coarser = Collection(int(sizes[-1]), "first", granularity="up:1")
    if len(outline.levels) > 1 and outline.count(coarser) > 1:
        values = {"method": ("frequency", "lsa"), "size": sizes[-1:], "rank": _RANKS}
        levels = {"weighting": ("none",), "granularity": ("document", "up:1")}
        yield LEVELS, Grid("terms", {**values, **levels}, sample="first")


def _sizes(wanted: tuple[int, ...], documents: int) -> tuple[str, ...]:
    """The paper's, scaled down to a corpus that is smaller."""
    scale = min(1, documents / wanted[-1])
    return tuple(map(str, sorted({max(2, round(size * scale)) for size in wanted})))


class PaperTable(NamedTuple):
    number: str
    grid: str  # its name
    view: View
    is_example: bool = False


def _tables() -> Iterator[PaperTable]:
    plain = {"source": ["frequent"], "weighting": ["none"]}
    title = translatable("Source terms")
    yield PaperTable("5.3", ARTICLES, View("source", only={"weighting": ["none"]}, title=title))
    title = translatable("Weighting")
    yield PaperTable("5.4", ARTICLES, View("weighting", only={"source": ["frequent"]}, title=title))
    counted = {**plain, "method": ["frequency"]}
    both = {
        "5.5": View(
            "size",
            "stopwords",
            ["source_terms", "target_terms"],
            counted,
            translatable("Unique terms"),
        ),
        "5.6": View("size", only=plain, title=translatable("Collection size")),
        "5.7": View("system", "", only=plain, title=translatable("Rank")),
        "5.8": View("stopwords", only=plain, title=translatable("Stopwords")),
        "5.9": View("select", only=plain, title=translatable("Selection")),
    }
    for number, view in both.items():
        yield PaperTable(f"{number}a", ARTICLES, view)
        yield PaperTable(f"{number}b", VERSES, view)
    half = {"method": ["lsa"], "rank": ["50%"]}
    title = translatable("LSA at two granularities")
    yield PaperTable("5.10", LEVELS, View("method", "granularity", only=half, title=title), True)
    yield PaperTable("5.11", LEVELS, View("granularity", title=translatable("Granularity")))
    for letter, rule, title in [
        ("a", "top:1", translatable("Agreement with the judges, top 1")),
        ("b", "top:3", translatable("Agreement with the judges, top 3")),
    ]:
        only = {"weighting": ["none"], "select": [rule]}
        yield PaperTable(f"5.12{letter}", STUDY, View("judges", "system", only=only, title=title))
    unweighted, title = {**half, "weighting": ["none"]}, translatable("Agreement by selection")
    yield PaperTable("5.13", STUDY, View("judges", "select", only=unweighted, title=title))
    title = translatable("Agreement by weighting")
    yield PaperTable("5.14", STUDY, View("judges", "weighting", only=half, title=title))
    title = translatable("Agreement by weighting and selection")
    yield PaperTable("5.15", STUDY, View("weighting", "select", only=half, title=title))


PAPER_TABLES = {table.number: table for table in _tables()}
