from xml.etree import ElementTree

import pytest

from annotation.judging.models import Judgement
from annotation.reports.filters import Filters
from annotation.reports.report import make_report
from annotation.runs.models import Run
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from lexmap.spaces.matrix import TermDocumentMatrix
from tests.support.world import BANK, RUN, SHORE, command, written


def judges_only(world, **options):
    return make_report(world.study, Filters(**options)).systems[0].cells[0]


@pytest.mark.parametrize("method", ["lsa", "frequency"])
def test_a_run_tells_the_two_banks_apart(world, method):
    rows = written(world, "run", "pilot", "--method", method, "--rank", 4)
    selected = {row["synset"]: row["sense"] for row in rows if row["selected"] == "1"}
    assert (len(rows), selected) == (10, {BANK: "bank.1", SHORE: "tepi.1", RUN: "lari.1"})


def test_the_table_by_hand(world):
    """BANK: full agreement, 1. SHORE: (3/4 - 34/64) / (30/64) = 7/15. RUN: undefined."""
    world.import_judgements()
    command("run", "pilot", "--method", "frequency", "--name", "mine")
    rows = {row["system"]: row for row in written(world, "agreement", "pilot")}
    assert list(rows) == ["judges only", "selects nothing", "mine"]
    assert (rows["mine"]["synsets"], rows["mine"]["undefined"]) == ("2", "1")
    assert float(rows["judges only"]["kappa"]) == pytest.approx((1 + 7 / 15) / 2)
    assert float(rows["judges only"]["pooled_kappa"]) == pytest.approx(1 - 0.1 / (2 * 0.25 * 0.75))
    assert float(rows["mine"]["kappa"]) == pytest.approx((1 + 5 / 8) / 2)
    assert float(rows["mine"]["f1"]) == pytest.approx(2 * 2 / (3 + 2))
    assert rows["selects nothing"]["f1"] == "0"


def test_equal_work_is_done_once(world, monkeypatch):
    command("run", "pilot", "--method", "lsa")
    monkeypatch.setattr(TermDocumentMatrix, "count", None)
    monkeypatch.setattr("lexmap.mapping.term_space.term_vectors", None)
    assert "Nothing changed" in command("run", "pilot", "--method", "lsa")
    command("run", "pilot", "--method", "lsa", "--select", "top:2", "--no-unit-terms")
    assert [run.name for run in Run.objects.all()] == ["lsa", "lsa unit-terms:no top:2"]


def test_a_damaged_cache_file_is_computed_again(world, settings):
    first = written(world, "run", "pilot", "--method", "lsa")
    for file in (settings.MEDIA_ROOT / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert written(world, "run", "pilot", "--method", "lsa", "--name", "again") == first


def test_a_named_run_is_replaced_only_on_request(world):
    command("run", "pilot", "--method", "random", "--name", "best")
    with pytest.raises(InputError, match="is taken"):
        command("run", "pilot", "--method", "lsa", "--name", "best")
    command("run", "pilot", "--method", "lsa", "--name", "best", "--replace")
    assert Run.objects.get().method == "lsa"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rank", 9], "only 8 documents"),
        (["--size", 9], "only 8 documents"),
        (["--corpus", "bible"], "Choose from: news"),
        (["--out", "/no/such/folder/x"], "cannot be written"),
    ],
)
def test_an_impossible_run_is_refused(world, options, message):
    with pytest.raises(InputError, match=message):
        command("run", "pilot", "--method", "lsa", *options)
    assert not Run.objects.exists()


def test_a_corpus_imported_the_other_way_round_gives_the_same_scores(world):
    sides = world.files / "news.id", world.files / "news.en"
    command("import", "corpus", *sides, "--languages", "id", "en", "--name", "berita")
    scores = [
        written(world, "run", "pilot", "--method", "frequency", "--corpus", name)
        for name in ("news", "berita")
    ]
    assert scores[0] == scores[1]
    assert "corpora:berita@" in command("run", "pilot", "--method", "lsa")  # not counted twice


def test_kappa_counts_only_suggestions_that_all_judges_saw(world):
    world.import_judgements()
    world.import_judgements(
        f"judge,synset,sense\nfirst,{SHORE},tepi.1\nfirst,{SHORE},pinggir.1\n"
    )  # a sense that nobody else was offered
    assert judges_only(world).kappa == pytest.approx((1 + 7 / 15) / 2)
    unseen = [pk for pk in world.items[SHORE].suggestions if pk != world.senses["tepi.2"]]
    Judgement.objects.filter(item=world.items[SHORE], judge=world.users["first"]).update(
        shown=unseen
    )
    assert judges_only(world).kappa == 1


def test_cells_open_their_synsets_and_a_synset_shows_ticks_and_terms(world):
    world.import_judgements()
    command("run", "pilot", "--method", "lsa")
    client, run = world.client("researcher"), Run.objects.get()
    assert world.url("cell", run.pk, 2) in client.get(world.url("agreement")).text
    rows = client.get(world.url("cell", "judges", 2)).context["rows"]
    assert [row["item"].synset.key for row in rows] == [SHORE, BANK, RUN]
    page = client.get(world.url("synset", world.items[SHORE].pk)).context
    assert page["own_terms"] == [["bank"], ["beside", "land", "river"], ["bank", "fish"]]
    found = {row.sense.key: (row.ticks, terms) for row, _, terms, _ in page["rows"]}
    assert found["tepi.2"] == (["", "exact"], [["tepi"], [], []])


def test_the_chart_is_well_formed_svg_whatever_a_run_is_called(world):
    world.import_judgements()
    command("run", "pilot", "--method", "random", "--name", "a <b> & c")
    chart = ElementTree.fromstring(world.client("owner").get(world.url("chart", "kappa")).content)
    assert {"a <b> & c", "0.733"} <= {text.text for text in chart.iterfind(".//{*}text")}


def test_a_researcher_who_judges_stays_blind_and_a_later_correction_is_assisted(world):
    add_roles(world.study, world.users["second"], ["researcher"])
    world.judge("first", "bank.1")
    url, client = world.url("synset", world.items[BANK].pk), world.client("second")
    command("run", "pilot", "--method", "random")
    assert "stay hidden from you" in client.get(url).text
    assert client.get(world.url("scores", Run.objects.get().pk)).status_code == 403
    assert client.get(world.url("table", "links", "csv")).status_code == 403
    assert "keeps money" not in client.get(world.url("links")).text
    world.judge("second", "bank.2")
    assert "first" in client.get(url).text
    world.answer("second", BANK, "bank.1")
    report = make_report(world.study, Filters())
    assert (report.assisted, report.systems[0].cells) == (1, [])
    assert judges_only(world, assisted=True).kappa == 1
