import math
import random
import re
import shutil
import subprocess
import sys

import pytest

from lexmap.formats.results import Column, Table, to_latex
from tests.support.tables import compile_latex, file_figures

needs_pdflatex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="pdflatex or pdftotext is missing: install texlive-latex-recommended and poppler-utils",
)

WORDS = [
    *["kucing", "first choice", "WWWWWWWWWWWW", "50% & $5 #1 a_b {c} ~ ^ \\", "[x]", "*y", "<a|b>"],
    *["кошка", "γάτα", "แมวดำ", "猫が好き", "قطة", "बिल्ली", "nước mắm", "Łódź żółć ą", "Þórð ŋa"],
    *["✓", "🐈‍⬛", "a\x00b\x7f\u200f\n\n\tc", "é" * 3, "e\u0301\u0323", "--- ?` !`", '"q"', "^^M"],
    "https://example.org/" + "path/" * 30,
    "m" * 120,
]


def random_table(chance):
    def text(words):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, words)))

    kinds = [
        lambda: text(1),
        lambda: text(5),
        lambda: chance.choice([None, chance.randrange(10**9)]),
        lambda: chance.choice([math.nan, chance.uniform(-1, 1)]),
        lambda: (chance.uniform(-1, 1), -0.5, 0.5),
    ]
    cells = chance.choices(kinds, k=chance.choice([1, 3, 8, 20]))
    groups = [chance.choice(["", text(2)]) for _ in cells]
    columns = [Column("", text(2), 4, groups[at // 3]) for at in range(len(cells))]
    rows = [[cell() for cell in cells] for _ in range(chance.choice([0, 2, 12]))]
    return Table(text(2), columns, rows, text(chance.choice([2, 60])), text(3))


def numbered_table(rows, columns):
    """Every cell holds a number of its own."""
    headings = [Column("", "Kappa", group=f"lsa {at // 3}") for at in range(columns)]
    lines = [
        [f"row{chr(97 + row % 26)}{chr(97 + row // 26 % 26)}{chr(97 + row // 676)}"]
        + [row * 100 + at + 0.125 for at in range(columns)]
        for row in range(rows)
    ]
    return Table("Large", [Column("", "Name"), *headings], lines)


@needs_pdflatex
@pytest.mark.parametrize("points", [10, 12])
def test_any_table_compiles_and_fits_the_page(tmp_path, points):
    seeds = range(points * 100, points * 100 + 12)
    sources = {seed: to_latex(random_table(random.Random(seed))) for seed in seeds}
    essay = Table("Essay", [Column("", "Text"), Column("", "n")], [["word " * 2000, 1]])
    assert compile_latex(sources | {"essay": to_latex(essay)}, tmp_path, points) == {}


@needs_pdflatex
def test_any_character_compiles(tmp_path):
    codes = [*range(0x600), *range(0x1E00, 0x2200), *range(0x2200, sys.maxunicode // 8, 211)]
    letters = [chr(code) for code in codes if not 0xD800 <= code < 0xE000]
    rows = [["".join(letters[at : at + 25])] for at in range(0, len(letters), 25)]
    table = Table("All", [Column("", "Text")], rows)
    assert compile_latex({"all": to_latex(table)}, tmp_path) == {}


@needs_pdflatex
@pytest.mark.parametrize(("rows", "columns"), [(4, 60), (2000, 1), (60, 12)])
def test_a_wide_or_long_table_is_split_and_keeps_every_figure_readable(tmp_path, rows, columns):
    table = numbered_table(rows, columns)
    assert compile_latex({"large": to_latex(table)}, tmp_path) == {}
    boxes = subprocess.check_output(
        ["pdftotext", "-bbox", tmp_path / "article.pdf", "-"], text=True
    )
    words = re.findall(r'yMin="(.*?)".*yMax="(.*?)">(.*?)<', boxes)
    figures = [word for *_, word in words if word.endswith(".125")]
    assert sorted(map(float, figures)) == [cell for row in table.rows for cell in row[1:]]
    assert min(float(bottom) - float(top) for top, bottom, _ in words) > 7  # points
    assert set(re.findall(r">(\d+):<", boxes)) == {"1"}  # all parts have one table number


def test_each_part_of_a_wide_table_names_its_rows_and_keeps_groups_whole():
    table = numbered_table(4, 30)
    source = to_latex(table).decode()
    parts = source.count(r"\toprule")
    assert parts > 1 and source.count("\nrowaaa & ") == parts
    assert all(source.count(f"{{lsa {group}}}") == 1 for group in range(10))
    assert file_figures(source.encode(), "tex") == [row[1:] for row in table.rows]


def test_a_word_that_pdflatex_cannot_set_is_romanised_and_its_spelling_is_kept():
    table = Table("Cats", [Column("word", "Word")], [["кошка"], ["mèo ✓"], ["ọ"]])
    lines = to_latex(table).decode().splitlines()
    assert r"\lexmapromanised{кошка}{koshka} \\" in lines
    assert r"mèo $\surd$ \\" in lines and r"\d{o} \\" in lines
