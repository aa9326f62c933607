import csv
import io
import math

import openpyxl
import pytest

from lexmap.errors import InputError
from lexmap.formats.files import File
from lexmap.formats.ratings import read_ratings
from lexmap.formats.results import Column, Table, to_csv, to_latex, to_xlsx

EXPECTED = [("p", "1"), ("q", "1"), ("p", "2"), ("p", "2"), ("q", "1")]


def read(text, **options):
    table = read_ratings(File("r", text.encode()), **options)
    raters, labels = list(table.raters), list(table.labels)
    return [(raters[rater].lower(), labels[label]) for (_, rater), label in table.ratings.items()]


@pytest.mark.parametrize(
    "text",
    [
        "p,q\n1,1\n2,\n2,1\n",
        "Units;P;Q\n1;1;1,0\n2;2;NA\n3;2;1\n",
        "Round one\n\nitem id\tp\tq\na\t1.0\t1\nb\t2\t-\n\nc\t2\t1\n",
        ",p,q,\n0,1,1,\n1,2,,\n2,2,1,\n",
        "doc_id,p,q\n1,1,1\n2,2,\n3,2,1\n",
        "p q\n1 1\n2 .\n2 1\n",
    ],
)
def test_a_wide_table_in_any_form(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "a\tp\t1\na\tq\t1\nb\tp\t2\nc\tp\t2\nc\tq\t1\n",
        "sentence_id,annotator,label\na,p,1\na,q,1\nb,p,2\nc,p,2\nc,q,1\n",
        "label,Worker,task\n1,p,a\n1,q,a\n2,P,b\n,q,b\n2,p,c\n1,q,c\n",
    ],
)
def test_a_long_table_with_or_without_a_header(text):
    assert read(text, long=True) == EXPECTED


@pytest.mark.parametrize(
    ("text", "long", "message"),
    [
        ("1,2\n2,2\n1,1\n", False, "first row must name the raters"),
        ("item,rater,label\na,p,1\n", False, "Add --long"),
        ("id,p,q\n1,a,a\n1,b,b\n", False, "row 3: The id “1” is already used"),
        ("text,p,q\nw,a,a\nx,b,b\ny,a,b\nz,a,a\n", False, "“text” does not look like ratings"),
        ("p,q\n+,-\n+,+\n", False, "“-” may be a label or a gap"),
        ("a,b,c\n3,0,0\n1,2,0\n0,1,2\n0,0,3\n1,1,1\n", False, "counts of raters"),
        ("p,p\na,b\n", False, "needs a name of its own"),
        ("id,p\n1,a\n", False, "two raters"),
        ("a,p,1\na,p,2\n", True, "row 2: p has already given"),
        ("a,b,c,d\n1,2,3,4\n", True, "needs the columns"),
    ],
)
def test_an_ambiguous_table_is_refused(text, long, message):
    with pytest.raises(InputError, match=message):
        read(text, long=long)


TABLE = Table(
    "50% & more",
    [Column("run", "Run"), Column("f1", "F1", 2), Column("n", "n")],
    [["=cmd|x_1", (-0.256, -0.3, 0.1), 1200], ["[b]\\", math.nan, None]],
    signature="seed:0",
)


def test_csv_splits_intervals_and_holds_no_formula():
    assert list(csv.reader(io.StringIO(to_csv(TABLE).decode("utf-8-sig")))) == [
        ["run", "f1", "f1_low", "f1_high", "n", "signature"],
        ["'=cmd|x_1", "-0.256", "-0.3", "0.1", "1200", "seed:0"],
        ["[b]\\", "", "", "", "", "seed:0"],
    ]


def test_a_carriage_return_in_a_cell_does_not_end_its_row():
    text = to_csv(Table("", [Column("word", "Word")], [["a\rb"]])).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text, newline=""))) == [["word"], ["a\nb"]]


def test_xlsx_holds_numbers_as_numbers_and_text_as_text():
    row = openpyxl.load_workbook(io.BytesIO(to_xlsx(TABLE))).active[2]
    assert [cell.value for cell in row] == ["=cmd|x_1", -0.256, -0.3, 0.1, 1200]
    assert row[0].data_type == "s"


def test_latex_escapes_text():
    lines = to_latex(TABLE).decode().splitlines()
    assert r"=cmd$|$x\_1 & \lexmapinterval{$-$0.26}{$-$0.30}{0.10} & 1,200 \\" in lines
    assert r"{[}b]\textbackslash{} & -- & -- \\" in lines
    assert r"\caption{50\% \& more.}" in lines


def test_options_settle_what_is_ambiguous():
    assert read("p,q,note\n+,-,x\n?,+,y\n", missing=["?"], ignore=["Note"]) == [
        ("p", "+"),
        ("q", "-"),
        ("q", "+"),
    ]
    assert read("t,HIT,W,A.x\n9,a,p,1\n9,a,q,2\n", long=True, columns=["hit", "w", "a.x"]) == [
        ("p", "1"),
        ("q", "2"),
    ]
