import csv
import io
import json
import shutil
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import ladeca
from ladeca.semantics.topology import topology
from ladeca.tables import write_table
from services import Service, cleveland_record, manifest, statement
from web.running import Server, tiles


@pytest.fixture
def museum(monkeypatch):
    with Service() as service:
        records = [cleveland_record(service, number) for number in (1, 2, 3)]
        service.serve("/artworks/", {"info": {"total": 3}, "data": records})
        monkeypatch.setenv("LADECA_CLEVELAND_URL", service.url)
        yield service


@pytest.fixture
def beginner(museum, tmp_path):
    ladeca.open(tmp_path / "new.ladeca", create=True).close()
    with Server(tmp_path / "new.ladeca") as server:
        yield server


def test_one_click_fetches_a_collection_whose_credits_are_shown(page, museum, beginner):
    credit = "The Cleveland Museum of Art, Gift of a friend · CC0"
    page.goto(beginner.url)
    offer = page.get_by_role("button", name="paintings from Cleveland")
    expect(offer).to_be_visible()
    assert museum.requests == []

    offer.click()

    expect(tiles(page)).to_have_count(3, timeout=90_000)
    page.get_by_role("option", name="Storm 2").hover()
    expect(page.locator(".caption")).to_contain_text(credit)
    page.get_by_role("option", name="Storm 2").click()
    expect(page.locator(".viewer")).to_have_attribute("data-credit", credit)
    page.goto(f"{beginner.url}#export")
    expect(page.locator(".examples img").first).to_have_attribute("title", credit)


def test_the_dialog_takes_a_search_a_manifest_and_a_table(page, museum, beginner, tmp_path):
    def choose(way):
        page.locator(".masthead").get_by_role("link", name="Add pictures").click()
        page.get_by_role("link", name=way).click()
        expect(page.get_by_role("link", name=way)).to_contain_class("pressed")

    def fetch(added, total):
        page.get_by_role("button", name="Fetch the pictures").click()
        expect(page.get_by_role("link", name=added)).to_be_visible(timeout=90_000)
        expect(page.locator("#status-running")).to_be_hidden()
        expect(tiles(page)).to_have_count(total)

    write_table(tmp_path / "list.csv", ["image"], [[museum.picture(seed)] for seed in (5, 6, 7)])
    page.goto(beginner.url)

    choose("A museum")
    page.get_by_label("Search for").fill("storm")
    page.get_by_label("At most").fill("2")
    fetch("Added 2 pictures.", 2)
    assert museum.requests[0].endswith("q=storm")

    choose("A IIIF address")
    address = museum.serve("/m", manifest(museum.picture(4), requiredStatement=statement("A library")))
    page.get_by_label("Address of a manifest").fill(address)
    fetch("Added 1 picture.", 3)

    choose("A table of addresses")
    page.get_by_label("Folder", exact=True).fill(str(tmp_path))
    page.keyboard.press("Enter")
    page.get_by_role("link", name="list.csv").click()
    expect(page.get_by_text("holds the addresses of 3 pictures")).to_be_visible()
    fetch("Added 3 pictures.", 6)


def exported(page, format_name):
    page.get_by_label(format_name).check()
    with page.expect_download() as download:
        page.locator("#export-start").click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_words_pictures_are_exported_with_their_standings(page, server, art):
    words = ladeca.Vocabulary(art)
    words["to export"] = ladeca.form(art, "to export", positives=art.images[:2])
    page.goto(f"{server.url}?word=to+export")
    page.locator("#collection-bar").get_by_role("link", name="Export").click()

    name, data = exported(page, "CSV table")

    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert (name, [row["id"] for row in rows]) == ("to-export.csv", words.evaluate("to export").ids)
    assert sum(row["standing"] == "confirmed" for row in rows) == 2


def test_a_cell_is_exported_from_the_topology(page, server, art):
    words = ladeca.Vocabulary(art)
    words["for a cell"] = ladeca.form(art, "for a cell", positives=art.images[:2])
    page.goto(f"{server.url}topology")
    page.get_by_role("link", name="Export these pictures").click()

    _, data = exported(page, "Printable plate")

    assert data.count(b"<figure>") == topology(words).cells[0].size


def test_a_side_of_a_comparison_is_exported_even_from_another_collection(page, spoken, language, original, tmp_path):
    other = shutil.copytree(original, tmp_path / "lent.ladeca")
    with ladeca.open(other) as lent:
        lent.remove(["disc-0.png"])
    page.goto(f"{spoken.url}compare?{urlencode({'b': urlencode({'in': other})})}")
    page.locator(".contrast-row", has_text="early discs").click()
    page.locator(".contrast-pane.side-1").get_by_role("link", name="Export these pictures").click()

    name, data = exported(page, "CSV table")

    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert name == "early-discs-in-lent.csv"
    assert sorted(Path(row["path"]).name for row in rows) == ["disc-1.png", "disc-2.png", "disc-3.png"]


def test_picked_pictures_are_exported_as_a_manifest(page, server):
    page.goto(server.url)
    for place in (3, 1):
        tiles(page).nth(place).click(modifiers=["Shift"])
    picked = [tiles(page).nth(place).get_attribute("data-id") for place in (3, 1)]
    page.locator("#collection-tray").get_by_role("button", name="Export").click()
    page.get_by_label("IIIF manifest").check()
    page.get_by_label("Web address").fill("example.org")
    page.locator("#export-start").click()
    expect(page.locator("#export-report")).to_contain_text("is no web address")
    page.get_by_label("Web address").fill("https://example.org/iiif")

    _, data = exported(page, "IIIF manifest")

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        canvases = json.loads(archive.read("Selection.json"))["items"]
        bodies = [canvas["items"][0]["items"][0]["body"]["id"] for canvas in canvases]
        assert all(body.removeprefix("https://example.org/iiif/") in archive.namelist() for body in bodies)
    assert [canvas["id"].rpartition("/")[2] for canvas in canvases] == picked
