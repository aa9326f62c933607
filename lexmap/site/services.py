"""The database, the broker and the storage: in the data folder, or where the environment says."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def database(folder: Path) -> dict[str, Any]:
    if not (url := _url("DATABASE_URL", "postgres", "postgresql")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "lexmap.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A transaction that takes the write lock at its start can wait for it; one that
                # upgrades later can only fail.
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA fullfsync=ON;"  # without it, macOS leaves a commit in the drive's cache
                "PRAGMA cache_size=-32000; PRAGMA journal_size_limit=67108864",
            },
        }
    try:
        found = dj_database_url.parse(
            url, engine="lexmap.site.postgresql", conn_max_age=None, conn_health_checks=True
        )
    except ValueError:  # whose text might hold the password
        raise ImproperlyConfigured(
            "DATABASE_URL cannot be read. Percent-encode any / ? # or @ in its password."
        ) from None
    return {**found, "OPTIONS": {"connect_timeout": 5, **found.get("OPTIONS", {})}}


def redis_url() -> str:
    return _url("REDIS_URL", "redis", "rediss")


def storage(folder: Path) -> tuple[Path, dict[str, Any]]:
    """The folder for files, and the storage that uses it or a bucket instead."""
    place = os.environ.get("LEXMAP_STORAGE", "")
    if "://" not in place:
        root = Path(place).expanduser().resolve() if place else folder / "files"
        return root, {"BACKEND": "lexmap.site.storage.WholeFiles"}
    bucket = urlsplit(_url("LEXMAP_STORAGE", "s3"))
    options = {"bucket_name": bucket.netloc, "location": bucket.path.strip("/")}
    return folder / "files", {"BACKEND": "lexmap.site.bucket.Bucket", "OPTIONS": options}


def public_url() -> str:
    """Under which a proxy offers the server."""
    url = _url("LEXMAP_URL", "https").rstrip("/")
    if url and (urlsplit(url).path or not urlsplit(url).hostname):
        raise ImproperlyConfigured("LEXMAP_URL must name a host, and no path.")
    return url


def _url(variable: str, *schemes: str) -> str:
    url, starts = os.environ.get(variable, "").strip(), tuple(f"{one}://" for one in schemes)
    if url and not url.startswith(starts):
        raise ImproperlyConfigured(f"{variable} must start with {' or '.join(starts)}")
    return url
