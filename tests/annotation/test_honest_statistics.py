"""No run is scored on what it steered, and a table says what its figures rest on."""

import csv
import io
from statistics import fmean

import pytest
from lxml import html

from annotation.runs.models import Run
from annotation.studies.models import Item
from lexmap.arrays import fingerprint
from tests.support.world import BANK, RUN, SHORE, command, finish_jobs, written

HEADER = "judge,synset,sense\n"


def table(world, name, *options):
    return written(world, "agreement", "pilot", "--table", name, *options)


def figures(rows):
    return [{key: cell for key, cell in row.items() if key != "signature"} for row in rows]


def decide(world, synset, sense):
    item = Item.objects.get(pk=world.items[synset].pk)
    data = {"revision": item.revision, "sense": world.senses[sense]}
    assert world.client("adjudicator").post(world.url("case", item.pk), data).status_code == 302


@pytest.fixture
def assisted(world):
    """One judge has answered blind. Then a run that disagrees with them ranks the suggestions."""
    world.import_judgements(f"{HEADER}first,{BANK},bank.1\nfirst,{SHORE},tepi.2\nfirst,{RUN},\n")
    for method in ("frequency", "random"):
        command("run", "pilot", "--method", method)
    rules = world.rules(ranking=Run.objects.get(method="frequency").pk)
    assert world.client("owner").post(world.url("rules"), rules).status_code == 302
    world.study.refresh_from_db()
    assert world.study.ranking
    return world


def follow_the_run(world):
    chosen = {BANK: "bank.1", SHORE: "tepi.1", RUN: "lari.1"}
    client = world.client("second")
    for _ in chosen:
        client.get(world.url("judge"))
        synset = world.serve("second")
        world.answer("second", synset, chosen[synset])


def test_assisted_answers_move_no_figure_of_the_runs(assisted):
    before = [table(assisted, name) for name in ("accuracy", "comparisons")]
    follow_the_run(assisted)
    assert [table(assisted, name) for name in ("accuracy", "comparisons")] == before
    counted = table(assisted, "accuracy", "--assisted")
    assert figures(counted) != figures(before[0])
    page = assisted.client("researcher").get(assisted.url("statistics"), {"assisted": 1})
    assert "They flatter the run" in page.text


def test_a_decision_counts_unless_it_was_made_on_assisted_answers(assisted):
    decide(assisted, RUN, "lari.1")
    before = table(assisted, "accuracy")
    assert float(before[0]["f1"]) == pytest.approx(2 * 2 / (3 + 3))
    follow_the_run(assisted)
    decide(assisted, SHORE, "tepi.1")
    assert table(assisted, "accuracy") == before


def test_different_figures_never_share_a_signature(world):
    world.import_judgements()
    command("run", "pilot", "--method", "frequency", "--name", "mine")
    swapped = f"second,{SHORE},tepi.1\nfirst,{SHORE},tepi.1\nfirst,{SHORE},tepi.2\n"
    swapped = world.write("swapped.csv", HEADER + swapped)  # the same votes, by the other judge
    changes = {
        "accuracy": lambda: decide(world, RUN, "lari.1"),
        "judges": lambda: command("import", "judgements", swapped, "--study", "pilot", "--replace"),
        "paper": lambda: command(
            "run", "pilot", "--method", "random", "--name", "mine", "--replace"
        ),
    }
    shared = []
    for name, change in changes.items():
        before = table(world, name)
        change()
        after = table(world, name)
        assert figures(after) != figures(before), name
        shared += [name] * (after[0]["signature"] == before[0]["signature"])
    assert shared == []


def test_statistics_that_an_earlier_version_stored_are_computed_again(world):
    world.import_judgements()
    client, study = world.client("researcher"), world.study
    client.get(world.url("statistics"))
    finish_jobs()
    state = fingerprint(study.stamp(), [], study.signature, study.link_rule, "0.1.0.dev0")
    stored = study.snapshots.get().pk
    report = study.snapshots.get().report.replace(', "draws": 1', "")
    study.snapshots.update(state=state, report=report)
    assert "pending" in client.get(world.url("statistics")).context
    assert "0.733" in client.get(world.url("statistics"), {"snapshot": stored}).text


@pytest.fixture
def drawn(world):
    world.import_judgements()
    command("run", "pilot", "--method", "random")
    return Run.objects.get()


def test_the_random_runs_download_has_every_draw_behind_its_f1(world, drawn):
    text = world.client("researcher").get(world.url("scores", drawn.pk)).text
    rows = list(csv.DictReader(io.StringIO(text), delimiter="\t"))
    assert rows == written(world, "run", "pilot", "--method", "random")
    assert {row.get("draws") for row in rows} == {"10"}
    links, scores = {(BANK, "bank.1"), (SHORE, "tepi.1")}, []
    for column in ["selected", *(f"selected_{draw}" for draw in range(2, 11))]:
        selected = {(row["synset"], row["sense"]) for row in rows if row[column] == "1"}
        scores.append(2 * len(selected & links) / (len(selected) + len(links)))
    assert float(written(world, "agreement", "pilot")[2]["f1"]) == pytest.approx(fmean(scores))


def test_each_page_says_which_draws_of_the_random_run_it_shows(world, drawn):
    client = world.client("researcher")
    synset = client.get(world.url("synset", world.items[RUN].pk)).text
    assert "first draw's scores" in synset
    times = html.fromstring(synset).xpath("//td[@class='num']/small/text()")
    assert sum(int(text.removesuffix(" of 10")) for text in times) == 10  # one sense a draw
    for url in (world.url("agreement"), world.url("cell", drawn.pk, 2), world.url("runs")):
        assert "means of 10 draws" in client.get(url).text
    statistics = client.get(world.url("statistics")).text
    assert "means of 10 draws" in statistics and "the first of its 10 draws" in statistics


def test_a_cell_shows_the_filter_that_it_was_opened_under(world, drawn):
    page = world.client("researcher").get(world.url("cell", "judges", 2), {"pos": "n"})
    assert html.fromstring(page.text).xpath("//details[@open]//option[@selected]/text()") == [
        "noun"
    ]


@pytest.mark.parametrize(("pos", "status"), [("n", 200), ("r", 200), ("noun", 422)])
def test_the_api_refuses_a_word_class_that_does_not_exist(world, drawn, client, pos, status):
    token = command("user", "researcher", "--token").split()[-1]
    response = client.get(
        f"/api/studies/{world.study.pk}/tables/kappa",
        {"pos": pos},
        headers={"Authorization": f"Bearer {token}"},
    )
    assert response.status_code == status
    assert status == 200 or "n, v, a, r" in response.json()["detail"]
