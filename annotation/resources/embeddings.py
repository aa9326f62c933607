"""Sentence vectors in the storage, text by text: each is encoded once, and a stop loses little."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

import numpy as np
from django.conf import settings
from django.core.cache import cache
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import gettext_noop

from annotation.common import array_files
from annotation.jobs import inputs, queue
from annotation.jobs.models import Worker
from annotation.jobs.work import Work
from lexmap.arrays import Floats, Ints, fingerprint, text_digests
from lexmap.mapping.settings import encoder_models
from lexmap.progress import Progress
from lexmap.spaces.encoder import Encoder, Revision, current_revision

logger = logging.getLogger(__name__)

_SHARD = 1024  # texts a file
_REVISION_SECONDS = 300
_WORTH_SHARING = 4  # shards a worker, which must first load the model


class StoredEncoder:
    def __init__(self, model: str, progress: Progress, revision: Revision | None = None) -> None:
        self._model, self._progress = model, progress
        # The model is loaded only if some text has no vector yet.
        self._encoder = Encoder(model, settings.DATA_FOLDER / "encoders", revision)

    @property
    def key(self) -> str:
        """Names the model's revision, so that vectors of two revisions are never mixed."""
        return self._encoder.revision.key

    @property
    def _folder(self) -> str:
        return f"cache/embeddings/{self.key}"

    def __call__(self, texts: Sequence[str]) -> Floats:
        """Unit vectors in half precision, which is all that a cosine needs."""
        keys, firsts, places = np.unique(
            text_digests(texts), return_index=True, return_inverse=True
        )
        distinct = [texts[first] for first in firsts.tolist()]
        vectors = np.zeros((len(keys), 0), np.float16)
        missing = np.ones(len(keys), bool)

        def take(at: Ints, found: Floats) -> None:
            nonlocal vectors
            if not vectors.size:
                vectors = np.zeros((len(keys), found.shape[1]), np.float16)
            vectors[at], missing[at] = found, False

        for name in self._shards():
            try:
                at = np.searchsorted(keys, stored := array_files.load(name, "keys")["keys"]).clip(
                    max=len(keys) - 1
                )
                if (wanted := (keys[at] == stored) & missing[at]).any():
                    take(at[wanted], array_files.load(name, "vectors")["vectors"][wanted])
            except array_files.DAMAGE:
                logger.warning("%s is damaged, and is passed over", name)
        # Shortest first, so that a shard's texts are of like length.
        todo = np.array(sorted(np.flatnonzero(missing), key=lambda at: len(distinct[at])), np.int64)
        parts = [todo[start : start + _SHARD] for start in range(0, len(todo), _SHARD)]
        shards = [[distinct[one] for one in part.tolist()] for part in parts]
        with self._helped(shards):
            for at, found in zip(parts, self.encode(shards), strict=True):
                take(at, found)
        return vectors[places]

    def encode(self, shards: list[list[str]]) -> Iterator[Floats]:
        """A shard is named by its texts, so one that another worker has done meanwhile is found."""
        work = np.cumsum([0, *(sum(len(text) + 10 for text in texts) for texts in shards)])
        for done, texts in zip(work, shards, strict=False):
            self._progress(gettext_noop("Encoding texts"), done / work[-1])
            name = f"{self._folder}/{fingerprint(texts)}.npz"
            try:
                vectors = array_files.load(name, "vectors")["vectors"]
            except array_files.DAMAGE:
                vectors = self._encoder.encode(texts).astype(np.float16)
                array_files.save(name, {"keys": text_digests(texts), "vectors": vectors})
            yield vectors

    @contextmanager
    def _helped(self, shards: list[list[str]]) -> Iterator[None]:
        """Idle workers start from the far end. Nobody waits for them, so none can hold this up."""
        count = len(shards) // _WORTH_SHARING - 1
        count = min(count, Worker.idle().count()) if count > 0 else 0
        jobs = []
        try:
            for number in range(count):
                own = SimpleUploadedFile("texts", json.dumps(shards[::-1][number::count]).encode())
                arguments = {
                    "model": self._model,
                    "revision": list(self._encoder.revision),
                    "shards": inputs.from_upload(own),
                }
                job = queue.plan(help_to_encode, gettext_noop("Encoding"), self._model, **arguments)
                job.is_minor = True
                jobs.append(queue.enqueue(job, None))
            yield
        finally:
            for job in jobs:
                queue.cancel(job)

    def _shards(self) -> list[str]:
        try:
            return [
                f"{self._folder}/{name}"
                for name in sorted(default_storage.listdir(self._folder)[1])
            ]
        except FileNotFoundError:
            return []


def help_to_encode(
    work: Work, *, model: str, shards: inputs.Input, revision: Sequence[str] = ()
) -> None:
    with default_storage.open(shards["stored"]) as file:
        texts = json.load(file)
    encoder = StoredEncoder(model, work.report, Revision(*revision) if revision else None)
    for _vectors in encoder.encode(texts):
        pass
    with work.finishing(""):
        pass


def stored_encoders(
    setting: str, progress: Progress, revisions: Sequence[Revision] = ()
) -> list[StoredEncoder]:
    """Return an encoder for each model of the setting, at its current revision if none is given."""
    models = zip_longest(encoder_models(setting), revisions)
    return [StoredEncoder(model, progress, revision) for model, revision in models]


def recent_revisions(setting: str) -> list[Revision]:
    """Return the models' revisions as they were at most a few minutes ago.

    This is for pages that poll, which must not ask Hugging Face every time.
    """
    revisions = []
    for model in encoder_models(setting):
        key = f"revision:{fingerprint(model)}"
        if Path(model).is_dir() or not (revision := cache.get(key)):
            cache.set(key, revision := current_revision(model), _REVISION_SECONDS)
        revisions.append(revision)
    return revisions
