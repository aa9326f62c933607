"""What can be put right on an upload's preview, without uploading the file again."""

import csv
import io
import re

import pytest
from django.urls import reverse
from xlsxwriter import Workbook

from annotation.jobs.models import Job
from annotation.jobs.queue import cancel
from annotation.resources.models import Concept, Resource
from lexmap.errors import InputError
from tests.annotation.test_api import Api
from tests.support.uploading import Uploader
from tests.support.world import TEXTS, command, finish_jobs

SMALL = {"a.csv": b"word,definition\nbatu,benda keras\n"}
SENSES = [
    ["batu", "benda keras dari dalam bumi", "batu besar"],
    ["kail", "kawat untuk menangkap ikan", "kail emas"],
    ["meja", "perabot berkaki yang datar", ""],
]


def xlsx(rows):
    with Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def words_of(name):
    return [sense.words[0] for sense in Concept.objects.filter(resource__name=name).order_by("pk")]


def test_a_bad_row_of_a_sheet_is_named_by_its_own_number_heading_and_word(world):
    rows = [["Lema", "Arti"], ["batu", "benda\nyang\nkeras"], ["kail", ""], ["meja", "perabot"]]
    upload = Uploader(world, "dictionary", {"k.xlsx": xlsx(rows)}, language="id")
    assert re.search("k.xlsx, row 3: The “Arti” cell is empty.*“kail”", upload.text)


def test_every_bad_row_can_be_had_before_and_after_the_import(world):
    text = "word,definition\nbatu,benda\n" + "".join(f"=kata{n},\n" for n in range(60))
    upload = Uploader(world, "dictionary", {"k.csv": text.encode()}, language="id")

    def downloaded(page):
        link = re.search(r'href="(\?download=[^"]+)"', upload.client.get(page).text)
        assert link, "no download is offered"
        content = upload.client.get(page + link[1]).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(content)))

    rows = downloaded(upload.url)
    assert len(rows) == 61 and rows[-1][:3] == ["k.csv", "62", "'=kata59"]
    upload.press("import")
    resource = Resource.objects.get(name="k")
    assert downloaded(resource.get_absolute_url()) == rows
    answer = Api(world, "admin").get(f"/resources/{resource.pk}/bad-rows", offset=59).json()
    assert answer["count"] == 60 and answer["items"][0]["row"] == 62


@pytest.mark.parametrize("option", ["--preview", "--header"])
def test_a_command_names_every_bad_row(db, files, option):
    (files / "k.csv").write_text("word,definition\na,b\n" + "kata,\n" * 60)
    options = "--language", "id", "--skip-bad-rows", option
    assert command("import", "dictionary", files / "k.csv", *options).count("cell is empty") == 60


@pytest.mark.parametrize(
    "top",
    [
        [["Kamus Kecil", "2020"], ["Kruna", "Teges", "Conto"]],
        [["Kamus Kecil", "2020"], ["oleh Tim", "draf"], [], ["Kruna", "Teges", "Conto"]],
        [["Kamus Kecil", "edisi 2", "2020"], [], ["Kruna", "Teges", "Conto"]],
        [["Kamus Kecil", "edisi 2", "2020"], ["Kata Entri", "Arti Kata", "Contoh Kalimat"]],
        [["Kata Entri", "Uraian", "Kalimat"]],
        [["Kruna Lingga", "Teges Kruna", "Conto"]],
    ],
)
def test_a_header_with_unusual_headings_is_found_below_any_title(world, top):
    upload = Uploader(world, "dictionary", {"k.xlsx": xlsx(top + SENSES)}, language="id")
    assert upload.form["has_header"].value() is True
    upload.press("read")
    upload.press("import")
    assert words_of("k") == ["batu", "kail", "meja"]


def test_a_table_without_a_header_keeps_its_first_row(world):
    upload = Uploader(world, "dictionary", {"k.xlsx": xlsx(SENSES[::-1])}, language="id")
    upload.press("read")
    upload.press("import")
    assert words_of("k") == ["meja", "kail", "batu"]


def test_the_header_row_can_be_chosen_on_the_preview_and_in_a_command(world):
    content = xlsx([["Kamus", "Edisi", "Tahun"], ["Kruna", "Teges", "Conto"], *SENSES])
    upload = Uploader(world, "dictionary", {"k.xlsx": content}, language="id")
    assert "Row 2: Kruna | Teges | Conto" in upload.text
    upload.press("read", header_row=2)
    upload.press("read")
    assert "Rows above the header: 1 (Kamus | Edisi | Tahun)" in upload.text
    upload.press("import")
    (world.files / "again.xlsx").write_bytes(content)
    options = "--header-row", 2, "--column", "word=1", "--column", "definition=Teges"
    said = command("import", "dictionary", world.files / "again.xlsx", "--language", "id", *options)
    assert words_of("k") == ["batu", "kail", "meja"] and "“k” already holds exactly this" in said


def test_a_word_lists_header_is_found_by_the_languages_that_it_mentions(world):
    rows = [["Daftar", "2020"], ["Indonesian word", "English word"], ["batu", "stone"]]
    languages = {"language": "en", "other_language": "id"}
    Uploader(world, "translations", {"k.xlsx": xlsx(rows)}, **languages).press("import")
    pairs = Resource.objects.get(name="k").translations.values_list("source", "target")
    assert list(pairs) == [("stone", "batu")]


def test_a_taken_name_is_said_at_once_and_changed_on_the_preview(world):
    upload = Uploader(world, "dictionary", SMALL, language="id", name="KAMUS")
    assert "The name “KAMUS” is taken" in upload.text
    upload.press("read")
    assert "is taken" in upload.post("import").text
    assert "Imported “baru”" in upload.press("import", name="baru")
    url = reverse("upload", args=["dictionary"])
    for name, is_taken in ("Baru", True), ("lain", False):
        typed = upload.client.get(url, {"name": name}, headers={"HX-Request": "true"})
        assert ("is taken" in typed.text) == is_taken


def test_the_same_content_may_come_again_under_its_own_name(world):
    files = {"a.tsv": TEXTS["kamus.tsv"].encode()}
    upload = Uploader(world, "dictionary", files, language="id", name="kamus")
    assert "already holds exactly this" in upload.press("import")


@pytest.mark.parametrize("mishap", ["name", "cancel"])
def test_an_import_that_fails_is_tried_again_with_the_same_upload(world, mishap):
    upload = Uploader(world, "dictionary", SMALL, language="id", name="baru")
    job_page = upload.post("import").url
    if mishap == "name":
        Resource.objects.filter(name="kamus").update(name="baru")
    else:
        cancel(Job.objects.first())
    finish_jobs()
    again = re.search('href="([^"]+)">Try again', upload.client.get(job_page).text)[1]
    assert again == upload.url
    upload.look()
    assert "Imported “lagi”. Senses: 1." in upload.press("import", name="lagi")


def test_the_language_is_corrected_on_the_preview(world):
    upload = Uploader(world, "dictionary", SMALL, language="id")
    assert upload.press("import", language="Javanese") is None  # it is previewed again first
    upload.press("import")
    assert Resource.objects.get(name="a").language == "jv"


def test_both_languages_of_a_word_list_are_corrected_and_its_columns_follow(world):
    files = {"a.csv": b"nomor,kiri,kanan\n1,stone,watu\n2,hook,pancing\n"}
    upload = Uploader(world, "translations", files, language="en", other_language="id")
    upload.press("read")
    upload.press("read", other_language="jv")
    upload.press("import")
    resource = Resource.objects.get(name="a")
    assert resource.language_pair == ("en", "jv")
    assert resource.translations.get(source="stone").target == "watu"


def test_a_language_that_cannot_be_used_is_refused_and_kept_as_typed(world):
    files = {"a.csv": b"en,id\nstone,batu\n"}
    upload = Uploader(world, "corpus", files, language="en", other_language="id")
    assert "two different languages" in upload.post("read", other_language="en").text
    assert 'value="Elvish"' in upload.post("read", other_language="Elvish").text


def test_a_stray_quote_costs_at_most_its_own_row(world):
    text = 'word,definition\nbatu,"benda keras\nkail,"mata" pancing\nmeja,"perabot, datar"\n'
    upload = Uploader(world, "dictionary", {"k.csv": text.encode()}, language="id")
    assert "Senses: <b>2</b>" in upload.text and "row 2: A quote is not closed" in upload.text
    upload.press("import")
    assert Concept.objects.get(key="kail.1").definition == '"mata" pancing'
    with pytest.raises(InputError, match="row 2: A quote is not closed"):
        command("import", "dictionary", world.write("k.csv", text), "--language", "id")


def test_reading_again_stands_in_the_bar_that_stays_in_view(world):
    upload = Uploader(world, "dictionary", {"a.csv": b"kruna,teges\nwe,toya\n"}, language="ban")
    bar = upload.text.partition('class="actions stays"')[2]
    assert re.findall('name="action" value="(\\w+)"', bar) == ["read", "discard"]


def test_a_preview_that_someone_else_has_changed_is_not_imported(world):
    upload = Uploader(world, "dictionary", SMALL, language="id")
    version = re.search('name="shown-version" value="(\\w+)"', upload.text)[1]
    upload.press("read", language="jv")
    page = upload.post("import", name="typed", **{"shown-version": version})
    assert "Someone changed this" in page.text and 'value="typed"' in page.text
    assert not Job.objects.filter(state="queued").exists()


def test_going_back_after_an_import_leads_to_its_result(world):
    upload = Uploader(world, "dictionary", SMALL, language="id")
    job_page = upload.post("import").url
    assert job_page in upload.client.get(upload.url).text
    assert upload.post("discard").url == job_page  # from a tab that was left open
    finish_jobs()
    assert Resource.objects.get(name="a").get_absolute_url() in upload.client.get(upload.url).text
    assert "not imported yet" not in upload.client.get(reverse("resources")).text


def test_going_back_to_a_discarded_upload_says_what_became_of_it(world):
    upload = Uploader(world, "dictionary", SMALL, language="id")
    upload.press("discard")
    assert "imported or discarded" in upload.client.get(upload.url).text
