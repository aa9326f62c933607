"""Steps that browser tests share."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect


def log_in(page, address, name, password):
    page.goto(address)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(password)
    page.keyboard.press("Enter")
    expect(page.locator("[name=password]")).to_have_count(0)


def answer(page, gloss, *keys):
    """Wait for the synset with this gloss, then use only the keyboard."""
    expect(page.locator(".gloss")).to_contain_text(gloss)
    for key in keys:
        page.keyboard.press(key)


def start_judging(page, address, name, password):
    log_in(page, address, name, password)
    with page.expect_response("**/judge/next/"):  # the prefetch
        page.get_by_role("link", name="Start judging").click()
    return page


def sql(lexmap, statement):
    with closing(sqlite3.connect(lexmap.folder / "data/lexmap.sqlite3", timeout=30)) as db, db:
        return db.execute(statement).fetchall()
