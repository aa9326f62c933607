import gettext
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.utils import translation

from annotation.common.messages import message, shown

ROOT = Path(__file__).parents[2]
CATALOGUE = Path("lexmap/site/locale/id/LC_MESSAGES")


def compiled(root):
    with (root / CATALOGUE / "django.mo").open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


def test_every_message_is_translated_and_compiled(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    for folder in ("annotation", "lexmap", "templates", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    make = ["make", "-f", ROOT / "Makefile", "-o", ".venv/installed-dev", "messages"]
    subprocess.run([*make, f"BIN={Path(sys.executable).parent}"], cwd=tmp_path, check=True)
    missing = ["msgattrib", "--untranslated", tmp_path / CATALOGUE / "django.po"]
    assert subprocess.check_output(missing, text=True) == ""
    assert compiled(tmp_path) == compiled(ROOT)


def test_a_translation_keeps_its_placeholders():
    for key, indonesian in compiled(ROOT).items():
        english = key[0] if isinstance(key, tuple) else key  # a plural's key holds its number too
        found = [sorted(re.findall(r"\{.*?\}|%\(\w+\)s", text)) for text in (english, indonesian)]
        assert found[0] == found[1], english


def test_a_stored_message_is_shown_in_the_readers_language_and_number_format():
    stored = message("Judgements imported: {count:,}.", count=1200)
    with translation.override("id"):
        assert "1.200" in shown(stored) and "Judgements" not in shown(stored)


def test_the_switch_changes_the_language_even_before_logging_in(world, client):
    client.post("/language/", {"language": "id"})
    assert '<html lang="id">' in client.get("/login/").text
