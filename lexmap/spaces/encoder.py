"""Sentence encoders: any sentence-transformers model, run in 8 bits where that is safe.

Everything heavy is imported late, because it is an optional extra.
"""

import logging
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexmap.arrays import Floats, fingerprint
from lexmap.errors import InputError, excerpt

logger = logging.getLogger(__name__)

ALIGNING_ENCODER = "sentence-transformers/LaBSE"  # which was trained to find translations
RECOMMENDED_ENCODER = (
    f"{ALIGNING_ENCODER}+sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
)

# Earlier versions of sentence-transformers run code that a model names, whatever
# `trust_remote_code` says. Upgrading lexmap without the extra leaves such a version in place.
_FIRST_SAFE_VERSION = (6, 2)
_TOKENS_AT_ONCE = 1000
_PROBES = (
    "a house",
    "rumah: bangunan untuk tempat tinggal",
    "to move fast on foot, as from danger",
)
_LEAST_FIDELITY = 0.98  # the cosine between the model's own vectors and the quick ones


def is_installed() -> bool:
    return all(map(find_spec, ("sentence_transformers", "ctranslate2")))


def require_installed() -> None:
    if not is_installed():
        raise InputError(
            "Encoders are not installed. In lexmap's folder, run: pip install '.[encoder]'"
        )
    installed = version("sentence-transformers")
    if tuple(map(int, re.findall(r"\d+", installed)[:2])) < _FIRST_SAFE_VERSION:
        raise InputError(
            "sentence-transformers {version} can run code that a model holds, so it is not used. "
            "To upgrade it, run in lexmap's folder: pip install '.[encoder]'",
            version=installed,
        )


def default_encoder(recommended: str = RECOMMENDED_ENCODER) -> str:
    return recommended if is_installed() else "none"


class Revision(NamedTuple):
    """One state of a model, whose files may change under the same name."""

    path: str  # a folder, or a repository on Hugging Face
    commit: str | None  # None for a folder
    key: str  # what its vectors and its 8-bit copy are filed under


def current_revision(model: str) -> Revision:
    """Return a folder's present state, or the newest commit of a model on Hugging Face.

    Without a connection, that is the commit which was downloaded last.
    """
    if Path(model).is_dir():
        files = sorted(path for path in Path(model).rglob("*") if path.is_file())
        facts = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return Revision(model, None, fingerprint(facts)[:16])
    require_installed()
    from huggingface_hub import hf_hub_download

    # sentence-transformers takes a bare name for one of its own models.
    repositories = [model] if "/" in model else [f"sentence-transformers/{model}", model]
    failures = []
    for repository, file in product(repositories, ("modules.json", "config.json")):
        try:
            commit = Path(hf_hub_download(repository, file)).parent.name  # snapshots/COMMIT/FILE
        except (OSError, ValueError) as error:
            failures.append(error)
        else:
            return Revision(repository, commit, fingerprint(repository, commit)[:16])
    raise _cannot_load(model, failures[0])


def model_key(model: str) -> str:
    """Return a digest that changes whenever the model does."""
    return current_revision(model).key


def models_signature(keys: list[str]) -> str:
    """Return what a signature says of the models, from the keys of their revisions."""
    return "@" + fingerprint(keys)[:8]


def _cannot_load(model: str, error: Exception) -> InputError:
    return InputError(
        "The encoder “{name}” cannot be loaded. Choose another, or none. {reason}",
        name=model,
        reason=excerpt(str(error), 200),
    )


class Encoder:
    def __init__(
        self, model: str, converted: Path | None = None, revision: Revision | None = None
    ) -> None:
        """`model` is a name on Hugging Face or a folder. Its 8-bit copy goes in `converted`."""
        require_installed()
        self.name = model
        self._converted, self._revision = converted, revision

    @cached_property
    def revision(self) -> Revision:
        """The one that was given, or else the current one. Nothing is loaded from another."""
        return self._revision or current_revision(self.name)

    @cached_property
    def model(self) -> Any:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging as their_logging

        their_logging.disable_progress_bar()
        their_logging.set_verbosity_error()
        path, commit, _ = self.revision
        try:
            return SentenceTransformer(path, revision=commit, trust_remote_code=False).eval()
        except (OSError, ValueError, ImportError) as error:
            raise _cannot_load(self.name, error) from None

    def encode(self, texts: Sequence[str]) -> Floats:
        """Unit vectors."""
        if self._quick is None:
            return np.asarray(self.model.encode(list(texts), normalize_embeddings=True))
        return self._encode_quickly(self._quick, texts)

    @cached_property
    def _quick(self) -> Any:
        """The transformer in CTranslate2, if that reproduces it. A GPU is quicker as it is."""
        import ctranslate2
        import torch

        if self.model.device.type != "cpu":
            return None
        try:
            with tempfile.TemporaryDirectory() as scratch:
                folder = (self._converted or Path(scratch)) / self.revision.key
                if not folder.exists():
                    self._convert(folder)
                threads = int(os.environ.get("OMP_NUM_THREADS", 0)) or torch.get_num_threads()
                quick = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=threads)
            own = self.model.encode(list(_PROBES), normalize_embeddings=True)
            if (self._encode_quickly(quick, _PROBES) * own).sum(axis=1).min() >= _LEAST_FIDELITY:
                return quick
        except (ValueError, AttributeError, KeyError, RuntimeError) as error:
            logger.info("%s cannot run in 8 bits: %s", self.name, error)
        return None

    def _convert(self, folder: Path) -> None:
        from ctranslate2.converters import TransformersConverter

        # From the files, because converting rescales the weights that it is given, in place.
        converter = TransformersConverter(
            self.model[0].auto_model.name_or_path, revision=self.revision.commit
        )
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        try:
            converter.convert(str(draft), quantization="int8", force=True)
            if not folder.exists():  # else another worker was quicker
                draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _encode_quickly(self, quick: Any, texts: Sequence[str]) -> Floats:
        import torch

        limit = self.model.max_seq_length
        tokens = self.model.tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"]
        lengths = np.array([len(one) for one in tokens])
        vectors: dict[int, Floats] = {}
        threads = torch.get_num_threads()
        torch.set_num_threads(1)  # its idle threads would spin on the cores that do the work
        try:
            for batch in _batches(lengths):
                states = torch.from_numpy(
                    np.array(quick.forward_batch([tokens[at] for at in batch]).last_hidden_state)
                )
                mask = torch.arange(states.shape[1]) < torch.from_numpy(lengths[batch])[:, None]
                features = {"token_embeddings": states, "attention_mask": mask.long()}
                with torch.inference_mode():
                    for module in list(self.model)[1:]:  # pooling, and whatever follows it
                        features = module(features)
                units = torch.nn.functional.normalize(features["sentence_embedding"])
                vectors.update(zip(batch, units.numpy(), strict=True))
        finally:
            torch.set_num_threads(threads)
        return np.array([vectors[at] for at in range(len(texts))])


def _batches(lengths: Any) -> Iterator[list[int]]:
    """Texts of like length together, so that next to nothing is padding."""
    batch: list[int] = []
    for at in np.argsort(lengths, kind="stable").tolist():
        if batch and (len(batch) + 1) * lengths[at] > _TOKENS_AT_ONCE:
            yield batch
            batch = []
        batch.append(at)
    yield batch
