"""The data folder, which holds everything that an installation stores."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

DEMO_MARK = "this-is-the-demo"
# These point an installation at something outside its folder.
SERVICE_VARIABLES = "DATABASE_URL", "REDIS_URL", "LEXMAP_STORAGE", "LEXMAP_URL", "LEXMAP_SECRET_KEY"


def data_folder() -> Path:
    chosen = os.environ.get("LEXMAP_DATA")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("lexmap")


def use_demo_folder() -> None:
    """Point this process and its workers at the sample's own folder, apart from real data."""
    folder = data_folder()
    if not (folder / DEMO_MARK).exists():
        _make_private_folder(folder)
        folder /= "demo"
        if (folder / "lexmap.sqlite3").exists() and not (folder / DEMO_MARK).exists():
            raise FileExistsError(0, "it holds data that is not the demo's", str(folder))
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / DEMO_MARK).touch()
    os.environ["LEXMAP_DATA"] = str(folder)


def secret_key(folder: Path) -> str:
    """The installation's key, made at first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        _make_private_folder(folder)
        # Linked into place whole, so that two first commands end up with one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def _make_private_folder(folder: Path) -> None:
    """Make the folder, if it is new, so that neither other users nor git take up its content."""
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700, parents=True)
        (folder / ".gitignore").write_text("*\n")
