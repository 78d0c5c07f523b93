"""Static sites: what they hold, and that they work with no app behind them."""

import csv
import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import ladeca
from ladeca import LadecaError
from ladeca.semantics.contrast import Side
from ladeca_app.cli import main
from ladeca_app.publishing import Choices, publish_comparison, publish_explorer
from web.drawings import EACH, HOSTILE
from web.exploring import BARS, DISCS, EARLY, ids, press, teach, word
from web.running import Server, shown, tile, tiles


@pytest.fixture(scope="module")
def words(tmp_path_factory, original, scans):
    folder = tmp_path_factory.mktemp("publisher")
    with (scans / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        heading, *rows = csv.reader(file)
    more = [["CC0", "Gift of Clara", "Uninsured", f"D:\\masters\\{n}" if n else "Framed"] for n in range(len(rows))]
    with (folder / "catalogue.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow([*heading, "rights", "credit line", "insurance", "note"])
        csv.writer(file).writerows(row + cells for row, cells in zip(rows, more, strict=True))
    with ladeca.open(shutil.copytree(original, folder / "drawn.ladeca")) as art:
        art.add(catalogue=folder / "catalogue.csv", network=False)
        yield teach(art)


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def url(site):
    """A plain file server, with the site in a folder of it."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


def pictures_in(site):
    return {path.stem.removesuffix("-large") for path in (site / "pictures").iterdir()}


def test_a_site_holds_only_what_was_chosen(words, site, scans):
    publish_explorer(words, site, Choices(words=["early"], fields=["artist", "note"]))

    assert pictures_in(site) == ids(words.art, EARLY)
    data = (site / "ladeca-site.js").read_text()
    assert all(text in data for text in ("Ada", "CC0", "Gift of Clara", "Framed"))
    unpublished = ["discs", "bars", "Disc 1", "Uninsured", "masters", ".png", "1600\\u2013", scans.name, "drawn"]
    assert [text for text in [*unpublished, *ids(words.art, DISCS - EARLY)] if text in data] == []
    assert str(site.parent.parent) not in data + (site / "index.html").read_text()


def test_publishing_again_withdraws_pictures_and_keeps_her_own_files(words, site):
    publish_explorer(words, site)
    (site / "CNAME").write_text("atlas.example")

    publish_explorer(words, site, images=words.evaluate("bars & early"))

    assert pictures_in(site) == ids(words.art, BARS & EARLY)
    assert (site / "CNAME").exists()
    assert [path.name for path in site.parent.iterdir()] == ["site"]


def test_a_folder_in_use_and_a_column_of_file_names_are_refused(words, site):
    with pytest.raises(LadecaError, match="“file” is not a field of the catalogue that can be published"):
        publish_explorer(words, site, Choices(fields=["file"]))
    site.mkdir()
    (site / "index.html").write_text("mine")
    with pytest.raises(LadecaError, match="holds other files"):
        publish_explorer(words, site)
    assert (site / "index.html").read_text() == "mine"


def test_the_app_writes_a_site_that_works_once_the_app_is_stopped(page, words, site, url):
    art = words.art
    with Server(art.path) as server:
        page.goto(server.url + "explore")
        page.get_by_role("link", name="Publish").click()
        page.get_by_label("Title", exact=True).fill(HOSTILE)
        page.get_by_label("Folder", exact=True).fill(str(site))
        press(page, "Write the site")
        expect(page.get_by_role("heading", name="The site is written")).to_be_visible()

    page.goto(url + "?panes=0.3_0.5")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    word(page, "discs").click()
    word(page, "early").click()
    expect(tiles(page, "selection")).to_have_count(len(DISCS | EARLY))
    assert shown(page, "closest") == words["early"].closest(art).ids
    press(page, "Intersection")
    page.reload()
    expect(tiles(page, "selection")).to_have_count(len(DISCS & EARLY))
    assert shown(page, "selection") == words.evaluate("discs & early").ids

    press(page, "Timeline")
    expect(page.locator(".surface-headings span")).to_have_text(["1600–1609"])
    press(page, "Wall")
    tile(page, art.image("disc-1.png").id, "selection").click()
    expect(page.get_by_role("dialog")).to_contain_text("Gift of Clara · CC0")
    page.wait_for_function("() => document.querySelector('dialog img[src$=\"large.jpg\"]').naturalWidth === 240")
    page.keyboard.press("Escape")
    press(page, "Shares")
    expect(page.locator(".artists li")).to_have_text(["Ada3 of 12"])
    press(page, "Network")
    expect(page.locator("[data-node='word:early']")).to_have_attribute("aria-pressed", "true")


def test_the_command_writes_a_site_that_opens_from_a_file(browser, words, site, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--collection", str(words.art.path), "publish", str(site), "--word", "discs", "--size", "0", "--json"])
    assert json.loads(capsys.readouterr().out)["pictures"] == EACH

    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        word(page, "discs").click()
        page.reload()
        expect(word(page, "discs")).to_have_attribute("aria-pressed", "true")
        page.wait_for_function("() => document.querySelector('.tile img')?.naturalWidth > 0")


def test_a_comparison_is_published(page, words, site, url):
    sides = [Side(words.art, words.members(name), label) for name, label in [("discs", "Ada"), ("bars", "Bruno")]]
    publish_comparison(words, *sides, site, Choices(words=["early"]))

    page.goto(url)

    expect(page.locator(".contrast-row")).to_have_text(["early25.0%325.0%3"])
    for name, kind in [("Ada", DISCS), ("Bruno", BARS)]:
        found = page.get_by_role("listbox", name=name).locator(".tile")
        expect(found).to_have_count(3)
        assert set(found.evaluate_all("all => all.map(tile => tile.dataset.id)")) == ids(words.art, kind & EARLY)
    assert pictures_in(site) == ids(words.art, EARLY)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_command_publishes_a_comparison(page, words, original, site, url, tmp_path, elsewhere):
    other = ["--compare", str(shutil.copytree(original, tmp_path / "other.ladeca"))] if elsewhere else []
    sides = ["--only", "discs", "--second", "bars", *other]
    with pytest.raises(SystemExit, match="0"):
        main(["--collection", str(words.art.path), "publish", str(site), "--word", "discs", *sides])

    page.goto(url)

    expect(page.locator(".contrast-row")).to_have_text([f"discs100.0%{EACH}0.0%0"])
    expect(page.get_by_role("listbox", name="other: bars" if elsewhere else "bars")).to_be_attached()
    assert pictures_in(site) == ids(words.art, DISCS)


def test_a_word_without_a_published_picture_leaves_no_hole_in_the_map(page, words, site, url):
    publish_explorer(words, site, images=words.members("discs"))

    page.goto(url)

    expect(word(page, "discs")).to_be_visible()
    expect(word(page, "early")).to_be_visible()
    expect(word(page, "bars")).to_have_count(0)
