"""Excel's formats. dictionary.xls is model-written, and was saved with xlwt."""

import io
from pathlib import Path

import pytest

from lexmap.errors import InputError
from lexmap.formats.files import load, unpack
from lexmap.formats.lexicons import read_lexicon
from lexmap.formats.reading import Reading
from lexmap.formats.table import read_table
from tests.support.samples import workbook

XLS = Path(__file__).with_name("dictionary.xls")


def test_an_old_excel_workbook_is_read_like_a_new_one():
    reading = Reading(skips_bad_rows=True)
    senses = read_lexicon(load(XLS), reading).concepts
    assert [(sense.id, sense.definition, sense.homonym) for sense in senses] == [
        ("saté.1", "daging yang dibakar", "2"),
        ("batu.1", "benda keras", ""),
        ("air.1", "cairan bening", ""),
        ("air.2", "minuman", ""),
    ]
    assert [error.row for error in reading.bad_rows] == [3]


def test_an_old_workbook_that_is_cut_short_is_named_as_one():
    with pytest.raises(InputError, match="This workbook cannot be read"):
        unpack("a.xls", io.BytesIO(XLS.read_bytes()[:700]))


def test_a_line_break_stays_in_its_cell_and_moves_no_row():
    [file] = workbook(Sheet=[["text", "note"], ["one\ntwo\tthree\nfour", "a"], [], ["five", "b"]])
    rows = read_table(file, {"text": ["text"]}, ["text"])
    found = [(row.number, row.paragraphs("text")) for row in rows]
    assert found == [(2, "one\ntwo\tthree\nfour"), (4, "five")]
