"""One language has one code, whichever source its files come from."""

import importlib

import pytest
from django.apps import apps

from annotation.experiments.models import Experiment
from annotation.jobs.models import Job
from annotation.resources.accepting import accepted_pairs, set_accepted
from annotation.resources.models import Resource
from annotation.studies.models import Study
from lexmap.formats.corpora import read_corpus
from lexmap.formats.files import File
from lexmap.languages import language_code
from tests.support.samples import LMF
from tests.support.world import command, set_up_commands

MIGRATION = "annotation.resources.migrations.0004_language_codes_and_sense_keys"
SPELLINGS = [("zsm", "ms"), ("arb", "ar"), ("cmn-Hans", "zh"), ("swh", "sw"), ("zh_CN", "zho")]


@pytest.mark.parametrize(("one", "other"), SPELLINGS)
def test_a_dictionary_and_a_word_list_combine_under_either_code(db, files, one, other):
    command("import", "wordnet", files / "wn.tar.gz")
    command("import", "dictionary", files / "kamus.tsv", "--language", one)
    (files / "list.tsv").write_text(f"note\t{one}\teng\n-\ttepi\tbank\n")
    command("import", "translations", files / "list.tsv", "--languages", "en", other)
    command("study", "s", "--synsets", files / "synsets.txt")
    assert Study.objects.get().suggestions == 4


def test_other_members_and_varieties_of_a_macrolanguage_stay_apart():
    given = ["ind", "min", "yue", "arz", "cmn-Hant", "Malay"]
    assert list(map(language_code, given)) == ["id", "min", "yue", "arz", "zh-hant", "ms"]


def test_the_usual_variety_is_chosen_among_those_of_a_translation_memory():
    texts = {"en": "book", "zh-TW": "書", "zh-CN": "书"}
    unit = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in texts.items())
    file = File("a.tmx", f"<tmx><body><tu>{unit}</tu></body></tmx>".encode())
    assert read_corpus([file], ("en", language_code("zh-CN")))[0].target == "书"


def test_a_column_may_be_named_by_the_code_that_was_typed(db, files):
    (files / "list.tsv").write_text("a\tb\tc\nx\tdog\tanjing\n")
    options = "--languages", "en", "zsm", "--column", "en=b", "--column", "zsm=c"
    assert "without repeats: 1" in command("import", "translations", files / "list.tsv", *options)


def test_omw_gets_its_own_codes():
    from lexmap.languages import omw_code

    codes = ["ms", "zsm", "ar", "zh", "sq", "sw", "id"]
    assert list(map(omw_code, codes)) == ["zsm", "zsm", "arb", "cmn", "als", "swa", "ind"]


def upgrade():
    importlib.import_module(MIGRATION).upgrade(apps, None)


def test_the_upgrade_gives_the_codes_that_an_import_gives():
    migration = importlib.import_module(MIGRATION)
    codes = [*migration.MACROLANGUAGES, "cmn-hans", "zh-cn", "cmn-hant", "zsm-my", "pt-br", "id"]
    assert list(map(migration.new_code, codes)) == list(map(language_code, codes))


def stored():
    fields = "name", "language", "other_language", "version", "checksum", "text_checksum"
    return list(Resource.objects.values_list(*fields))


def test_what_was_stored_under_the_other_code_becomes_what_an_import_now_gives(db, files):
    for arguments in set_up_commands(files):
        (files / "words.tsv").write_text("bank\ttepi\nrun\tlari\n")
        command(*("ms" if argument == "id" else argument for argument in arguments))
    fresh = stored()
    Resource.objects.filter(language="ms").update(language="zsm", checksum="old")
    Resource.objects.filter(other_language="ms").update(other_language="zsm", checksum="old")
    Resource.objects.filter(kind="corpus").update(text_checksum="old")
    Study.objects.update(target_language="zsm")
    upgrade()
    assert stored() == fresh and Study.objects.get().target_language == "ms"


def test_stored_experiments_and_waiting_jobs_follow_their_corpus_to_its_new_code(db):
    Resource.objects.create(kind="corpus", language="en", other_language="arb", size=0)
    scope = {"scope": {"languages": ["en", "arb"], "name": "arb"}}
    Experiment.objects.create(design={"plans": [scope]}, pair="1_arb", signatures=[])
    Job.objects.create(function="any", arguments=scope)
    upgrade()
    experiment = Experiment.objects.get()
    scope["scope"]["languages"] = ["en", "ar"]
    assert (experiment.design, experiment.pair) == ({"plans": [scope]}, "1_ar")
    assert Job.objects.get().arguments == scope


def test_two_codes_that_a_stored_corpus_sets_against_each_other_stay_two(db):
    Resource.objects.create(kind="corpus", language="zsm", other_language="ms", size=0)
    upgrade()
    assert Resource.objects.get().language_pair == ("zsm", "ms")


def test_a_pair_that_was_accepted_under_both_codes_is_withdrawn_from_both_lists(world):
    user = world.users["owner"]
    set_accepted(("en", "ms"), "dog", "anjing", user, is_accepted=True)
    set_accepted(("zsm", "en"), "anjing", "dog", user, is_accepted=True)
    set_accepted(("zsm", "en"), "kucing", "cat", user, is_accepted=True)
    upgrade()
    set_accepted(("en", "ms"), "cat", "kucing", user, is_accepted=True)
    set_accepted(("en", "ms"), "dog", "anjing", user, is_accepted=False)
    assert list(accepted_pairs(("en", "ms"))) == [("cat", "kucing")]
    assert sorted(Resource.objects.filter(is_accepted=True).values_list("size")) == [(0,), (1,)]


def test_stored_open_english_wordnets_get_plain_keys_and_their_own_version(db, files):
    text = LMF.replace("omw-en", "oewn").replace('"1.4"', '"2025"').replace("warmth", "red-heat")
    (files / "oewn.xml").write_text(text.replace('"s3"', '"oewn-red--heat__1.07.00.."'))
    command("import", "wordnet", files / "oewn.xml")
    fresh, concepts = stored(), Resource.objects.get().concepts
    concepts.filter(key="00000001-n").update(aliases=["red--heat%1:07:00::", "i5"])
    Resource.objects.update(checksum="old")
    upgrade()
    assert stored() == fresh

    for name, offset in ("princeton", "02086723"), ("open", "02089000"):
        line = f"  1 WordNet 3.1 Copyright\n{offset} 05 n 01 dog 0 000 | it barks\n"
        (files / "data.noun").write_text(line)
        command("import", "wordnet", files / "data.noun", "--name", name)
    upgrade()
    versions = dict(Resource.objects.values_list("name", "version"))
    assert (versions["princeton"], versions["open"]) == ("3.1", "Open English")
