"""Named arrays in Django's storage."""

import zipfile
from collections.abc import Callable
from tempfile import TemporaryFile

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage

from lexmap import __version__
from lexmap.arrays import Arrays, fingerprint

DAMAGE = (OSError, ValueError, EOFError, zipfile.BadZipFile)  # a cache is then made again


class NotStored(Exception):
    """No job has computed it yet, or its cached file has been deleted since."""


def save(name: str, arrays: Arrays) -> str:
    """Returns the name."""
    with TemporaryFile() as file:
        np.savez(file, allow_pickle=False, **arrays)
        return default_storage.save(name, File(file))


def load(name: str, *wanted: str) -> Arrays:
    """The arrays whose names start with one of `wanted`, or all."""
    with default_storage.open(name) as file, np.load(file, allow_pickle=False) as arrays:
        # Before 2.2, numpy stored savez's option as one more array.
        keys = (key for key in arrays if key != "allow_pickle")
        return {key: arrays[key] for key in keys if key.startswith(wanted or "")}


def stored(key: str) -> Arrays | None:
    """What is cached under this key, if it is whole."""
    try:
        return load(_cache_name(key))
    except DAMAGE:
        return None


def required(key: str, compute: Callable[[], Arrays] | None = None) -> Arrays:
    """A cache for pages, which must leave the computing to a worker."""
    if (arrays := stored(key)) is None:
        raise NotStored
    return arrays


def cached(key: str, compute: Callable[[], Arrays]) -> Arrays:
    if (arrays := stored(key)) is not None:
        return arrays
    save(_cache_name(key), arrays := compute())
    return arrays


def _cache_name(key: str) -> str:
    return f"cache/{fingerprint(__version__, key)}.npz"
