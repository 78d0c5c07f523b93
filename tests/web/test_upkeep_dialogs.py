import shutil

from playwright.sync_api import expect

import ladeca
from web.running import Server


def test_she_finds_her_moved_originals_repairs_and_backs_up(page, scans, tmp_path):
    server, folder = Server(tmp_path / "prints.ladeca"), shutil.copytree(scans, tmp_path / "scans")
    with ladeca.open(server.collection, create=True) as art:
        art.add(folder, limit=3, network=False)
        first = art.images[0].id
    folder.rename(tmp_path / "moved")
    (server.collection / "columns" / "1.bin").unlink()

    def choose_folder(button):
        page.get_by_label("Folder", exact=True).fill(str(tmp_path))
        page.keyboard.press("Enter")
        page.get_by_role("button", name=f"{button} “{tmp_path.name}”").click()

    with server:
        page.goto(f"{server.url}#picture?id={first}")
        page.get_by_role("link", name="Find moved originals…").click()
        choose_folder("Look in")
        expect(page.locator("#status")).to_contain_text("Found 3 originals again.")

        page.get_by_label("Back up, check").click()
        page.get_by_role("button", name="Check for damage").click()
        expect(page.locator("#status")).to_contain_text("All the damage is repaired.")

        page.get_by_label("Back up, check").click()
        page.get_by_role("link", name="Back up…").click()
        choose_folder("Back up to")
        expect(page.locator("#status")).to_contain_text("The backup is made.")

    (backup,) = tmp_path.glob("prints *.ladeca")
    with ladeca.open(backup) as art:
        assert [image.path.parent.name for image in art.images] == ["moved"] * 3
