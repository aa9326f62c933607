import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.installation import Installation
from tests.support.world import set_up_commands

expect.set_options(timeout=30_000)


@pytest.fixture
def browser():
    names = os.environ.get("LEXMAP_BROWSER"), "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not program:
        pytest.skip("no Chromium on PATH; install it, or set LEXMAP_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def lexmap(tmp_path):
    return Installation(tmp_path)


@pytest.fixture
def new_page(browser):
    """Opens a page in a profile of its own. A script error or a CSP breach fails the test."""
    problems = []

    def open_page(**options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line))
        return page

    yield open_page
    assert not problems


@pytest.fixture
def pilot(lexmap, files):
    """The test world's study in a real installation, and its first judge's password."""
    for arguments in set_up_commands(files):
        lexmap.run(*arguments)
    return lexmap.run("user", "first", "--study", "pilot").strip()
