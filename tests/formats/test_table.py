import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmap.errors import InputError
from lexmap.formats import files
from lexmap.formats.files import File
from lexmap.formats.table import read_table
from lexmap.formats.writers import write_delimited

COLUMNS = {"word": ["word"], "meaning": ["meaning", "short definition"]}
CLEAN = [("saté", "daging, dibakar; enak"), ("kue", "yang “manis”")]
TSV = "word\tmeaning\nsaté\tdaging, dibakar; enak\nkue\tyang “manis”\n"


def read(content):
    data = content if isinstance(content, bytes) else content.encode()
    rows = read_table(File("t.csv", data), COLUMNS, list(COLUMNS))
    return [(row.text("word"), row.text("meaning")) for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        *(TSV.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        TSV.replace("\n", "\r\n"),
        TSV.replace("\n", "\r"),
        TSV.replace("\n", "\n\t\n\n"),
        TSV.replace("\n", "\t\t\n"),
        TSV.replace("\t", " \t "),
        TSV.replace("\t", "|"),
        TSV.replace("word\tmeaning", "WORD\tShort_Definition"),
        "Word list, second edition\nby the team; 2020\n\n" + TSV,
        TSV.replace("\nkue", "\nword\tmeaning\nkue"),
        'word,meaning\nsaté,"daging, dibakar;\nenak"\nkue,yang “manis”',
        'sep=;\nn;meaning;word\n1;"daging, dibakar; enak";saté\n2;yang “manis”;kue\n',
        '{"Word": "saté", "meaning": "daging, dibakar; enak"}\n\n'
        '{"meaning": "yang “manis”", "word": "kue", "n": 2}\n',
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert read(content) == CLEAN


@pytest.mark.parametrize("stray", ['pipe,n,"a tube, long', '"pipe,n,a tube'])
def test_two_stray_quotes_in_csv_swallow_no_rows_between_them(stray):
    between = 'a,n,b\nc,n,d\ntv,n,of 32"\n'
    with pytest.raises(InputError, match="row 2: A quote is not closed"):
        read(f"word,pos,meaning\n{stray}\n{between}")
    verse = "one, two\nthree, four\nfive, six\nseven, eight"
    assert read(f'word,pos,meaning\nsong,n,"{verse}"\n')[0][0] == "song"


def test_stray_quotes_in_tsv_swallow_no_row():
    rows = [
        ("a", '"so he said'),
        ("b", '"x" is y'),
        ("c", 'one inch: 1"'),
        ("d", '"open'),
        ("e", 'shut"'),
    ]
    assert read("word\tmeaning\n" + "\n".join(map("\t".join, rows))) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,note\na,b\n", "t.csv, row 1: No column is named “meaning”.*word, note"),
        ("word,meaning\na,b\nc,d,e\n", "row 3: It has 3 cells, but the table has 2"),
        ('word,meaning\na,b\nc,"d\ne,f\n', "row 3: A quote is not closed"),
        ("word,meaning,Word\na,b,c\n", "Two columns are named “word”"),
        ('{"word": "a", "meaning": "b"}\n{"word": \n', "row 2: This is not valid JSON"),
        ('{"word": "\\ud800", "meaning": "b"}', "row 1: This is not valid JSON"),
        ('{"word": {"a": 1}, "meaning": "b"}', "row 1: The “word” cell must be text"),
        ('[{"word": "a", "meaning": "b"},\n{"word" "c"}]', "row 2: This is not valid JSON"),
        ("word,meaning\n", "no rows"),
        ("", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, "not a text file"),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="more than 2 rows"):
        read(TSV)


cells = st.text("ab é,;|\"'=+-(@\t", min_size=1).filter(str.strip)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from("\t,;"))
def test_what_is_written_reads_back_and_is_never_a_formula(rows, separator):
    out = io.StringIO()
    rows = [tuple(" ".join(cell.split()) for cell in row) for row in rows]
    write_delimited(out, list(COLUMNS), rows, separator)
    assert read(out.getvalue()) == rows
    written = csv.reader(io.StringIO(out.getvalue()), delimiter=separator)
    assert not any(cell.startswith(("=", "+", "@")) for row in written for cell in row)


@given(st.binary(max_size=60) | st.text('wordmeaning,\t\n"{}:\\', max_size=60).map(str.encode))
def test_any_bytes_give_rows_or_a_refusal(data):
    for content in (data, b"word,meaning\n" + data):
        try:
            assert read(content)
        except InputError as error:
            assert str(error).startswith("t.csv")
