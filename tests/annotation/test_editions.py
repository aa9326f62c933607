import json

import pytest
from django.urls import reverse

from annotation.adjudication import queue
from annotation.adjudication.deciding import decide
from annotation.adjudication.links import links_table
from annotation.judging.assigning import next_assignment
from annotation.judging.models import Judgement
from annotation.resources.models import Resource
from annotation.studies.models import Study
from lexmap.errors import InputError
from tests.support.judging import NEW_EDITION
from tests.support.world import BANK, RUN, SHORE, command, finish_jobs


@pytest.fixture
def edition(world):
    world.import_judgements()
    said = command(
        "import", "dictionary", world.write("new.csv", NEW_EDITION), "--edition-of", "kamus"
    )
    assert "Senses unchanged: 5. Reworded: 1. Added: 1. Removed: 2." in said
    return Resource.objects.get(name="new")


def test_the_changes_are_shown(world, edition):
    def page(only):
        return world.client("admin").get(reverse("edition", args=[edition.pk]), {"only": only}).text

    assert "<ins>Badan</ins>" in page("") and "haluan" not in page("")
    assert "haluan" in page("added") and "bagian luar kain" in page("removed")


def test_judgements_follow_their_senses_and_the_old_study_keeps_its_own(world, edition):
    old = list(Judgement.objects.values())
    decide(
        world.items[RUN], world.users["owner"], {world.senses["lari.1"]: "exact"}, seen_revision=1
    )
    world.client("admin").post(reverse("edition", args=[edition.pk]), {"study": world.study.pk})
    assert finish_jobs().outcome[0]["values"].items() >= {"answers": 5, "total": 6}.items()

    new = Study.objects.get(name="pilot (new)")
    assert [row[:2] for row in links_table(new, provisional=True).rows] == [
        (BANK, "bank.2"),
        (SHORE, "tepi.1"),
        (RUN, "lari.1"),
    ]
    assert list(Judgement.objects.filter(item__study=world.study).values()) == old
    assert Study.objects.get(name="pilot").is_paused and not new.is_paused
    # The second judge had ticked the sense that is gone, and nobody has seen the new one.
    assert next_assignment(new.members.get(user__username="second")).item.synset.key == SHORE
    queue.assess(new)
    [item] = queue.shelf(new.items.all(), "")
    page = world.client("adjudicator").get(reverse("case", args=[new.pk, item.pk])).text
    assert item.synset.key == RUN and page.count("changed in this edition") == 1


def test_a_proposed_word_goes_along(world):
    world.judge("first", none="", proposal=[json.dumps(["perbankan", "urusan bank"])])
    command("import", "dictionary", world.write("new.csv", NEW_EDITION), "--edition-of", "kamus")
    command("carry", "pilot", "--name", "again")
    sense = Judgement.objects.get(item__study__name="again").ticks.get().sense
    assert (sense.words, sense.resource.name, sense.author.username) == (
        ["perbankan"],
        "new",
        "first",
    )


def test_a_study_goes_only_to_an_edition_of_its_own_dictionary(world):
    command("import", "dictionary", world.write("new.csv", NEW_EDITION), "--language", "id")
    with pytest.raises(InputError, match="is not a new edition"):
        command("carry", "pilot", "--dictionary", "new")


def carried(world, name, text, study="pilot", previous="kamus"):
    command("import", "dictionary", world.write(f"{name}.csv", text), "--edition-of", previous)
    command("carry", study, "--dictionary", name, "--name", name)
    new = Study.objects.get(name=name)
    queue.assess(new)
    return new, {item.synset.key for item in queue.shelf(new.items.all(), "")}


def test_a_decision_that_loses_its_sense_still_rejects_the_others_and_is_open(world):
    world.import_judgements()
    decide(
        world.items[SHORE], world.users["owner"], {world.senses["tepi.2"]: "exact"}, seen_revision=1
    )
    new, waiting = carried(world, "second", NEW_EDITION)
    assert SHORE in waiting and SHORE not in [row[0] for row in links_table(new).rows]
    with pytest.raises(InputError, match="carried over already"):
        command("carry", "pilot", "--name", "again")
    assert carried(world, "third", NEW_EDITION + "x,n,y\n", "second", "second")[1] == waiting


def test_a_reworded_tick_goes_to_adjudication_even_across_two_editions(world):
    world.import_judgements()
    command("import", "dictionary", world.write("second.csv", NEW_EDITION), "--edition-of", "kamus")
    new, waiting = carried(
        world, "third", NEW_EDITION.replace("uang.", "uang; kas"), previous="second"
    )
    assert BANK in waiting and links_table(new).rows[0][:2] == (BANK, "bank.2")


def test_exported_judgements_are_not_bound_to_a_renumbered_edition(world, edition):
    command("export", "pilot", "--format", "judgements", "--out", world.files / "out.tsv")
    file = world.write(
        "bank.tsv",
        "".join(line for line in (world.files / "out.tsv").open() if SHORE not in line).replace(
            "|tepi.2", ""
        ),
    )
    command("study", "other", "--synsets", world.files / "synsets.txt", "--dictionary", "new")
    with pytest.raises(InputError, match="defined otherwise here"):
        command("import", "judgements", file, "--study", "other")
