import shutil

from playwright.sync_api import expect

import ladeca
from ladeca_indexes import Index
from web.running import Server, shown, tile, tiles


def test_a_category_is_begun_indexed_judged_exported_and_undone(page, original, tmp_path):
    with Server(shutil.copytree(original, tmp_path / "drawn.ladeca")) as server, ladeca.open(server.collection) as art:
        index = Index(art)
        page.goto(f"{server.url}index")
        expect(tiles(page).first).to_be_visible()
        chosen = shown(page)[0]
        tile(page, chosen).click()
        page.get_by_label("A working name").fill("<b>shore</b>")
        page.get_by_role("button", name="Begin this category").click()
        page.get_by_role("link", name="Assign terms").click()
        page.get_by_label("Search for a term").fill("Küste")
        page.keyboard.press("Enter")
        page.locator("#index-found a").first.click()
        page.get_by_role("button", name="Assign to").click()
        expect(page.locator("#index-latest")).to_contain_text("“25H13 coast” assigned to")
        assert [a.image.id for a in index.assignments(confirmed=True)] == [chosen]
        expect(page.locator("#index-coverage")).to_have_text(f"{100 * len(index.pictures('25H')) // len(art)}%")

        page.get_by_role("link", name="Browse the terms").click()
        page.locator(".index-aside").get_by_role("link", name="coast").click()
        expect(page.locator("#index-judge-term")).to_be_visible()
        expect(tiles(page).first).to_be_visible()
        wrong = next(id_ for id_ in shown(page) if id_ != chosen)
        tile(page, wrong).click(click_count=2)
        page.get_by_role("button", name="Save my answers").click()
        expect(tile(page, wrong)).to_have_count(0)
        expect(page.locator("#index-latest")).to_contain_text("rejected for 1 picture")

        page.get_by_role("button", name="Undo").click()
        expect(tile(page, wrong)).to_be_visible()
        page.get_by_role("link", name="Export").click()
        page.get_by_label("as CSV").check()
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        assert download.value.path().read_text("utf-8").count("http://iconclass.org/25H13") == len(
            index.pictures("25H")
        )


def test_a_catalogue_is_read_and_a_thesaurus_loaded(page, original, tmp_path):
    (tmp_path / "ships.ttl").write_text(
        '@prefix s: <http://www.w3.org/2004/02/skos/core#> . <http://example.org/cog> a s:Concept; s:prefLabel "cogs" .'
    )
    with Server(shutil.copytree(original, tmp_path / "drawn.ladeca")) as server, ladeca.open(server.collection) as art:
        values = [value for value, _ in art.field_values("artist")]
        page.goto(f"{server.url}index?view=catalogue")
        page.locator("#index-skos input").set_input_files(tmp_path / "ships.ttl")
        expect(page.get_by_text("Loaded “ships”, with 1 term.")).to_be_visible()
        page.reload()
        for field, choice in ("#index-field", "artist"), ("#index-field-kind", "keywords of our own"):
            page.locator(field).click()
            page.get_by_role("option", name=choice, exact=True).click()
        page.get_by_role("button", name="Read it as terms").click()
        expect(page.locator("#index-coverage")).to_have_text("100%")
        page.get_by_role("button", name="Form a word for each term").click()
        expect(page.get_by_text(f"Formed {len(values)} words.")).to_be_visible()
        assert sorted(ladeca.Vocabulary(art)) == sorted(values)
