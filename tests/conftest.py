import os

import pytest
from django.utils import translation
from hypothesis import settings

from benchmarks.real_data import DATA
from lexmap.spaces.encoder import is_installed
from tests.support import world as world_module

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With LEXMAP_NO_SKIPS, as in CI, whatever a test needs must be there."""
    report = yield
    if report.skipped and os.environ.get("LEXMAP_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A skip is not allowed: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def shared():
    if not DATA.is_dir():
        pytest.skip(f"the real data is not at {DATA}; set LEXMAP_TEST_DATA")
    return DATA


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "storage"


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active."""
    with translation.override("en"):
        yield


@pytest.fixture(scope="session")
def encoder():
    """A small multilingual model, which is downloaded once."""
    if not is_installed():
        pytest.skip("the encoder extra is not installed")
    return "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.fixture
def files(tmp_path):
    return world_module.write_files(tmp_path)


@pytest.fixture
def world(db, files):
    return world_module.World(files)
