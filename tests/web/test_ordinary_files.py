"""An archive as people really have it gives the same through Python, the command line and the app."""

import io
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import ladeca
from web.running import Server, tile, tiles

ODD = "Sea #1 [50% & 'more'] 北斎 Репин.JPG"
# Each file's title in the catalogue, and its upright size.
EXPECTED = {
    ODD: ("1984", 60, 40),
    "007.tif": ("NA", 60, 40),
    "a/001.jpg": ("In a", 60, 40),
    "b/001.jpg": ("In b", 60, 40),
    "cafe\u0301": ("Café", 60, 40),
    "dot.png": ("dot.png", 1, 1),
    "sideways.jpg": ("Upright", 40, 60),
    "strip.png": ("A strip", 20_000, 200),
}
CATALOGUE = f"""My prints
Nr;Titel;Künstler;Datierung
{ODD.lower()};1984;Gogh, Vincent van;um 1650
007;NA;;n.d.
torn;Torn;;
a\\001;In a;;
b/001.jpg;In b;;

001.jpg;In which?;;
caf\u00e9; Café
sideways;Upright;;
strip;A strip;;
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("archive"), np.random.default_rng(0)
    for name in ("a", "b", "@eaDir"):
        (folder / name).mkdir()
    for name in (ODD, "a/001.jpg", "b/001.jpg", "cafe\u0301", "sideways.jpg", "@eaDir/small.jpg"):
        (exif := Image.Exif())[274] = 6 if name == "sideways.jpg" else 1
        Image.fromarray(rng.integers(0, 255, (40, 60, 3), np.uint8)).save(folder / name, "JPEG", exif=exif)
    Image.fromarray(rng.integers(0, 2**16, (40, 60), np.uint16)).save(folder / "007.tif")
    Image.new("RGBA", (1, 1)).save(folder / "dot.png")
    Image.new("L", (20_000, 200), 90).save(folder / "strip.png")
    shutil.copy(folder / "007.tif", folder / "copy.tif")
    for name in ("torn.jpg", "._dot.png", ".DS_Store", "Thumbs.db", "dot.xmp"):
        (folder / name).write_text("no picture")
    (folder / "list.csv").write_text(CATALOGUE, "utf-16")
    return folder


def check(collection, archive, report):
    with ladeca.open(collection) as art:
        found = {i.path.relative_to(archive).as_posix(): (i.title, i.width, i.height) for i in art.images}
        assert found == EXPECTED
        assert (art.image(ODD).artist, art.image(ODD).years) == ("Gogh, Vincent van", (1645, 1655))
        assert art.field_values("folder") == [("a", 1), ("b", 1)]
        assert np.isfinite(ladeca.form(art, "flat", ["dot.png", "strip.png"]).scores(art)).all()
    for sentence in ("1 exact copy", "Skipped 1 file", "the artist in “Künstler”", "“001.jpg” was left out"):
        assert sentence in report


def test_in_python(archive, new_collection):
    art = new_collection()
    report = art.add(archive, catalogue=archive / "list.csv", network=False)
    check(art.path, archive, " ".join(report.summary()))


CONSOLE = "import sys; sys.stdout.isatty = sys.stderr.isatty = lambda: True; from ladeca_app.cli import main; main()"


def test_on_a_console_that_lacks_the_letters(archive, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", CONSOLE, "--collection", tmp_path / "new", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252", "TERM": "dumb"}
        return subprocess.run(command, env=environment, capture_output=True, encoding="cp1252", check=True)

    check(tmp_path / "new", archive, run("add", archive, "--catalogue", archive / "list.csv", "--no-network").stderr)
    assert "Sea #1 [50% & 'more']" in run("images").stdout
    assert str(archive / ODD) in [image["path"] for image in json.loads(run("images", "--json").stdout)]


def test_in_the_app(archive, tmp_path, page):
    ladeca.open(tmp_path / "new", create=True).close()
    with Server(tmp_path / "new") as server, ladeca.open(tmp_path / "new") as art:
        page.goto(f"{server.url}#add?in={archive}")
        page.get_by_role("button", name="Add “archive").click()
        expect(tiles(page)).to_have_count(len(EXPECTED), timeout=90_000)
        for image in art.images:
            expect(tile(page, image.id).locator("img")).not_to_have_js_property("naturalWidth", 0)
        for kind in ("thumbnail", "view"):
            answer = page.request.get(f"{server.url}pictures/{art.image('sideways.jpg').id}/{kind}")
            assert Image.open(io.BytesIO(answer.body())).size == (40, 60)
        page.get_by_role("link", name="Added 8 pictures").click()
        report = page.get_by_role("dialog").inner_text()
    check(tmp_path / "new", archive, report)
