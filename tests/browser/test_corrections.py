"""Correcting an alignment, far down its page."""

from playwright.sync_api import expect

from tests.support.bitexts import parallel
from tests.support.browsing import log_in, sql
from tests.support.world import tar_of


def test_a_correction_that_fails_or_is_stale_says_so_in_view(lexmap, new_page, tmp_path):
    source, target = parallel(25)
    books = tmp_path / "books.tgz"
    books.write_bytes(tar_of({"en/a.txt": " ".join(source), "id/a.txt": " ".join(target)}))
    lexmap.run("import", "corpus", books, "--languages", "en", "id", "--split", "--encoder", "none")
    password = lexmap.run("user", "ani", "--admin").strip()
    with lexmap.serving() as server:
        page = new_page()
        log_in(page, server.address, "ani", password)
        page.goto(f"{server.address}/resources/alignments/1/1/?all=1")

        page.route("**/alignments/**", lambda route: route.fulfill(status=502))
        page.locator("#join-20").click()
        expect(page.locator("#failure")).to_be_in_viewport(timeout=5000)
        page.unroute("**/alignments/**")

        sql(
            lexmap, "update corpora_group set id = 100 where id = 20"
        )  # as another's correction does
        page.locator("#join-20").click()
        expect(page.get_by_text("changed meanwhile")).to_be_in_viewport(timeout=5000)

        page.locator("#join-20").click()
        expect(page.get_by_text("Runs do not have this change yet")).to_be_in_viewport()
