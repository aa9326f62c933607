import pytest

from annotation.adjudication.links import links_table
from annotation.reports.filters import Filters
from annotation.reports.report import make_report
from annotation.studies.models import Item, Study
from tests.support.world import BANK, RUN, SHORE, command

ANSWERS = f"""judge,synset,sense,relation
first,{BANK},bank.1,
second,{BANK},bank.1,
third,{BANK},bank.1,
first,{SHORE},tepi.1,
second,{SHORE},tepi.1,
second,{SHORE},tepi.2,broader
third,{SHORE},tepi.2,broader
first,{RUN},lari.1,
second,{RUN},pinggir.1,
third,{RUN},,
"""


@pytest.fixture(autouse=True)
def answers(world):
    world.import_judgements(ANSWERS)


def queue(world, **query):
    page = world.client("adjudicator").get(world.url("cases"), query).context["page"]
    return [item.synset.key for item in page]


def links(rule="majority"):
    Study.objects.update(link_rule=rule)
    return [(row[1], *row[3:7], row[8]) for row in links_table(Study.objects.get()).rows]


def decide(world, synset, *senses, **fields):
    item = Item.objects.get(pk=world.items[synset].pk)
    data = {"revision": item.revision, "sense": [world.senses[key] for key in senses]} | fields
    return world.client("adjudicator").post(world.url("case", item.pk), data)


def test_the_sharpest_disagreement_comes_first_and_a_flag_brings_an_agreed_synset(world):
    assert queue(world) == [RUN, SHORE]
    world.answer("first", BANK, "bank.1", flagged="on", comment="see the second sense")
    assert queue(world) == [RUN, SHORE, BANK]
    page = world.client("adjudicator").get(world.url("case", world.items[BANK].pk))
    assert "see the second sense" in page.text


def test_answers_stand_side_by_side_with_the_rules_choice_ticked(world):
    page = world.client("adjudicator").get(world.url("case", world.items[SHORE].pk))
    assert [(row.sense.key, row.ticks, chosen) for row, chosen in page.context["rows"][:2]] == [
        ("tepi.1", ["exact", "exact", ""], "exact"),
        ("tepi.2", ["", "broader", "broader"], "broader"),
    ]


def test_each_rule_gives_its_links_and_says_so():
    assert links() == [
        ("bank.1", "exact", "majority", 3, 3, ""),
        ("tepi.1", "exact", "majority", 2, 3, ""),
        ("tepi.2", "broader", "majority", 2, 3, ""),
    ]
    assert links("unanimity") == [("bank.1", "exact", "unanimity", 3, 3, "")]
    assert links("dawid-skene")[0] == ("bank.1", "exact", "dawid-skene", 3, 3, "")


def test_a_decision_overrides_the_rule_until_it_is_withdrawn(world):
    assert decide(world, RUN, "pinggir.1").url == world.url("case", world.items[SHORE].pk)
    decide(world, SHORE)
    assert links()[1:] == [("pinggir.1", "exact", "adjudicated", 1, 3, "adjudicator")]
    assert queue(world) == []
    decide(world, SHORE, withdraw="1")
    assert (len(links()), queue(world)) == (4, [SHORE])


def test_a_later_answer_reopens_a_decided_synset_and_a_stale_page_decides_nothing(world):
    decide(world, RUN, "lari.1")
    seen = Item.objects.get(pk=world.items[RUN].pk).revision
    world.answer("third", RUN, "lari.2")
    assert RUN in queue(world)
    assert "came in meanwhile" in decide(world, RUN, "lari.2", revision=seen).text
    assert links()[-1][0] == "lari.1"


def test_only_an_owner_makes_a_check_item(world):
    decide(world, RUN, "lari.1", purpose="check")
    assert queue(world, only="known") == []


def test_runs_are_scored_against_the_links(world):
    chosen = world.write("mine.tsv", f"synset,sense\n{BANK},bank.1\n{RUN},lari.1\n")
    command("import", "run", chosen, "--study", "pilot")
    decide(world, RUN, "lari.1")
    report = make_report(world.study, Filters(), resamples=0)
    assert report.systems[2].accuracy.f1 == 0.5  # against the majority
    assert [one.value for one in report.summary.accuracies[1][:3]] == pytest.approx([1, 2 / 3, 0.8])


def test_an_added_sense_is_a_link_only_if_all_of_several_judges_added_it(world):
    for name in ("first", "second", "third"):
        assert "pinggir.1" not in [link[0] for link in links()]
        world.answer(name, BANK, "pinggir.1")
    assert links()[0] == ("pinggir.1", "exact", "unanimity", 3, 3, "")


def test_a_filter_chooses_synsets_and_leaves_the_links_alone(world):
    assert make_report(world.study, Filters(judges=("third",)), resamples=0).summary.links == 2
