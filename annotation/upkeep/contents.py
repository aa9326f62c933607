"""What an installation stores, by the migrations that its database has had."""

import re
from collections.abc import Iterator
from contextlib import suppress

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from annotation.common.models import StoredName
from annotation.common.preparing import require_known

Model = type[models.Model]

# These are true only of the place where they were made.
_LOCAL = {"common.installation", "common.submission", "jobs.worker"}

# A folder, and a UUID or a digest. Any other file in the storage is somebody else's.
OWN_FILE = re.compile(r"[a-z]+/[0-9a-f-]{36,64}(\.[a-z]+)*")


def own_apps() -> set[str]:
    return {one.label for one in apps.get_app_configs() if one.name.startswith("annotation.")}


def applied_migrations() -> list[tuple[str, str]]:
    own = own_apps()
    return sorted(key for key in MigrationLoader(connection).applied_migrations if key[0] in own)


def tables() -> dict[str, Model]:
    """As they are now, which before a migration is not as the code's models are."""
    loader, own = MigrationLoader(connection), own_apps()
    require_known(loader)
    state = loader.project_state(list(loader.applied_migrations))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.app_label in own and model._meta.label_lower not in _LOCAL
    }


def is_empty() -> bool:
    # Chores run, and are logged, even where nobody has done anything.
    own = (model for label, model in tables().items() if label not in ("jobs.job", "trail.event"))
    return not any(model._base_manager.exists() for model in own)


def named_files(*, drafts: bool) -> set[str]:
    """Those that rows name. A draft's may not be written yet."""
    names: set[str] = set()
    for model in tables().values():
        fields = {field.name: field for field in model._meta.concrete_fields}
        rows = model._base_manager.filter(
            **{"ready": True} if "ready" in fields and not drafts else {}
        )
        for name, field in fields.items():
            if isinstance(field, StoredName):
                names.update(rows.values_list(name, flat=True))
    return names - {""}


def files_in(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        names = (f"{folder}/{name}" for name in default_storage.listdir(folder)[1])
        yield from filter(OWN_FILE.fullmatch, names)
