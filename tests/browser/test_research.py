import re

from playwright.sync_api import expect

from tests.support.browsing import log_in, sql
from tests.support.waiting import eventually


def overflow_on_a_phone(page):
    """Return by how many pixels the page, or a chart on it, is too wide."""
    wide = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.locator("figure svg:visible").first).to_be_visible()
    boxes = page.locator("html, figure > div")
    excess = max(boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)"))
    page.set_viewport_size(wide)
    return excess


def test_a_researcher_runs_a_grid_pivots_it_explores_and_accepts_a_pair(lexmap, pilot, new_page):
    password = lexmap.run("user", "reader", "--study", "pilot", "--role", "researcher").strip()
    with lexmap.serving() as server:
        page = new_page()
        log_in(page, server.address, "reader", password)
        page.get_by_role("link", name="Research").click()
        page.get_by_role("link", name="Design a grid").click()
        page.get_by_label("Collection size").fill("4 80")
        expect(page.locator("#workload")).to_contain_text("hold only 8 documents")
        page.get_by_label("Collection size").fill("4 8")
        expect(page.locator("#workload")).to_contain_text(re.compile(r"32\s*cells"))
        page.get_by_role("button", name="Start").click()

        expect(page.locator("#table-pivot tbody tr")).to_have_count(2)
        page.get_by_label("Rows").select_option("select")
        page.get_by_label("top:50").uncheck()
        expect(page.locator("#table-pivot tbody tr")).to_have_count(3)
        with page.expect_download() as download:
            page.locator("#table-pivot").get_by_role("link", name="CSV").click()
        assert download.value.path().read_text().count("\ntop:") == 3
        assert overflow_on_a_phone(page) == 0

        page.get_by_role("link", name="Explorer").click()
        page.get_by_role("button", name="Prepare").click()
        page.get_by_role("searchbox").fill("river")
        accept = page.get_by_role("button", name="Accept: river, sungai").first
        accept.click()
        expect(accept).to_have_attribute("aria-pressed", "true")
        accepted = "select source, target from resources_translation where author_id"
        assert eventually(lambda: sql(lexmap, accepted)) == [("river", "sungai")]

        page.goto(f"{server.address.rstrip('/')}/research/thesauri/new/")
        page.get_by_label("news").check()
        page.get_by_label("Theta").fill("1")
        page.get_by_role("button", name="Start").click()
        page.get_by_role("link", name="See the result").click()
        assert overflow_on_a_phone(page) == 0
        page.get_by_role("link", name="sungai", exact=True).first.click()
        page.wait_for_url("**/words/*")
        assert overflow_on_a_phone(page) == 0
