import pytest
import rdflib
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotation.resources.models import Resource
from annotation.studies.models import Study
from annotation.thesauri.models import Thesaurus
from lexmap.errors import InputError
from tests.support.bitexts import parallel
from tests.support.samples import OWL, SKOS
from tests.support.topics import documents
from tests.support.world import BANK, BUSINESS, command, finish_jobs, written

TABLE = "text,category\n" + "".join(f"{one.text},{one.category}\n" for one in documents())


def awaited(client, url, query):
    assert "<progress" in client.get(url, query).text
    assert finish_jobs().state == "done"
    return client.get(url, query)


def test_a_researcher_browses_topics_and_words_that_only_they_and_admins_see(world):
    researcher = world.client("researcher")
    data = {"language": "en", "method": "latent", "seed": 0, "seeded": "on", "theta": 5}
    researcher.post(
        reverse("new-thesaurus"), data | {"file": SimpleUploadedFile("<i>.csv", TABLE.encode())}
    )
    page = finish_jobs().result_url
    assert "an NMI of 1.00" in researcher.get(page).text and "<i>" not in researcher.get(page).text
    assert world.client("owner").get(page).status_code == 404
    compared = researcher.get(f"{page}2/", {"words": "loans, goal\nmoon", "top": 8})
    assert [row[:2] for row in compared.context["comparison"].rows] == [
        ["loans", "yes"],
        ["goal", "no"],
        ["moon", "a stopword, or too rare"],
    ]
    related = researcher.get(f"{page}words/", {"q": "Banks", "download": "related.tsv"}).text
    assert related.count("\nbank\t") == 7 and "theta:5" in related
    assert researcher.get(page, {"download": "documents.csv"}).text.count("\n") == 61
    researcher.post(f"{page}delete/")
    assert not Thesaurus.objects.exists()


def test_topics_and_related_words_by_command(world):
    file, english = world.write("docs.csv", TABLE), ("--language", "en")
    rows = written(world, "topics", file, *english, "--topics", 3)
    assert len({(row["topic"], row["category"]) for row in rows}) == 3 and len(rows) == 60
    listed = world.write("list.txt", "soup\ncoin\n")
    rows = written(world, "topics", file, *english, "--seeded", "--compare", "food", listed)
    assert [(row["found"], row["topics"]) for row in rows] == [("yes", "1"), ("no", "2")]
    rows = written(world, "related", "uang", "--language", "id")
    assert [(row["related"], row["documents"]) for row in rows] == [("bank", "2")]


def test_fingerprints_on_the_page_equal_the_commands(world):
    sides = (
        world.write(f"web.{name}", "\n".join(side))
        for name, side in zip(("en", "id"), parallel(150), strict=True)
    )
    command("import", "corpus", *sides, "--languages", "en", "id")
    query = {"words": 50, "query": "river fish", "translation": "ikan sungai"}
    page = awaited(world.client("researcher"), reverse("fingerprints"), query)
    chart = world.files / "bands.svg"
    rows = written(world, "fingerprints", "--words", 50, "--encoder", "none", "--chart", chart)
    shown = {row[0]: pytest.approx(row[1][0]) for row in page.context["table"].rows}
    assert {row["space"]: float(row["invariance"]) for row in rows} == shown and len(shown) == 2
    assert "ikan sungai" in page.text and chart.read_text().count("Distance") == 2


def test_a_corpus_too_small_for_fingerprints_says_so_once(world):
    researcher = world.client("researcher")
    researcher.get(reverse("fingerprints"), {"words": 1000})
    job = finish_jobs()
    assert "gives only 1." in researcher.get(reverse("fingerprints"), {"words": 1000}).text
    assert finish_jobs() == job


@pytest.mark.parametrize("options", [("--method", "hal"), ("--method", "lsa", "--fill", 1)])
def test_hal_and_filled_contexts_map_the_study(world, options):
    rows = written(world, "run", "pilot", *options)
    assert [row["sense"] for row in rows if (row["synset"], row["selected"]) == (BANK, "1")] == [
        "bank.1"
    ]


def test_two_taxonomies_are_joined_exported_and_judged(world):
    for name, text in (("zoo.owl", OWL), ("fauna.ttl", SKOS)):
        command("import", "taxonomy", world.write(name, text))
    source, target = (Resource.objects.get(name=name).pk for name in ("zoo", "fauna"))
    url = f"{reverse('hierarchies')}?source={source}&target={target}&method=assignment"
    researcher = world.client("researcher")
    page = awaited(researcher, url, None)
    assert page.context["counts"] == [2, 1, 1] and "house cats" in page.context["chart"]
    assert "dog, hound" in researcher.get(f"{url}&only=target").text
    alone = researcher.get(f"{url}&only=target&download=list.csv").content.decode("utf-8-sig")
    assert alone.startswith("target,target_words,") and alone.count("\n") == 2 and "dog" in alone
    cells = rdflib.Graph().parse(data=researcher.get(f"{url}&format=oaei").text, format="xml")
    assert rdflib.URIRef("http://example.org/zoo#c1") in set(cells.objects())
    assert "ns1:c1\tHouse Cat\tskos:exactMatch\tns2:2" in researcher.get(f"{url}&format=sssom").text
    assert researcher.post(url, {"name": "pets"}).status_code == 403
    world.client("admin").post(url, {"name": "pets"})
    finish_jobs()
    assert {str(item.synset) for item in Study.objects.get(name="pets").items.all()} >= {
        "Animal",
        "House Cat, puss",
    }
    pair = "http://example.org/zoo#c1,http://example.org/fauna/2"
    world.write("ticks.csv", f"judge,synset,sense\nfirst,{pair}\nsecond,{pair}")
    command("import", "judgements", world.files / "ticks.csv", "--study", "pets")
    command("export", "pets", "--format", "sssom", "--out", judged := world.files / "judged.tsv")
    assert (
        'ns1: "http://example.org/zoo#"' in judged.read_text()
        and "\nns1:c1\t" in judged.read_text()
    )
    by_file = written(world, "hierarchies", world.files / "zoo.owl", world.files / "fauna.ttl")
    assert by_file == written(world, "hierarchies", "zoo", "fauna") and len(by_file) == 2
    command("import", "run", world.files / "out.tsv", "--study", "pets")
    assert Study.objects.get(name="pets").runs.get().method == "outside"


def test_a_wordnets_subtree_is_aligned_across_languages(world):
    table = world.write("usaha.csv", "child,parent\nbank,usaha\n")
    world_words = world.write("more.tsv", "en\tid\nbusiness\tusaha\n")
    command("import", "translations", world_words, "--languages", "en", "id")
    options = "wn", table, "--languages", "en", "id", "--source-root"
    rows = written(world, "hierarchies", *options, "business")
    assert {row["source"]: row["target"] for row in rows} == {BANK: "bank", BUSINESS: "usaha"}
    with pytest.raises(InputError, match=f"It fits: {BANK}"):
        command("hierarchies", *options, "bank")
