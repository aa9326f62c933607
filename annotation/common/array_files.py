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


def cached(key: str, compute: Callable[[], Arrays]) -> Arrays:
    name = f"cache/{fingerprint(__version__, key)}.npz"
    if default_storage.exists(name):
        try:
            return load(name)
        except DAMAGE:
            logger.warning("%s is incomplete, and is computed again", name)
            default_storage.delete(name)
    arrays = compute()
    if (saved := save(name, arrays)) != name:  # another worker was quicker
        default_storage.delete(saved)
    return arrays
