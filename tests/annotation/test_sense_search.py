"""Searching the dictionary for a sense."""

import pytest
from lxml import html

from annotation.resources.models import Resource
from annotation.resources.search import find_concepts
from annotation.studies.models import Study
from tests.support.world import command

DICTIONARY = """word,definition,xref,root
sedakap,→ sedekap,
bersedekap,melipat tangan,,sedekap
rasa-rasa,seperti rasa,
risiko,akibat buruk,
resiko,→ risiko,
resikol,kata lain,
risico,→ resiko,
bayam,sayur hijau,
bayem,→ bayam1,
jambu air,lihat jambu2,
jambu,pohon buah,
makan,memasukkan nasi ke mulut,
memakan,menghabiskan,
rasa,tanggapan lidah,
mouse,tikus,
mice,plural of mouse,1
lingkar,→ putar,
putar,→ lingkar,
"""


@pytest.fixture
def search(world):
    text = DICTIONARY + "".join(f"kata{n},arti {n},\n" for n in range(70))
    command("import", "dictionary", world.write("large.csv", text), "--language", "id")
    Study.objects.update(target=Resource.objects.get(name="large"))
    client = world.client("first")
    return lambda text, page=1: client.get(world.url("look-up"), {"q": text, "page": page}).json()


def words(reply):
    return html.fromstring(f"<div>{reply['html']}</div>").xpath("//legend/b/text()")


def test_a_search_follows_cross_references_and_inflections_and_puts_the_word_first(search):
    expected = {
        "resiko": ["risiko", "resikol"],
        "Risico": ["risiko"],
        "bayem": ["bayam"],
        "sedakap": ["bersedekap"],
        "jambu air": ["jambu air", "jambu"],
        "mice": ["mouse"],
        "dimakan": ["memakan", "makan"],
        "rasa": ["rasa", "rasa-rasa"],
        "lidah": ["rasa"],
        "putar": [],
    }
    assert {text: words(search(text)) for text in expected} == expected


def test_a_long_list_says_that_it_goes_on_and_does(search):
    first = search("kata")
    assert first.get("shown") == "60 of 70 senses are shown."
    rest = search("kata", first["next"])
    assert len({*words(first), *words(rest)}) == 70 and "next" not in rest


def test_a_wordnet_is_found_by_an_inflected_word(world):
    assert [one.words for one in find_concepts(world.study.source, "running")] == [["run"]]
