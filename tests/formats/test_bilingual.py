import pytest

from lexmap.errors import InputError
from lexmap.formats.corpus import read_aligned, read_paired
from lexmap.formats.files import File
from lexmap.formats.ids import IdResolver
from lexmap.formats.judgements import read_judgements
from lexmap.formats.study_files import read_suggestions, read_synsets
from lexmap.formats.translations import read_translations
from lexmap.languages import language_code

LANGUAGES = "en", "id"
IDS = IdResolver("lexicon", {name: name for name in ("a", "b", "x", "y")})


def file(name, text):
    return File(name, text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "en\tid\tsource\nhouse\trumah\tweb\nHouse\tRUMAH\tbook\nsea\tlaut\tweb\n",
        "id,en\nrumah,house\nlaut,sea\n",
        "ID;English;Indonesian\n1;house;rumah\n2;sea;laut\n",
        "source,target\nhouse,rumah\nsea,laut\n",
        "My words\n\nhouse\trumah\nsea\tlaut\n",
    ],
)
def test_translations_are_found_by_language_or_by_position(text):
    assert read_translations([file("t", text)], *LANGUAGES) == [("house", "rumah"), ("sea", "laut")]


@pytest.mark.parametrize("text", ["en\tms\nhouse\trumah\n", "a,b,c\nd,e,f\n"])
def test_translations_of_other_columns_are_refused(text):
    with pytest.raises(InputError, match=r"No column is named|no header that names the languages"):
        read_translations([file("t", text)], *LANGUAGES)


def test_languages_have_one_code():
    assert {language_code(text) for text in ("id", "IND", "Indonesian")} == {"id"}
    assert language_code("pt_BR") == "pt-br"
    with pytest.raises(InputError, match="not a language"):
        language_code("<b>")


def test_aligned_lines_keep_their_places_around_blank_ones():
    english, indonesian = file("n.en", "one\n\n\nfour\n\n\n"), file("n.id", "satu\ndua\n\nempat")
    expected = [("1", "one", "satu"), ("2", "", "dua"), ("4", "four", "empat")]
    assert read_aligned(english, indonesian, LANGUAGES) == expected
    assert read_aligned(indonesian, english, LANGUAGES) == expected  # named, so order is free


def test_document_ids_are_taken_whole():
    sides = file("a", "one\ntwo"), file("b", "satu\ndua")
    passages = read_aligned(*sides, LANGUAGES, file("ids", "bbc.1\nbbc.1\n"))
    assert [passage.document for passage in passages] == ["bbc.1", "bbc.1"]
    with pytest.raises(InputError, match="ids: It has 1 lines, but a has 2"):
        read_aligned(*sides, LANGUAGES, file("ids", "bbc.1\n"))


def test_sides_of_different_lengths_are_refused():
    with pytest.raises(InputError, match="b: It has 1 lines, but a has 2"):
        read_aligned(file("a", "one\ntwo"), file("b", "satu"), LANGUAGES)


@pytest.mark.parametrize("pattern", ["en-id/{}/{}.txt", "{1}.{0}", "doc_{1}_{0}.txt", "{}-{}.TXT"])
def test_paired_documents_meet_by_name(pattern):
    files = [file(pattern.format(code, n), f"{code}\n{n}") for code in LANGUAGES for n in (1, 2)]
    passages = read_paired([*files, file("README.md", "")], LANGUAGES)
    assert [passage[1:] for passage in passages] == [("en 1", "id 1"), ("en 2", "id 2")]
    with pytest.raises(InputError, match="no partner"):
        read_paired(files[:-1], LANGUAGES)


@pytest.mark.parametrize(
    "text", ["b\na\nb\n", "# mine\n\nb\tnote\na\n", "My list\nword;Synset\nq;b\nr;a\n"]
)
def test_a_synset_list_may_have_a_header_or_none(text):
    assert read_synsets(file("l", text), IDS) == ["b", "a"]


def test_an_unknown_id_is_named_with_its_row():
    with pytest.raises(InputError, match="s, row 3: “z” is not in lexicon"):
        read_suggestions(file("s", "synset,sense\na,x\na,z\n"), IDS, IDS)


def test_judgements_are_gathered_by_judge_and_synset():
    text = "judge,synset,sense\nP,a,x\nq,a,\np,a,y\np,a,x\n"
    answers = read_judgements(file("j", text), IDS, IDS)
    assert [(one.judge, one.senses) for one in answers] == [
        ("P", {"x": "exact", "y": "exact"}),
        ("q", {}),
    ]
    with pytest.raises(InputError, match="row 6: q both ticks a sense and says that none fits"):
        read_judgements(file("j", text + "q,a,x\n"), IDS, IDS)


@pytest.mark.parametrize(
    "column", ["answer\n{}1\n{}0", "relation\n{}Exact\n{}none", "label\n{}exact\n{}no"]
)
def test_a_row_that_says_no_is_not_a_tick(column):
    text = "judge,synset,sense," + column.format("p,a,x,", "p,a,y,")
    assert read_judgements(file("j", text), IDS, IDS)[0].senses == {"x": "exact"}


def test_ids_on_one_line_all_count_and_a_remark_does_not():
    ids = IdResolver("wn", {"00000001-n": 1, "00000002-n": 2, "00000003-n": 3})
    text = "# list: id, gloss\n00000001-n, 00000002-n\n00000003-n an object\n"
    assert read_synsets(file("l", text), ids) == [1, 2, 3]


def test_a_word_that_looks_like_a_heading_is_a_word():
    pairs = read_translations([file("t", "sea\tlaut\nsource\tsumber\nid\tkartu\n")], *LANGUAGES)
    assert pairs == [("sea", "laut"), ("source", "sumber"), ("id", "kartu")]


def test_an_archive_of_line_aligned_corpora_is_not_taken_for_documents():
    files = [file(f"{name}.{code}", f"{code}\n" * 400) for name in "ab" for code in LANGUAGES]
    assert len({passage.document for passage in read_paired(files, LANGUAGES)}) == 800
    passages = read_paired([*files, file("b.ids", "x\n" * 400)], LANGUAGES)
    assert len({passage.document for passage in passages}) == 401


def test_a_phrase_that_holds_a_languages_code_is_no_header():
    text = "in French\ten français\nstone\tpierre\n"
    pairs = read_translations([File("a.tsv", text.encode())], "en", "fr")
    assert pairs == [("in French", "en français"), ("stone", "pierre")]
