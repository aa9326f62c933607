"""A link counts once the judges still to come cannot overturn it."""

import csv
import io
import itertools

import numpy as np
import pytest
from django.test import Client

from annotation.accounts.tokens import new_token
from annotation.judging.models import Assignment
from tests.support.deciding import decide_case, parse, words_of
from tests.support.world import BANK, RUN, SHORE, command, written


def set_rules(world, **changes):
    assert world.client("owner").post(world.url("rules"), world.rules(**changes)).status_code == 302


def exported(world, *options):
    return [
        row["sense"] for row in written(world, "export", "pilot", "--format", "links", *options)
    ]


def listed(world, **query):
    page = parse(world.client("owner").get(world.url("links"), query))
    return [words_of(row) for row in page.xpath("//tbody/tr")]


def queued(world, only=""):
    page = world.client("adjudicator").get(world.url("cases"), {"only": only}).context["page"]
    return [item.synset.key for item in page]


def test_one_tick_of_three_is_provisional_and_the_second_settles_it(world):
    set_rules(world, judges_per_synset=3)
    world.judge("first", "bank.2")
    assert exported(world) == []
    [row] = listed(world)
    assert "provisional" in row and "majority" not in row and "2 to come" in row
    assert listed(world, only="settled") == []
    world.judge("second", "bank.2")
    assert exported(world) == ["bank.2"]
    assert "majority" in listed(world)[0] and listed(world, only="provisional") == []


@pytest.mark.parametrize("rule", ["unanimity", "dawid-skene"])
def test_the_other_rules_wait_for_every_judge(world, rule):
    set_rules(world, judges_per_synset=3, link_rule=rule)
    for name in ("first", "second", "third"):
        assert exported(world) == []
        world.judge(name, "bank.1")
    assert exported(world) == ["bank.1"]


@pytest.mark.parametrize(
    ("rule", "links"), [("majority", ["bank.1"]), ("dawid-skene", ["bank.1"]), ("unanimity", [])]
)
def test_a_sense_that_the_last_judge_left_folded_lacks_only_their_tick(world, rule, links):
    set_rules(world, judges_per_synset=3, link_rule=rule)
    world.judge("first", "bank.1", "bank.2")
    world.judge("second", "bank.1")
    world.judge("third", unseen=[world.senses[key] for key in ("bank.1", "bank.2")])
    assert exported(world) == links


def test_a_majority_is_settled_just_when_no_answers_to_come_can_overturn_it():
    from lexmap.evaluation.consensus import accepted, settled

    for quota in range(1, 7):
        for answers in itertools.product([0, 1], repeat=quota):
            for given in range(1, quota + 1):
                votes = sum(answers[:given])
                futures = np.arange(votes, votes + quota - given + 1) / quota
                if accepted(np.array(votes / given), "majority"):
                    is_settled = settled(*np.array([votes, given, quota - given]), np.False_)
                    assert is_settled == accepted(futures, "majority").all()


def test_skips_settle_nothing_and_a_synset_with_no_judge_left_can_be_found_and_decided(world):
    world.judge("first", "bank.1")
    world.judge("second", skip="on")
    assert exported(world) == [] and queued(world, "stuck") == []
    world.judge("third", skip="on")
    assert exported(world) == [] and queued(world, "stuck") == [BANK]
    assert "no judge on the team is left" in world.client("owner").get(world.url("links")).text
    decide_case(world, "adjudicator", BANK, "bank.1")
    assert exported(world) == ["bank.1"] and queued(world, "stuck") == []


def test_links_follow_the_number_of_judges_that_the_study_asks_for(world):
    world.import_judgements(f"judge,synset,sense\nvisitor,{BANK},bank.1\n")
    assert exported(world) == []
    set_rules(world, judges_per_synset=1)
    assert exported(world) == ["bank.1"]
    set_rules(world, judges_per_synset=2, is_paused="on")
    assert exported(world) == []


def test_a_judge_who_holds_a_synset_is_waited_for_even_past_a_lowered_quota(world):
    from annotation.studies.rules import set_quotas

    world.judge("first", "bank.1")
    world.serve("second")
    world.study.judges_per_synset = 1
    set_quotas(world.study, world.study.items.all())
    assert exported(world) == []

    from annotation.adjudication.links import links_state
    from annotation.judging.places import release_expired

    before = links_state(world.study)
    Assignment.objects.filter(state="reserved").update(expires="2000-01-01T00:00Z")
    release_expired()
    assert exported(world) == ["bank.1"] and links_state(world.study) != before


@pytest.fixture
def half_judged(world):
    """One settled link, and one that is provisional."""
    world.import_judgements(
        f"judge,synset,sense\nfirst,{BANK},bank.1\nsecond,{BANK},bank.1\nfirst,{RUN},lari.1\n"
    )


@pytest.mark.parametrize("format", ["links", "lmf", "omw", "ontolex", "sssom"])
def test_an_export_holds_provisional_links_only_if_asked(world, half_judged, format):
    file = world.files / "out"
    said = command("export", "pilot", "--format", format, "--out", file)
    assert "bank" in file.read_text() and "lari" not in file.read_text()
    assert "Provisional links left out: 1." in said
    said = command("export", "pilot", "--format", format, "--provisional", "--out", file)
    assert "lari" in file.read_text() and "left out" not in said


@pytest.mark.parametrize("path", ["tables/links", "exports/sssom"])
def test_the_api_gives_provisional_links_only_if_asked(world, half_judged, path):
    headers = {"Authorization": f"Bearer {new_token(world.users['researcher'], 'test')}"}
    url, client = f"/api/studies/{world.study.pk}/{path}", Client(headers=headers)
    assert "bank" in client.get(url).text and "lari" not in client.get(url).text
    assert "lari" in client.get(url, {"provisional": "true"}).text


def test_the_page_offers_each_download_with_and_without_provisional_links(world, half_judged):
    client = world.client("researcher")
    page = parse(client.get(world.url("links")))
    for label in ("CSV", "SSSOM"):
        files = [client.get(url).text for url in page.xpath(f"//a[.='{label}']/@href")]
        assert ["lari" in text for text in files] == [False, True]
    text = client.get(page.xpath("//a[.='CSV']/@href")[1]).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["status"], row["to_come"]) for row in rows] == [
        ("settled", "0"),
        ("provisional", "1"),
    ]


def test_what_a_synsets_only_judge_finds_or_proposes_is_linked_without_adjudication(world):
    set_rules(world, judges_per_synset=1)
    world.judge("first", "pinggir.1")
    world.judge("first", none="", proposal=['["bantaran", "tanah di tepi sungai"]'])
    assert [key.partition("#")[0] for key in exported(world)] == ["pinggir.1", "bantaran"]
    assert queued(world) == []


def test_a_single_answer_is_given_no_disagreement(world):
    world.judge("first", "pinggir.1", flagged="on")
    world.import_judgements(f"judge,synset,sense\nfirst,{SHORE},tepi.1\nsecond,{SHORE},\n")
    page = parse(world.client("adjudicator").get(world.url("cases")))
    assert [words_of(cell) for cell in page.xpath("//tbody/tr/td[3]")] == ["1.00", "—"]


def test_a_sense_that_every_judge_added_needs_no_adjudicator(world):
    world.judge("first", "pinggir.1")
    assert (exported(world), queued(world)) == ([], [BANK])
    world.judge("second", "pinggir.1")
    assert (exported(world), queued(world)) == (["pinggir.1"], [])
