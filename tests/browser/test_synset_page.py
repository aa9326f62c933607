"""The synset's page in a browser: failed saves, drafts, the chosen constraint and refusals."""

from playwright.sync_api import expect

from tests.support.browsing import log_in, sql
from tests.support.world import BANK, BUSINESS, SHORE


def definitions(lexmap):
    current = "SELECT value FROM wordnets_fact WHERE kind = 'definition' AND is_current"
    return [value for (value,) in sql(lexmap, current)]


def check_failed_saves(page):
    field = page.get_by_label("Definition", exact=True)
    field.fill("tempat uang")
    for fail in (lambda route: route.abort(), lambda route: route.fulfill(status=502)):
        page.route("**/synset/edit/", fail, times=1)
        field.press("Enter")
        expect(page.get_by_role("alert").filter(has_text="Not saved.")).to_be_in_viewport()
        expect(field).to_have_value("tempat uang")
        page.get_by_role("button", name="Close").click()
        expect(page.locator("#unsaved")).to_be_visible()
    field.press("Enter")
    expect(page.locator(".synset .gloss")).to_have_text("tempat uang")
    expect(page.locator("#unsaved")).to_be_hidden()


def check_stale_draft(lexmap, page):
    """A draft outlives a redraw, and still must not replace what came with that redraw."""
    field = page.get_by_label("Definition", exact=True)
    field.fill("punya saya")
    sql(lexmap, "UPDATE wordnets_fact SET value = 'punya dia' WHERE kind = 'definition'")
    page.get_by_label("Word", exact=True).fill("kas")
    page.keyboard.press("Enter")
    expect(page.locator(".words")).to_contain_text("kas")
    expect(field).to_have_value("punya saya")
    field.evaluate("field => field.scrollIntoView({block: 'end'})")
    field.press("Enter")
    expect(page.get_by_text("Someone changed this")).to_be_in_viewport()
    expect(field).to_be_in_viewport()
    expect(page.locator("#unsaved").get_by_text("punya dia")).to_be_in_viewport()
    assert definitions(lexmap) == ["punya dia"]
    expect(field).to_be_focused()
    field.press("Enter")
    expect(page.locator(".synset .gloss")).to_have_text("punya saya")


def add_target(page, text):
    page.get_by_label("Find a concept to add").fill(text)
    page.locator("#targets button").first.click()


def check_chosen_constraint(lexmap, page):
    page.get_by_label("Constraint", exact=True).select_option("mero_part")
    for number, key in enumerate([SHORE, BUSINESS], 1):
        add_target(page, key)
        expect(page.locator(".constraints .badge", has_text="added")).to_have_count(number)
        expect(page.get_by_label("Find a concept to add")).to_be_focused()
    added = sql(lexmap, "SELECT kind FROM wordnets_fact WHERE value = '1'")
    assert added == [("holo_part",), ("holo_part",)]


def check_refusal_is_in_view(page):
    add_target(page, BANK)
    expect(page.get_by_text("That would make a cycle")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 200
    expect(page.get_by_label("Find a concept to add")).to_have_value(BANK)


def test_the_editor_reports_failures_in_view_and_keeps_what_is_typed(lexmap, pilot, new_page):
    password = lexmap.run("user", "editor").strip()
    lexmap.run("wordnet", "Ours", "--study", "pilot", "--editor", "editor")
    with lexmap.serving() as server:
        page = new_page(viewport={"width": 360, "height": 500})
        log_in(page, server.address, "editor", password)
        page.goto(f"{server.address}/wordnets/1/synset/?id={BANK}")
        check_failed_saves(page)
        check_stale_draft(lexmap, page)
        check_chosen_constraint(lexmap, page)
        page.goto(f"{server.address}/wordnets/1/synset/?id={BUSINESS}")  # which has no word
        check_refusal_is_in_view(page)
