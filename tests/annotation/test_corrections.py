"""A judge's further answers to a synset: which one stands, and how they are counted."""

import uuid
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from annotation.accounts.tokens import new_token
from annotation.judging.models import Assignment, Batch, Judgement
from annotation.reports.filters import Filters
from annotation.reports.progress import progress_of, team_table, work_table
from annotation.reports.report import make_report
from annotation.runs.models import Run
from annotation.studies.models import Item
from tests.support.judging import current_answers, proposal
from tests.support.world import BANK, RUN, SHORE, command, written


@pytest.mark.parametrize("knowledge", [{"known": "0"}, {"age": 60}])
def test_an_answer_that_did_not_know_of_a_newer_one_is_refused_and_shown_that_one(world, knowledge):
    world.judge("first", "bank.2", flagged="on", comment="<b>on the laptop")
    response = world.answer("first", BANK, "bank.1", **knowledge)
    assert current_answers(world.study) == [("first", BANK, "bank.2")]
    reply = response.json()
    assert response.status_code == 409 and "That answer stands" in reply["error"]
    assert "simpanan darah" in reply["stands"] and "&lt;b&gt;on the laptop" in reply["stands"]
    world.answer("first", BANK, "bank.1", known=reply["version"])
    assert current_answers(world.study) == [("first", BANK, "bank.1")]


def test_a_pages_own_answers_and_equal_answers_are_no_conflict(world):
    token = uuid.uuid4()
    world.judge("first", skip="true")
    assert world.answer("first", BANK, "bank.1", known="0", token=token).status_code == 200
    assert world.answer("first", BANK, "bank.2", known=f"0 {token.hex}").status_code == 200
    assert world.answer("first", BANK, "bank.2", known="0").status_code == 200
    assert world.answer("first", BANK, "tepi.1", age=0).status_code == 200


def test_a_stale_undo_and_a_stale_skip_with_a_comment_are_not_dropped_unsaid(world):
    token = uuid.uuid4()
    world.judge("first", "bank.1", token=token)
    world.answer("first", BANK, "bank.2")
    for fields in ({"undo": token}, {"skip": "true", "comment": "unclear"}):
        assert world.answer("first", BANK, known=token.hex, **fields).status_code == 409


def test_the_seconds_a_synset_include_its_corrections_and_leave_skips_out(world):
    def seconds():
        return progress_of(world.study).median_seconds, team_table(world.study).rows[0][4]

    world.judge("first", "bank.1", seconds=22)
    for _ in range(2):
        world.judge("first", skip="true", seconds=0.5)
    assert seconds() == (22, 22)
    world.answer("first", BANK, "bank.2", seconds=0.5)
    assert seconds() == (22.5, 22.5)
    assert written(world, "export", "pilot", "--format", "judgements")[0]["seconds"] == "22.5"


def test_the_work_report_leaves_out_what_was_undone_or_changed_nothing(world):
    tokens = [uuid.uuid4() for _ in range(2)]
    world.judge("first", "bank.1")
    world.answer("first", BANK, "bank.2")
    world.answer("first", BANK, "tepi.1", token=tokens[0])
    world.answer("first", BANK, undo=tokens[0])
    world.answer("first", BANK, "bank.2", flagged="on")
    world.judge("first", skip="true", token=tokens[1])
    world.answer("first", SHORE, undo=tokens[1])
    assert work_table(world.study).rows[0][2:7] == [1, 0, 0, 1, 0]
    world.judge("first", skip="true")
    world.answer("first", SHORE, skip="true", comment="the same skip")
    assert work_table(world.study).rows[0][2:7] == [1, 0, 0, 1, 1]


def test_correcting_an_imported_answer_is_not_paid_as_a_synset(world):
    world.import_judgements()
    world.answer("first", BANK, "bank.2")
    assert work_table(world.study).rows[0][2:7] == [0, 0, 0, 1, 0]


def test_a_blind_answer_stays_blind_after_the_study_turns_assisted(world):
    scores = world.write("s.tsv", f"synset,sense,score\n{BANK},tepi.2,9\n{BANK},bank.2,1\n")
    command("import", "run", scores, "--study", "pilot")
    world.judge("first", "bank.1")
    world.client("owner").post(world.url("rules"), world.rules(ranking=Run.objects.get().pk))
    page = world.client("first").get(world.url("revisit", world.items[BANK].pk)).text
    world.answer("first", BANK, "bank.1", flagged="on")
    assert make_report(world.study, Filters()).assisted == 0
    assert page.index("menyimpan uang") < page.index("luar kain")


def test_after_seeing_results_a_flag_leaves_an_answer_blind_but_other_ticks_do_not(world):
    world.judge("first", "bank.1")
    Assignment.objects.update(assisted=True)
    world.answer("first", BANK, "bank.1", flagged="on")
    world.answer("first", BANK, "bank.2")
    assert [one.assisted for one in Judgement.objects.order_by("pk")] == [False, False, True]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("genting, sirap", ["genting", "sirap"]),
        ("Pinggir;", ["pinggir"]),
        ("Sirap", ["sirap"]),
        ("2,4-D", ["2,4-D"]),
    ],
)
def test_a_proposal_is_one_word_in_its_usual_spelling(world, typed, words):
    world.judge("second", **proposal("sirap"))
    world.judge("first", **proposal(typed))
    ticks = Judgement.objects.get(judge=world.users["first"]).ticks.all()
    assert sorted(str(tick.sense) for tick in ticks) == words


def test_comments_and_times_go_out_under_pseudonyms_only_on_request(world):
    world.judge("first", "bank.1", comment="I am Ani", seconds=3)
    time = Judgement.objects.get().created.strftime("%H:%M:%S")
    researcher = world.client("researcher")
    api = Client(headers={"Authorization": f"Bearer {new_token(world.users['researcher'], 't')}"})
    studies = f"/api/studies/{world.study.pk}"

    def texts(asked):
        options, query = ["--details"] * asked, {"details": "true"} if asked else {}
        return [
            str(written(world, "export", "pilot", "--format", "judgements", *options)),
            researcher.get(world.url("export", "judgements"), query).text,
            api.get(f"{studies}/judgements", query).text,
            api.get(f"{studies}/exports/judgements", query).text,
        ]

    for asked in (False, True):
        for text in texts(asked):
            assert ("bank.1" in text, "Ani" in text, time in text) == (True, asked, asked)


def test_importing_an_export_without_comments_removes_none(world):
    world.import_judgements(f"judge,synset,sense,comment,flagged\nfirst,{BANK},bank.1,unsure,1\n")
    written(world, "export", "pilot", "--format", "judgements")
    assert "Already there: 1" in world.import_judgements((world.files / "out.tsv").read_text())


def withdraw(world, batch):
    data = {"withdraw": batch.pk}
    return world.client("owner").post(world.url("import-judgements"), data, follow=True).text


def test_withdrawing_an_import_brings_back_what_it_replaced_and_keeps_later_corrections(world):
    world.judge("first", "bank.2")
    rows = f"first,{BANK},bank.1\nfirst,{SHORE},tepi.1\nvisitor,{RUN},\nsecond,{RUN},\n"
    file = world.write("wrong.csv", "judge,synset,sense\n" + rows)
    command("import", "judgements", file, "--study", "pilot", "--replace")
    world.answer("first", SHORE, "tepi.2", token=(correction := uuid.uuid4()))
    assert "wrong.csv" in world.client("owner").get(world.url("import-judgements")).text

    assert "no longer count: 3" in withdraw(world, Batch.objects.get())
    assert current_answers(world.study) == [("first", BANK, "bank.2"), ("first", SHORE, "tepi.2")]
    assert [item.answered for item in Item.objects.order_by("position")] == [1, 1, 0]
    assert not world.study.members.filter(user__username="visitor")
    assert (world.serve("first"), Judgement.objects.count()) == (RUN, 6)
    assert "withdrawn already" in withdraw(world, Batch.objects.get())
    world.answer("first", SHORE, undo=correction)
    assert current_answers(world.study) == [("first", BANK, "bank.2")]


def test_imports_can_be_withdrawn_in_any_order(world):
    for sense in ("bank.1", "bank.2", "tepi.1"):
        world.import_judgements(f"judge,synset,sense\nfirst,{BANK},{sense}\n")
    oldest, middle, newest = Batch.objects.order_by("pk")
    for batch, left in [(middle, ["tepi.1"]), (newest, ["bank.1"]), (oldest, [])]:
        withdraw(world, batch)
        assert [row[2] for row in current_answers(world.study)] == left


def test_the_migration_fills_in_what_the_first_release_did_not_record(world):
    world.judge("first", "bank.1", seconds=22)
    world.answer("first", BANK, "bank.2", seconds=0.5)
    for sense in ("lari.1", "lari.2"):
        world.import_judgements(f"judge,synset,sense,seconds\nsecond,{RUN},{sense},4\n")
    # As that release left them, with BANK as a check that was made ordinary.
    Assignment.objects.update(seconds=None)
    Judgement.objects.exclude(batch=None).update(replaces=None)
    world.items[BANK].assignments.update(purpose="check")
    Item.objects.filter(position=0).update(taken=0, answered=0)

    migration = import_module("annotation.judging.migrations.0003_fill_time_and_places")
    for operation in migration.Migration.operations:
        operation.code(apps, None)
    assert [one.seconds for one in Assignment.objects.order_by("pk")] == [22.5, 4]
    assert progress_of(world.study).given == 2
    withdraw(world, Batch.objects.latest("pk"))
    assert current_answers(world.study) == [("first", BANK, "bank.2"), ("second", RUN, "lari.1")]


def test_pages_write_a_judges_dates_as_other_pages_do_and_files_as_iso(world):
    world.judge("first", "bank.1")
    world.study.assignments.update(answered_at="2031-03-04T12:00Z")
    world.users["first"].judgements.update(created="2031-03-04T12:00Z")
    owner = world.client("owner")
    assert "<td>4 Mar 2031</td>" in owner.get(world.url("judges")).text
    assert "<td>Mar 2031</td>" in owner.get(world.url("work")).text
    assert written(world, "export", "pilot", "--format", "team")[0]["last_active"] == "2031-03-04"
