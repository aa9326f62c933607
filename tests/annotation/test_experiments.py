import csv
import io
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from annotation.experiments import computing, scheduling
from annotation.experiments.models import Experiment, Part
from annotation.jobs.models import Job, State, Worker
from annotation.jobs.work import run_job
from annotation.studies.team import add_roles
from lexmap.errors import InputError
from tests.support.world import BANK, RUN, SHORE, command, written

GRID = "--size", 4, 8, "--rank", 2, "--weighting", "none", "log-entropy", "--select", 1


def waiting():
    return list(Job.objects.filter(state=State.QUEUED).order_by("pk"))


def work_off():
    while jobs := waiting():
        run_job(jobs[-1].pk)


def queued(*options):
    command("experiment", "grid", *options, "--queue")
    return Experiment.objects.get(name="grid")


def test_parts_fan_out_over_the_workers_and_give_what_a_command_does(world):
    Worker.objects.bulk_create(Worker(name=name, seen=timezone.now()) for name in "ab")
    queued(*GRID)
    [first] = waiting()
    run_job(first.pk)
    assert len(waiting()) == 2
    work_off()
    assert not Experiment.objects.get().is_queued
    assert written(world, "experiment", "grid") == written(world, "experiment", "other", *GRID)


def test_a_stop_or_a_failure_keeps_what_is_done_and_resuming_does_just_the_rest(world, monkeypatch):
    experiment, begun, real = queued(*GRID), [], computing.results_of

    def results_of(part, *rest):
        begun.append(part.pk - experiment.parts.first().pk - 1)
        if len(begun) == 2:
            scheduling.stop(experiment)
        if len(begun) == 3:
            raise InputError("The disk is full.")
        return real(part, *rest)

    monkeypatch.setattr(computing, "results_of", results_of)
    admin, url = world.client("admin"), experiment.get_absolute_url()
    work_off()
    assert "2 of 5 parts are done" in admin.get(url).text
    assert admin.get(f"{url}tables/pivot.csv").status_code == 404
    admin.post(f"{url}resume/")
    for _ in range(2):
        work_off()
        scheduling.advance_all()
    assert "The disk is full." in admin.get(url).text
    command("experiment", "grid", *GRID)
    assert begun == [0, 1, 1, 2, 3, 1]
    assert admin.get(f"{url}tables/pivot.csv").status_code == 200


def test_a_name_is_not_reused_for_another_design(world):
    command("experiment", "grid", *GRID)
    with pytest.raises(InputError, match="is taken"):
        command("experiment", "grid", *GRID, "--seed", 1)
    command("experiment", "more", *GRID, "--plan")
    for options, cause in [
        (["typo"], "was not found"),
        (["new", *GRID, "--measure", "kappa"], "is not one of"),
        (["new", *GRID, "--out", "chart.png"], "is not one of"),
    ]:
        with pytest.raises(InputError, match=cause):
            command("experiment", *options)
    assert Experiment.objects.count() == 1
    command("experiment", "grid", "--delete")
    assert not Experiment.objects.exists()


def test_a_studys_cells_equal_its_runs_and_ignore_later_judgements(world):
    world.import_judgements()
    settings = "--rank", 3, "--weighting", "tf-idf", "--size", 7, "--seed", 2, "--select", "mean"
    for method in ("random", "frequency", "lsa", "alignment"):
        command("run", "pilot", "--method", method, "--name", method, *settings)
    measures = "kappa", "pooled_kappa", "precision", "recall", "f1", "first_choice"
    expected = {
        row["system"]: [row[one] for one in measures]
        for row in written(world, "agreement", "pilot")
    }
    queued("--study", "pilot", *settings)
    run_job(waiting()[0].pk)
    world.import_judgements(f"judge\tsynset\tsense\nlate\t{BANK}\ttepi.2\n")
    cells = written(world, "experiment", "grid")
    assert {row["method"]: [row[one] for one in measures] for row in cells} == expected
    [row] = written(world, "experiment", "grid", "--rows", "select", "--only", "method=lsa")
    assert row["selects_nothing_kappa"] == expected["selects nothing"][0]


def test_the_preset_gives_every_table_of_the_paper_in_one_command(world):
    world.import_judgements()
    ids = [f"book.{chapter}.{verse}" for chapter in (1, 2, 3) for verse in (1, 2, 3)]
    sides = (
        world.write(f"verses.{code}", line + (world.files / f"news.{code}").read_text())
        for code, line in [("en", "the bank\n"), ("id", "bank itu\n")]
    )
    command(
        "import",
        "corpus",
        *sides,
        "--languages",
        "en",
        "id",
        "--documents",
        world.write("ids", "\n".join(ids)),
    )
    command("experiment", "all", "--paper", "--study", "pilot", "--out", world.files / "tables")
    numbers = {
        path.stem.removeprefix("table-5.").rstrip("ab")
        for path in world.files.glob("tables/table-*.tex")
    }
    assert numbers == set(map(str, range(3, 16)))
    assert all(
        ElementTree.parse(path).findall(".//{*}text") for path in world.files.glob("tables/*.svg")
    )
    page = world.client("researcher").get(
        Experiment.objects.get().get_absolute_url() + "tables/5-11.tsv"
    )
    assert page.content == (world.files / "tables/table-5.11.tsv").read_bytes()


def design(world, who="researcher", headers=None, **changes):
    client, url = world.client(who), reverse("new-experiment", args=["grid"])
    data = {field.name: field.value() for field in client.get(url).context["form"]} | changes
    return client.post(url, {k: v for k, v in data.items() if v is not None}, headers=headers)


def test_the_form_says_how_much_work_it_is_or_why_it_cannot_start(world):
    htmx = {"HX-Request": "true"}
    assert design(world, headers=htmx, size="4, 8", rank="1 2").context["form"].workload.cells == 40
    assert "hold only 8 documents" in design(world, headers=htmx, size="9").text
    assert "has no judgements" in design(world, task="study", study=world.study.pk).text
    assert not Experiment.objects.exists()


def test_a_list_of_synsets_against_the_dictionary_shows_no_example_to_a_blind_judge(world):
    listed = SimpleUploadedFile("core.txt", f"{SHORE}\n{RUN}".encode())
    url = design(world, task="concepts", source=["list"], listed=listed).url
    work_off()
    query = {
        "rows": "select",
        "columns": "method",
        "measure": ["found", "scored"],
        "select": "top:10",
    }
    file = world.client("owner").get(f"{url}tables/pivot.tsv", query).text
    [row] = csv.DictReader(io.StringIO(file), delimiter="\t")
    assert (row["alignment_found"], row["alignment_scored"]) == ("1", "2")
    assert "tanah di sisi sungai ✓" in world.client("owner").get(url).text
    add_roles(world.study, world.users["first"], ["researcher"])
    for path in ("", "tables/example.csv", "tables/cells.csv"):
        assert "sungai" not in world.client("first").get(url + path).text


def test_only_its_author_or_an_admin_may_delete_an_experiment(world):
    url = design(world).url + "delete/"
    assert world.client("owner").post(url).status_code == 403
    world.client("researcher").post(url)
    assert not Part.objects.exists() and not waiting()
