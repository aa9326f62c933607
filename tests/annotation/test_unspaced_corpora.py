"""Runs on a Thai corpus that nobody has cut into words. The text is model-written."""

import re
from itertools import product
from types import SimpleNamespace

import pytest

from annotation.common import array_files
from annotation.resources.material import material_of
from annotation.resources.models import Resource
from annotation.resources.scope import Scope
from lexmap.progress import silent
from tests.support.world import command, written

ANIMALS = {"cat": "แมว", "dog": "หมา", "bird": "นก", "fish": "ปลา"}
DOINGS = {"eats": "กิน", "sleeps": "นอน", "runs": "วิ่ง", "plays": "เล่น"}
PLACES = {"house": "บ้าน", "garden": "สวน", "river": "แม่น้ำ"}
THAI = ANIMALS | DOINGS | PLACES


@pytest.fixture
def folder(db, tmp_path):
    pairs = [
        (f"{animal} {doing} {place}", f"{THAI[animal]}{THAI[doing]}ที่{THAI[place]}")
        for animal, doing, place in product(ANIMALS, DOINGS, PLACES)
    ]
    pairs += [("dog cat", "แมว กิน")] * 2  # the only line with a space
    texts = {
        "wordnet.tsv": ["id\twords\tdefinition", *(f"{word}\t{word}\t{word}" for word in THAI)],
        "thai.tsv": [
            "id\tword\tdefinition",
            *(f"{en}.th\t{th}\tคือ{th}" for en, th in THAI.items()),
        ],
        "offered.tsv": ["synset\tsense", *(f"{a}\t{b}.th" for a, b in product(ANIMALS, repeat=2))],
        "text.en": [english for english, _ in pairs],
        "text.th": [thai for _, thai in pairs],
    }
    for name, lines in texts.items():
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    command("import", "wordnet", tmp_path / "wordnet.tsv", "--language", "en")
    command("import", "dictionary", tmp_path / "thai.tsv", "--language", "th")
    sides = tmp_path / "text.en", tmp_path / "text.th"
    command("import", "corpus", *sides, "--languages", "en", "th")
    command("study", "animals", "--suggestions", tmp_path / "offered.tsv")
    return SimpleNamespace(files=tmp_path)


def first_choices(folder, method):
    options = ["--encoder", "none"] if method == "ranker" else []
    rows = written(folder, "run", "animals", "--method", method, *options)
    return {row["synset"]: row["sense"] for row in sorted(rows, key=lambda r: float(r["score"]))}


@pytest.mark.parametrize("method", ["lsa", "frequency", "alignment", "ranker"])
def test_each_animal_gets_its_own_thai_word(folder, method):
    assert first_choices(folder, method) == {animal: f"{animal}.th" for animal in ANIMALS}


def test_hal_gives_the_scores_of_the_same_corpus_with_spaces(folder):
    unspaced = written(folder, "run", "animals", "--method", "hal")
    words = "|".join(["ที่", *THAI.values()])
    text = re.sub(words, r"\g<0> ", (folder.files / "text.th").read_text(encoding="utf-8"))
    (folder.files / "cut.th").write_text(text, encoding="utf-8")
    sides = folder.files / "text.en", folder.files / "cut.th"
    command("import", "corpus", *sides, "--languages", "en", "th", "--name", "cut")
    assert unspaced == written(folder, "run", "animals", "--method", "hal", "--corpus", "cut")


def test_counts_that_the_first_release_cached_are_not_used(folder, monkeypatch):
    lexicons = [Resource.objects.get(kind=kind) for kind in ("wordnet", "dictionary")]
    scope = Scope.of(*lexicons, Resource.objects.filter(kind="corpus"))
    with monkeypatch.context() as released:
        released.setattr(array_files, "__version__", "0.1.0.dev0")
        released.setattr("lexmap.text.tokens.is_unspaced", lambda text: False, raising=False)
        assert "หมา" not in material_of(scope, silent).counted.terms["th"]
    assert first_choices(folder, "lsa")["dog"] == "dog.th"
