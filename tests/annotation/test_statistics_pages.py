import csv
import io
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from annotation.jobs.models import Job
from annotation.jobs.work import run_job
from annotation.judging.models import Judgement
from annotation.reports.charts import REPORT_CHARTS
from annotation.reports.study_tables import STUDY_TABLES
from annotation.reports.tables import KAPPA_TABLES, SUMMARY_TABLES
from annotation.runs.models import Run
from annotation.runs.results import score_rows
from lexmap.errors import InputError
from lexmap.evaluation import summary
from lexmap.formats.results import TABLE_FORMATS
from tests.support.world import BANK, RUN, SHORE, command


@pytest.fixture
def judged(world):
    world.import_judgements()
    for method in ("lsa", "random"):
        command("run", "pilot", "--method", method)
    return world


def queued():
    return Job.objects.filter(state="queued")


def test_the_page_never_resamples_and_gets_its_intervals_from_one_job(judged, monkeypatch):
    client, url, asked = judged.client("researcher"), judged.url("statistics"), []
    original = summary.bootstrap
    monkeypatch.setattr(
        summary, "bootstrap", lambda s, n, *rest: asked.append(n) or original(s, n, *rest)
    )
    for _ in range(2):
        page = client.get(url)
    assert "0.733" in page.text and "<small>[" not in page.text and "No worker" in page.text
    assert asked == [0, 0]
    run_job(queued().get().pk)
    polled = client.get(url, {"snapshot": page.context["pending"].pk})
    assert "<small>[" in polled.text and polled["HX-Retarget"] == "#report"
    assert "<small>[" in client.get(judged.url("agreement")).text
    assert asked == [0, 0, 1000] and not queued()

    judged.answer("second", SHORE, "tepi.1")
    assert "1.0000" in client.get(judged.url("agreement")).text and queued()


@pytest.mark.parametrize(
    ("query", "synsets", "judges"),
    [
        ({"pos": "v"}, 1, ["first", "second"]),
        ({"judge": "second"}, 3, ["second"]),
        ({"until": "2020-01-31"}, 1, ["first"]),
        ({"since": "2020-02-01", "pos": "n"}, 2, ["first", "second"]),
        ({"since": "soon"}, 3, ["first", "second"]),
    ],
)
def test_filters(judged, query, synsets, judges):
    Judgement.objects.filter(pk=Judgement.objects.first().pk).update(
        created=datetime(2020, 1, 31, 23, tzinfo=UTC)
    )
    report = judged.client("researcher").get(judged.url("statistics"), query).context["report"]
    assert (report.synsets, report.judges) == (synsets, judges)


@pytest.mark.parametrize("language", ["en", "id"])
def test_every_table_and_chart_downloads(judged, language):
    client = judged.client("owner")
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    client.get(judged.url("statistics"))
    run_job(queued().get().pk)
    query = client.get(judged.url("statistics")).context["query"]
    for name in (*KAPPA_TABLES, *SUMMARY_TABLES, *STUDY_TABLES):
        for extension in TABLE_FORMATS:
            response = client.get(f"{judged.url('table', name, extension)}?{query}")
            assert response["Content-Disposition"].endswith(f'pilot-{name}.{extension}"')
    table = client.get(f"{judged.url('table', 'measures', 'csv')}?{query}").content
    first = next(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    assert (first["value"][:6], first["high"]) == ("0.7333", "1")
    for name in (*REPORT_CHARTS, "pace"):
        chart = ElementTree.fromstring(client.get(f"{judged.url('chart', name)}?{query}").content)
        assert all(float(bar.get("width")) >= 0 for bar in chart.iterfind(".//{*}rect"))


def test_an_outside_run_may_bring_scores_a_selection_or_both(world):
    text = f"Synset;Sense;Score\n{BANK};bank.1;0,2\n{BANK};tepi.1;0,9\n{RUN};tepi.1;1\n"
    said = command("import", "run", world.write("theirs.csv", text), "--study", "pilot")
    assert "left out: 1" in said and "come last: 8" in said
    assert list(score_rows(Run.objects.get(name="theirs"))) == [
        (BANK, "bank.1", 0.2, 0),
        (BANK, "tepi.1", 0.9, 1),
    ]
    bad = world.write("bad.csv", f"synset,sense,score\n{BANK},bank.1,high\n")
    with pytest.raises(InputError, match="row 2: “high” is not a number"):
        command("import", "run", bad, "--study", "pilot")


def test_a_run_that_is_written_and_imported_gives_the_same_figures(judged):
    command("run", "pilot", "--method", "lsa", "--out", judged.files / "copy.tsv")
    command("import", "run", judged.files / "copy.tsv", "--study", "pilot")
    systems = judged.client("owner").get(judged.url("agreement")).context["report"].systems
    assert (systems[4].cells, systems[4].accuracy) == (systems[2].cells, systems[2].accuracy)


def test_the_command_measures_any_table_of_ratings(world):
    ratings = world.write("r.csv", "id,p,q\n1,a,a\n2,a,b\n3,b,b\n4,b,b\n5,a,\n")
    said = command("agreement", "--ratings", ratings, "--out", world.files / "out.tsv")
    assert "“id” names the items" in said and "Raters (2): p, q" in said
    with (world.files / "out.tsv").open() as file:
        rows = {row["measure"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert list(rows["raw"]) == ["measure", "value", "low", "high"]
    assert (float(rows["raw"]["value"]), float(rows["cohen"]["value"])) == (0.75, 0.5)
