"""Filling an empty installation from a backup: all of it, or nothing."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import orjson
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from annotation.common import bulk, preparing
from annotation.upkeep import contents
from annotation.upkeep.backups import FORMAT, MANIFEST
from lexmap.errors import InputError
from lexmap.progress import Progress, silent

_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError


def restore(path: Path, progress: Progress = silent) -> dict[str, Any]:
    """Returns the manifest. An older backup is loaded as it was, and then migrated."""
    try:
        with zipfile.ZipFile(path) as archive, preparing.alone():
            manifest: dict[str, Any] = orjson.loads(archive.read(MANIFEST))
            _require_empty()
            try:
                _rewind(manifest)
                _fill(archive, manifest, progress)
            finally:
                preparing.migrate()
            return manifest
    except InputError:
        raise
    except (*_DAMAGE, IntegrityError) as error:
        raise InputError(
            "It is not a lexmap backup, or it is damaged ({cause}). Nothing was restored.",
            cause=str(error),
        ).at(str(path)) from None


def _require_empty() -> None:
    if not contents.is_empty():
        raise InputError(
            "This installation is not empty. Restore into a new LEXMAP_DATA, or a new database."
        )


def _rewind(manifest: dict[str, Any]) -> None:
    """Take the empty tables back to the shape that the backup's had."""
    wanted, applied = set(map(tuple, manifest["migrations"])), set(contents.applied_migrations())
    if manifest["format"] > FORMAT or wanted - applied:
        raise InputError(
            "The backup is from lexmap {version}. Upgrade first.", version=manifest["lexmap"]
        )
    for app in sorted({app for app, _ in applied - wanted}):
        last = max((name for own, name in wanted if own == app), default=None)
        MigrationExecutor(connection).migrate([(app, last)])


def _fill(archive: zipfile.ZipFile, manifest: dict[str, Any], progress: Progress) -> None:
    for name in manifest["files"]:  # first: without rows they are merely unused
        if not contents.OWN_FILE.fullmatch(name):
            raise ValueError(f"a file is called {name}")
        with archive.open(f"files/{name}") as member:
            default_storage.save(name, File(member))
    tables = contents.tables()
    with transaction.atomic():
        _require_empty()
        for model in tables.values():
            bulk.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for done, (label, model) in enumerate(tables.items()):
            progress("Saving", done / len(tables))
            table = manifest["tables"][label]
            bulk.insert(model, table["columns"], _rows(archive, model, table["columns"]))
            if model._base_manager.count() != table["rows"]:
                raise ValueError(f"rows of {label} are missing")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            bulk.execute(statement)


def _rows(archive: zipfile.ZipFile, model: contents.Model, names: list[str]) -> Iterator[list[Any]]:
    fields = {field.name: field for field in model._meta.concrete_fields}
    readers: dict[int, Callable[[Any], object]] = {}
    for at, field in enumerate(fields[name] for name in names):
        if isinstance(field, models.JSONField):
            readers[at] = str.encode
        elif isinstance(field, models.DateTimeField | models.UUIDField):
            readers[at] = field.to_python
    with archive.open(f"tables/{model._meta.label_lower}.jsonl") as member:
        for line in io.BufferedReader(member):  # type: ignore[type-var]
            row = orjson.loads(line)
            for at, read in readers.items():
                row[at] = None if row[at] is None else read(row[at])
            yield row
