"""The product's own settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["LEXMAP_DATA"] = tempfile.mkdtemp(prefix="lexmap-tests-")
atexit.register(shutil.rmtree, os.environ["LEXMAP_DATA"], ignore_errors=True)

from lexmap.site.settings import *  # noqa: E402, F403
from lexmap.site.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A file, so that threads and locks behave as they do in use.
DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
