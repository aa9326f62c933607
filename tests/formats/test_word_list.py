import pytest

from lexmap.errors import InputError
from lexmap.formats.files import File
from lexmap.formats.ids import IdResolver
from lexmap.formats.study_files import read_synsets
from lexmap.formats.word_list import read_words


@pytest.mark.parametrize(
    "text",
    [
        "word\nriver bank\n",
        "# mine\r\nword\r\n\r\n river  bank \r\nWORD\r\n",
        "term\nword\nriver bank",
        "word\t12\nriver bank\t3\n",
        "1\tword\n2\triver bank\n",
        "word, river bank",
        '"word";\n;\n"river bank";\n',
        "My list\n\ncount,Word\n12,word\n3,river bank\n",
    ],
)
def test_a_list_of_words_however_it_is_saved(text):
    assert read_words(File("words.txt", text.encode())) == ["word", "river bank"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n;\n", "no words"), ("term,count\n", "no (words|rows)"), ("a\n" + "b" * 301, "row 2")],
)
def test_a_list_that_cannot_be_used(text, cause):
    with pytest.raises(InputError, match=cause):
        read_words(File("words.txt", text.encode()))


def test_an_entry_further_down_is_no_header():
    file = File("words.txt", b"river\tsungai\nsource\tsumber\nbank\ttepi\n")
    assert read_words(file) == ["river", "source", "bank"]


def test_the_core_list_may_have_a_few_stale_keys_but_not_many():
    ids, stale = IdResolver("wn", {f"w{at}%1:00:00::": at for at in range(99)}), []

    def core(count):
        lines = (f"n [w{at}%1:00:00::] [w{at}] a remark, or two\n" for at in range(count))
        return File("core.txt", "".join([*lines, "// a stray line\n"]).encode())

    assert (read_synsets(core(100), ids, stale.append), stale) == (list(range(99)), [2])
    with pytest.raises(InputError, match="is not in wn"):
        read_synsets(core(110), ids)
