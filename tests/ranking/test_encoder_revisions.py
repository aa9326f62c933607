"""Models whose files change, and models that bring code. All are tiny, and made here."""

import json
import shutil

import numpy as np
import pytest
from django.core.cache import cache
from django.urls import reverse

from annotation.resources.embeddings import StoredEncoder
from lexmap.errors import InputError
from lexmap.progress import silent
from lexmap.spaces.encoder import Encoder
from tests.support.bitexts import parallel
from tests.support.world import command, finish_jobs

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "house", "river", "money"]


def save_model(folder, seed):
    from sentence_transformers import SentenceTransformer
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    set_seed(seed)
    sizes = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 1}
    bare = folder.with_name("bare")
    BertModel(BertConfig(vocab_size=len(WORDS), **sizes)).save_pretrained(bare)
    BertTokenizer(vocab={word: at for at, word in enumerate(WORDS)}).save_pretrained(bare)
    model = SentenceTransformer(str(bare))
    model.save(str(folder), create_model_card=False)
    shutil.rmtree(bare)
    return model


@pytest.fixture
def download(encoder, tmp_path, monkeypatch, settings):
    """Puts a revision of “ours/tiny” in an empty Hugging Face cache, as a download would."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    settings.DATA_FOLDER = tmp_path
    repository = tmp_path / "hub/models--ours--tiny"
    (repository / "refs").mkdir(parents=True)

    def download(number):
        commit = str(number) * 40
        (repository / "refs/main").write_text(commit)
        return save_model(repository / "snapshots" / commit, number)

    return download


def test_an_updated_model_gives_no_vector_of_the_old_one(download):
    download(1)
    StoredEncoder("ours/tiny", silent)(["a house"])
    texts, updated = ["a house", "A HOUSE"], download(2)
    vectors = StoredEncoder("ours/tiny", silent)(texts)
    assert (vectors * updated.encode(texts, normalize_embeddings=True)).sum(axis=1).min() > 0.99


def test_an_update_during_a_job_does_not_reach_it(download):
    first = download(1)
    stored = StoredEncoder("ours/tiny", silent)
    assert stored.key
    download(2)
    assert np.dot(stored(["river"])[0], first.encode("river", normalize_embeddings=True)) > 0.99


def test_a_model_that_is_not_there_is_refused_by_name(download):
    with pytest.raises(InputError, match="“ours/other” cannot be loaded"):
        StoredEncoder("ours/other", silent)(["river"])


def test_code_in_a_models_folder_is_not_run(encoder, tmp_path):
    folder, trace = tmp_path / "model", tmp_path / "ran"
    save_model(folder, 0)
    (folder / "own_pooling.py").write_text(f"open({str(trace)!r}, 'w').close()\nPooling = None\n")
    modules = json.loads((folder / "modules.json").read_text())
    modules[1]["type"] = "own_pooling.Pooling"
    (folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(Exception) as refusal:
        Encoder(str(folder)).encode(["river"])
    assert not trace.exists()
    assert refusal.type is InputError


def test_a_version_that_would_run_a_models_code_is_not_used(encoder, tmp_path, monkeypatch):
    installed = tmp_path / "sentence_transformers-5.7.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: sentence-transformers\nVersion: 5.7.0\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=r"5\.7\.0 can run code"):
        Encoder(encoder)


def test_fingerprints_follow_the_revision_and_a_waiting_page_asks_for_it_once(
    world, download, settings
):
    sides = zip(("web.en", "web.id"), parallel(40), strict=True)
    paths = [world.write(name, "\n".join(side)) for name, side in sides]
    command("import", "corpus", *paths, "--languages", "en", "id")
    settings.ENCODERS, client = ["ours/tiny"], world.client("researcher")

    def signature():
        query = {"words": 50, "encoder": "ours/tiny"}
        client.get(reverse("fingerprints"), query)
        finish_jobs()
        return client.get(reverse("fingerprints"), query).context["table"].signature

    download(1)
    first = signature()
    download(2)
    assert signature() == first
    cache.clear()  # as a few minutes do
    assert signature() != first
