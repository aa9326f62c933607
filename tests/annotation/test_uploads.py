import gzip
import lzma
import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.urls import reverse
from django.utils import timezone

from annotation.jobs.queue import sweep
from annotation.resources.models import Concept, Resource, Supplement, Upload
from lexmap.errors import InputError
from tests.support.samples import LMF
from tests.support.uploading import Uploader
from tests.support.world import BANK, RUN, SHORE, WNDB, command, tar_of


def test_an_upload_is_previewed_then_imported_and_its_file_removed(world, settings):
    content = gzip.compress(b"word;definition;note\numah;tempat tinggal;x\n")
    upload = Uploader(world, "dictionary", {"bali.csv.gz": content}, language="Balinese")
    assert "tempat tinggal" in upload.text and "Columns that were not read: 1 (note)" in upload.text
    assert not Resource.objects.filter(name="bali").exists()
    assert "Imported “bali”. Senses: 1." in upload.press("import")
    resource = Resource.objects.get(name="bali")
    assert resource.language == "ban"
    assert "were not read" in upload.client.get(resource.get_absolute_url()).text
    assert not list((settings.MEDIA_ROOT / "uploads").iterdir())


def test_unknown_columns_are_guessed_and_nothing_is_imported_before_they_are_seen(world):
    content = b"no,teges,kruna,conto\n1,genah meneng,umah,umah gede\n2,toya sane mili,we,\n"
    upload = Uploader(world, "dictionary", {"bali.csv": content}, language="ban")
    assert [field.value() for field in upload.form.columns()] == [None, "definition", "word", None]
    assert upload.press("import", column_3="examples") is None  # it is previewed again instead
    assert "Senses: <b>2</b>" in upload.text
    upload.press("import")
    sense = Concept.objects.get(key="umah.1")
    assert (sense.definition, sense.examples) == ("genah meneng", ["umah gede"])


def test_two_columns_cannot_be_one_field(world):
    upload = Uploader(world, "dictionary", {"a.csv": b"word,definition\na,b\n"}, language="id")
    page = upload.client.post(
        upload.url, {"column_0": "word", "column_1": "word", "action": "import"}
    )
    assert "Only one column can be “Word”" in page.text and Upload.objects.exists()


def test_a_bad_row_is_named_in_the_preview_and_refused_by_a_command(world):
    content = "word,definition\na,b\nc,\n"
    upload = Uploader(world, "dictionary", {"<b>.csv": content.encode()}, language="id")
    assert "&lt;b&gt;.csv, row 3: The “definition” cell is empty" in upload.text
    arguments = "import", "dictionary", world.write("bad.csv", content), "--language", "id"
    before = Concept.objects.count()
    with pytest.raises(InputError, match="row 3"):
        command(*arguments)
    assert "Entries: 1." in command(*arguments, "--skip-bad-rows", "--preview")
    assert Concept.objects.count() == before
    assert "Rows that cannot be used: 1." in command(*arguments, "--skip-bad-rows")


def test_a_format_of_several_files_is_uploaded_as_they_are(world):
    files = {name: text.encode() for name, text in WNDB.items()}
    assert "Synsets: 4." in Uploader(world, "wordnet", files, name="again").press("import")


def test_a_discarded_or_abandoned_upload_leaves_no_file(world, settings):
    for _ in range(2):
        upload = Uploader(world, "dictionary", {"a.csv": b"word,definition\na,b\n"}, language="id")
    upload.press("discard")
    Upload.objects.update(created=timezone.now() - timedelta(days=2))
    sweep()
    assert not Upload.objects.exists() and not list((settings.MEDIA_ROOT / "uploads").iterdir())


def test_an_ili_map_and_the_core_list_go_to_the_wordnet_that_they_fit(world):
    command("import", "wordnet", world.write("ili.tab", f"i7\t{BANK}\ni8\t{SHORE}\n"))
    command("import", "wordnet", world.write("core.txt", "v [run%2:38:00::] [run] go fast\n"))
    wordnet = world.study.source
    assert wordnet.ili_ids() == {BANK: "i7", SHORE: "i8"}
    assert wordnet.id_resolver().resolve("i8") == world.items[SHORE].synset_id
    assert [mark.concept.key for mark in wordnet.marks(Supplement.CORE)] == [RUN]

    with pytest.raises(InputError, match="not those of a wordnet here"):  # another version's
        command("import", "wordnet", world.write("31.tab", f"i1\t{BANK}\ni2\t00000201-n\n"))
    command("import", "wordnet", world.write("newer.csv", f"synset,ili\n{BANK},i9\n"))
    assert wordnet.ili_ids() == {BANK: "i9", SHORE: "i8"}


def test_a_small_ili_map_adds_to_the_earlier_one_and_says_what_it_replaces(world):
    command("import", "wordnet", world.write("ili.tab", f"i7\t{BANK}\ni8\t{SHORE}\n"))
    said = command("import", "wordnet", world.write("one.tab", f"i9\t{RUN}\n"))
    assert world.study.source.ili_ids() == {BANK: "i7", SHORE: "i8", RUN: "i9"}
    assert "Kept: 2. Replaced: 0." in said
    said = command("import", "wordnet", world.write("moved.tab", f"i7\t{SHORE}\n"))
    assert world.study.source.ili_ids() == {SHORE: "i7", RUN: "i9"}
    assert "Kept: 1. Replaced: 2." in said


def test_an_ili_map_does_not_contradict_a_wordnets_own_ids(world):
    command("import", "wordnet", world.write("own.xml", LMF))
    said = command("import", "wordnet", world.write("one.tab", "i5\t00000003-n\n"))
    assert Resource.objects.get(name="own").ili_ids() == {"00000001-n": "i5"}
    assert "own file contradicts: 1." in said


def test_a_list_of_core_concepts_says_that_it_replaces_another(world):
    command("import", "wordnet", world.write("core.txt", f"{BANK}\n{SHORE}\n"))
    said = command("import", "wordnet", world.write("less.txt", f"{RUN}\n"))
    assert "replaces its earlier list, which had 2." in said


def test_a_wordnet_on_one_line_is_not_taken_for_an_ili_map(world):
    text = (
        '<LexicalResource><Lexicon id="x" language="en"><LexicalEntry><Lemma writtenForm="bank"/>'
        f'<Sense id="s" synset="x-{BANK}"/></LexicalEntry><Synset id="x-{BANK}" ili="i7"/>'
        "</Lexicon></LexicalResource>"
    )
    assert "Synsets: 1." in command("import", "wordnet", world.write("tiny.xml", text))
    assert not world.study.source.ili_ids()


@pytest.fixture
def mirror(settings, tmp_path):
    """wn's index, pointed at a server of this test."""
    (tmp_path / "tiny.xml.xz").write_bytes(lzma.compress(LMF.encode()))
    package = {"omw-x/omw-x.xml": LMF, "omw-x/LICENSE": "MIT", "omw-x/citation.bib": "@misc{x}"}
    (tmp_path / "package.tar.xz").write_bytes(lzma.compress(gzip.decompress(tar_of(package))))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings.WN_INDEX = tmp_path / "index.toml"
        settings.WN_INDEX.write_text(
            f'[omw-en.versions."1.4"]\nurl = "{address}/tiny.xml.xz"\n'
            f'[omw-en.versions."2.0"]\nurl = "{address}/gone.xml.xz"\n'
            '[ours]\nlabel = "Ours"\nlanguage = "en"\n'
            f'[ours.versions."1"]\nurl = "{address}/package.tar.xz"\n'
        )
        yield address
        server.shutdown()


def test_a_wn_project_is_downloaded_by_its_id_and_never_by_an_address(world, mirror):
    assert "Imported “omw-en-1.4”. Synsets: 3." in command("import", "wordnet", "omw-en:1.4")
    assert Resource.objects.get(name="omw-en-1.4").version == "3.0"
    for project, cause in [("omw-en:2.0", "404"), ("nothing:1", "no such project")]:
        with pytest.raises(InputError, match=cause):
            command("import", "wordnet", project)
    url = reverse("upload", args=["wordnet"])
    form = world.client("admin").post(url, {"project": f"{mirror}/tiny.xml.xz"}).context["form"]
    assert "project" in form.errors
    assert "Synsets: <b>3</b>" in Uploader(world, "wordnet", {}, project="omw-en:1.4").text


def test_a_package_of_a_project_that_the_index_adds_is_imported_from_the_page(world, mirror):
    upload = Uploader(world, "wordnet", {}, project="ours:1")
    assert "Imported “ours-1”. Synsets: 3." in upload.press("import")
    assert Resource.objects.get(name="ours-1").concepts.get(key="00000003-n").words == ["heat"]
