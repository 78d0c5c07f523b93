import shutil

from playwright.sync_api import expect

import ladeca
from web.drawings import EACH
from web.running import Server, tiles


def test_an_empty_collection_is_filled_from_a_chosen_folder(page, scans, tmp_path):
    folder = shutil.copytree(scans, tmp_path / "my scans")
    (folder / "torn.jpg").write_bytes(b"\xff\xd8\xff and no more")
    ladeca.open(tmp_path / "new.ladeca", create=True).close()

    with Server(tmp_path / "new.ladeca") as server:
        page.goto(server.url)
        page.locator(".message").get_by_role("link", name="Add pictures").click()
        page.get_by_label("Folder", exact=True).fill(str(tmp_path))
        page.keyboard.press("Enter")
        page.get_by_role("link", name="my scans").click()
        expect(page.locator("#add-catalogue")).to_have_value("catalogue.csv, in my scans")
        expect(page.locator(".folders")).to_have_text(f"{2 * EACH + 1} pictures in this folder")
        page.get_by_role("button", name="Add “my scans”").click()

        expect(tiles(page)).to_have_count(2 * EACH, timeout=90_000)
        expect(page.get_by_role("option", name="Disc 3")).to_be_visible()
        page.get_by_role("link", name="Added 24 pictures. Skipped 1.").click()
        expect(page.locator(".skipped")).to_contain_text("torn.jpg")
        page.get_by_role("link", name="Choose other columns").click()
        page.get_by_role("dialog").get_by_label("Title", exact=True).click()
        page.get_by_role("option", name="file (").click()
        page.get_by_role("button", name="Use these columns").click()
        expect(page.get_by_role("option", name="disc-3.png")).to_be_visible()
        page.get_by_role("link", name="Changed the columns.").click()
        page.get_by_role("button", name="Done").click()

        page.get_by_role("link", name="Subjects are not recognised yet").click()
        expect(page.get_by_role("button", name="Download it (about 800 MB)")).to_be_visible()
