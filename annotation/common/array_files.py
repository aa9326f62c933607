"""Named arrays in Django's storage."""

import logging
import zipfile
from collections.abc import Callable
from tempfile import TemporaryFile

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from lexmap import __version__
from lexmap.arrays import Arrays, fingerprint

logger = logging.getLogger(__name__)

DAMAGE = (OSError, ValueError, EOFError, zipfile.BadZipFile)  # of a file whose writer was stopped


def save(name: str, arrays: Arrays) -> str:
    """Returns the name that the storage gave it, which differs if that one was taken."""
    with TemporaryFile() as file:
        np.savez(file, allow_pickle=False, **arrays)
        return default_storage.save(name, File(file))


def load(name: str, *wanted: str) -> Arrays:
    """The arrays whose names start with one of `wanted`, or all."""
    with default_storage.open(name) as file, np.load(file, allow_pickle=False) as arrays:
        return {key: arrays[key] for key in arrays if key.startswith(wanted or "")}


def stored(key: str) -> Arrays | None:
    """What is cached under this key, if it is whole."""
    try:
        return load(_cache_name(key))
    except DAMAGE:
        return None


def cached(key: str, compute: Callable[[], Arrays]) -> Arrays:
    if (arrays := stored(key)) is not None:
        return arrays
    name, arrays = _cache_name(key), compute()
    if default_storage.exists(name):
        if stored(key) is not None:  # another worker was quicker
            return arrays
        logger.warning("%s was incomplete, and has been computed again", name)
        default_storage.delete(name)
    if (saved := save(name, arrays)) != name:
        default_storage.delete(saved)
    return arrays


def _cache_name(key: str) -> str:
    return f"cache/{fingerprint(__version__, key)}.npz"
