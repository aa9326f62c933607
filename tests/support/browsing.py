"""Steps that browser tests share."""

from playwright.sync_api import expect


def log_in(page, address, name, password):
    page.goto(address)
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Password")).to_have_count(0)


def answer(page, gloss, *keys):
    """Wait for the synset with this gloss, then use only the keyboard."""
    expect(page.locator(".gloss")).to_contain_text(gloss)
    for key in keys:
        page.keyboard.press(key)
