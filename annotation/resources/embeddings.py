"""Sentence vectors in the storage, text by text: each is encoded once, and a stop loses little."""

import logging
import uuid
from collections.abc import Sequence

import numpy as np
from django.conf import settings
from django.core.files.storage import default_storage
from django.utils.translation import gettext_noop

from annotation.common import array_files
from lexmap.arrays import Floats, Ints, text_digests
from lexmap.mapping.settings import encoder_models
from lexmap.progress import Progress
from lexmap.spaces.encoder import Encoder, model_key

logger = logging.getLogger(__name__)

_SHARD = 1024  # texts a file


class StoredEncoder:
    def __init__(self, model: str, progress: Progress) -> None:
        self.key, self._progress = model_key(model), progress
        self._folder = f"cache/embeddings/{self.key}"
        self._encoder = Encoder(model, settings.DATA_FOLDER / "encoders")  # loaded only if needed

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
                logger.warning("%s is incomplete, and is passed over", name)
        # Shortest first, so that a shard's texts are of like length.
        todo = np.array(sorted(np.flatnonzero(missing), key=lambda at: len(distinct[at])), np.int64)
        work = np.cumsum([0, *(len(distinct[at]) + 10 for at in todo)])
        for start in range(0, len(todo), _SHARD):
            self._progress(gettext_noop("Encoding texts"), work[start] / work[-1])
            at = todo[start : start + _SHARD]
            take(at, self._encoder.encode([distinct[one] for one in at.tolist()]))
            array_files.save(
                f"{self._folder}/{uuid.uuid4()}.npz", {"keys": keys[at], "vectors": vectors[at]}
            )
        return vectors[places]

    def _shards(self) -> list[str]:
        try:
            return [
                f"{self._folder}/{name}"
                for name in sorted(default_storage.listdir(self._folder)[1])
            ]
        except FileNotFoundError:
            return []


def stored_encoders(setting: str, progress: Progress) -> list[StoredEncoder]:
    return [StoredEncoder(model, progress) for model in encoder_models(setting)]
