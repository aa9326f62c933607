"""The queue, a case and the links, in a real browser."""

from playwright.sync_api import expect

from tests.support.browsing import answer, sql, start_judging
from tests.support.waiting import eventually
from tests.support.world import BANK, SHORE

SENSES = [f"bank.{number}" for number in range(1, 41)]


def set_up_long_study(lexmap, files):
    """Two synsets with 40 senses each, ranked backwards. The shore's two answers differ."""
    tables = {
        "long.tsv": [
            ("id", "word", "pos", "definition"),
            *((key, "bank", "n", f"arti {key} yang diuraikan dengan panjang") for key in SENSES),
        ],
        "offered.tsv": [
            ("synset", "sense", "score"),
            *((synset, key, key[5:]) for synset in (BANK, SHORE) for key in SENSES),
        ],
        "answers.tsv": [
            ("judge", "synset", "sense"),
            ("one", SHORE, "bank.7"),
            ("other", SHORE, "bank.7"),
            ("other", SHORE, "bank.9"),
        ],
    }
    for name, rows in tables.items():
        (files / name).write_text("".join("\t".join(row) + "\n" for row in rows))
    lexmap.run("import", "wordnet", files / "wn.tar.gz")
    lexmap.run("import", "dictionary", files / "long.tsv", "--language", "id")
    lexmap.run("study", "long", "--suggestions", files / "offered.tsv")
    lexmap.run("import", "judgements", files / "answers.tsv", "--study", "long")
    lexmap.run("import", "run", files / "offered.tsv", "--study", "long")
    sql(lexmap, "UPDATE studies_study SET ranking = (SELECT file FROM runs_run)")
    roles = "--role", "judge", "--role", "owner"
    return lexmap.run("user", "ani", "--study", "long", *roles).strip()


def test_a_number_ticks_one_sense_on_both_pages_and_they_fit_a_phone(lexmap, files, new_page):
    password = set_up_long_study(lexmap, files)
    with lexmap.serving("serve", "--workers", 0) as server:
        page = start_judging(new_page(), server.address, "ani", password)
        expect(page.locator(".sense").first).to_contain_text("bank.40 ")
        answer(page, "keeps money", "1", "2", "Enter")
        answer(page, "beside a river", "9", "Enter")
        ticked = "SELECT key FROM judging_tick JOIN resources_concept c ON c.id = sense_id"
        eventually(lambda: len(sql(lexmap, ticked)) == 5)

        page.set_viewport_size({"width": 360, "height": 700})
        too_wide = """[...document.querySelectorAll("main table")]
            .some((table) => table.getBoundingClientRect().right > innerWidth)"""
        for address in ("links/", "adjudication/"):
            page.goto(f"{server.address}/studies/1/{address}")
            assert not page.evaluate(too_wide)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("link", name="Start with the first").click()
        expect(page.get_by_role("button", name="Decide and next")).to_be_in_viewport()
        expect(page.locator("#ticks kbd").first).to_be_visible()
        assert ("bank.12",) in sql(lexmap, ticked)
        answer(page, "beside a river", "7", "9", "1", "2", "/")

        page.keyboard.type("bank")
        expect(page.get_by_text("30 of 40 senses are shown.")).to_be_visible()
        page.get_by_role("button", name="Show more").click()
        page.locator("#found").get_by_text("bank.40 ").click()
        expect(page.locator("#ticks").get_by_label("bank.40 ")).to_be_checked()
        page.keyboard.press("Enter")
        expect(page.get_by_text("Saved:")).to_be_visible()
    links = lexmap.table("export", "long", "--format", "links")
    assert [row["sense"] for row in links] == ["bank.12", "bank.40"]
