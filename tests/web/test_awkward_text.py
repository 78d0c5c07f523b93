"""Whatever she or her catalogue calls a thing stays text: in pages, searches, the terminal, exports and sites."""

import csv
import html
import json
import re
import shutil
import time
import zipfile
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import ladeca
from ladeca.words import expressions
from ladeca_app.cli import main
from ladeca_app.exports.folder import file_stem
from ladeca_app.web.address import dialog_link, page_link
from ladeca_app.web.shell import SECTIONS
from web.running import Server, tiles

TAGS = "</script></title><ins>x</ins>"
MARKUP = TAGS + '<img src=x onerror="throw 1"> &lt; [/red] **b** [a](b) {0} %s %{y} {{7*7}}'
QUERY = "a\"b'c\\ OR (d* NEAR -- &e=f#g?h%41+i"
FORMULA, PATH = '=HYPERLINK("x";1)', "../..\\up/C:x"
NAMES = [MARKUP, QUERY, FORMULA, PATH, "__proto__", "CON"]
LINES = f"one\r\nSet-Cookie: two\x1b[2J\x07\u2028{MARKUP}"
COLUMNS = ["file", "title", "artist", "date", MARKUP, FORMULA, "__proto__", "two\nlines"]
PICTURE = "disc-0.png"


def ladeca_(collection, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["--collection", str(collection), *map(str, arguments)])
    assert ended.value.code == 0, arguments


@pytest.fixture(scope="module")
def awkward(tmp_path_factory, original, scans):
    """The drawn collection with such a catalogue, and a word for each of the names."""
    folder = tmp_path_factory.mktemp("awkward")
    with (folder / "catalogue.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for number, path in enumerate(sorted(scans.glob("*.png"), key=lambda path: (path.name != PICTURE, path))):
            kind, name = f"{TAGS} {path.name[:4]}", NAMES[number % len(NAMES)]
            table.writerow([path.name, name, name, 1600 + 10 * number, kind, FORMULA, name, LINES])
    collection = shutil.copytree(original, folder / "R&D's [b] %41 #1 ; é.ladeca")
    ladeca_(collection, "add", "--catalogue", folder / "catalogue.csv", "--key", "file")
    for number, name in enumerate(NAMES):
        yes, no = ("disc", "bars") if number % 2 == 0 else ("bars", "disc")
        examples = [f"{yes}-{number}.png", f"{yes}-11.png", "--no", f"{no}-0.png"]
        ladeca_(collection, "word", "form", name, *examples, "--description", LINES)
    either = expressions.written(expressions.Operation("|", tuple(map(expressions.Name, NAMES[:2]))))
    for command in (
        ["word", "define", "constructor", either],
        ["word", "note", MARKUP, PICTURE, LINES],
        ["word", "freeze", MARKUP, "--note", LINES],
        ["state", MARKUP, "antonym", QUERY, "--note", LINES],
        ["field", "keep", MARKUP, MARKUP, QUERY],
        ["classify", "fit", MARKUP, "--by", MARKUP],
        ["index", "add-term", MARKUP, "--under", "25H", "--note", LINES],
        ["index", "assign", MARKUP, MARKUP],
    ):
        ladeca_(collection, *command)
    return collection


@pytest.mark.parametrize(
    "command",
    [
        ["word", "list"],
        ["word", "show", MARKUP],
        ["word", "editions", MARKUP],
        ["relate", MARKUP, QUERY],
        ["relations"],
        ["field", "list"],
        ["topology"],
        ["map"],
        ["images", MARKUP],
        ["share", MARKUP, "--by", MARKUP],
        ["compare", "--first", MARKUP, "--second", QUERY],
        ["classify", "explain", MARKUP, PICTURE],
        ["classify", "evaluate", "--by", MARKUP],
        ["index", "list"],
    ],
    ids=lambda command: " ".join(part for part in command if part.isalpha()),
)
def test_in_the_terminal(awkward, capsys, command):
    ladeca_(awkward, *command)
    printed = "".join(capsys.readouterr())
    ladeca_(awkward, *command, "--json")

    assert TAGS in printed
    assert not re.search("[\x00-\x09\x0b-\x1f]", printed)
    assert TAGS in str(json.loads(capsys.readouterr().out))


@pytest.mark.parametrize("name", NAMES)
def test_in_searches(awkward, name):
    with ladeca.open(awkward) as art:
        named = {image.id for image in art.images if image.title == name}

        assert len(named) == 4
        assert set(ladeca.search(art, where={"__proto__": [name]}).ids) == named
        assert set(ladeca.search(art, name).ids) >= named


def test_in_exports(awkward, tmp_path):
    for name in ("t.csv", "t.xlsx", "m.json", "p.zip"):
        ladeca_(awkward, "export", MARKUP, tmp_path / name)
    for name in ("i.csv", "i.xlsx"):
        ladeca_(awkward, "index", "export", tmp_path / name)
    ladeca_(awkward, "network", tmp_path / "n.graphml")

    for name in ("t", "i"):
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert any(MARKUP in cell for cell in cells)
        assert not [cell for cell in cells if cell.startswith("=")]
        with zipfile.ZipFile(tmp_path / f"{name}.xlsx") as book:
            sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
        assert MARKUP in "".join(sheet.itertext())
        assert sheet.find(".//{*}f") is None
    manifest = json.loads((tmp_path / "m.json").read_bytes())
    values = [entry["value"]["none"][0] for canvas in manifest["items"] for entry in canvas["metadata"]]
    assert f"<span>{html.escape(MARKUP)}</span>" in values  # viewers read a value in brackets as HTML
    assert MARKUP in ElementTree.parse(tmp_path / "n.graphml").getroot().itertext()
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        assert all(re.fullmatch(r"[\w-]+\.(png|csv)", name) for name in archive.namelist())


@pytest.mark.parametrize(
    ("title", "stem"),
    [(PATH, "up-C-x"), ("CON", "CON-"), ("lpt1", "lpt1-"), ("Constable", "Constable"), ("..", "pictures")],
)
def test_in_file_names(title, stem):
    assert file_stem(title) == stem


def assert_is_text(page):
    assert not page.locator("ins, img[src=x], a[href=b]").count(), page.url


def test_in_a_plate_and_in_sites(awkward, browser, tmp_path):
    ladeca_(awkward, "export", MARKUP, tmp_path / "plate.html")
    fields = [part for column in COLUMNS[1:] for part in ("--field", column.replace("\n", " "))]
    ladeca_(awkward, "publish", tmp_path / "atlas", "--title", MARKUP, "--size", 0, *fields)
    ladeca_(awkward, "publish", tmp_path / "two", "--title", MARKUP, "--size", 0, "--second", QUERY, *fields)
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        for name in ("plate.html", "atlas/index.html", "two/index.html"):
            page.goto((tmp_path / name).as_uri())
            assert page.title() == MARKUP
            for word in NAMES if "index" in name else [MARKUP]:
                expect(page.get_by_text(word, exact=True).first).to_be_attached()
            assert_is_text(page)
    assert faults == []


class Walk:
    """Follows links within the app, and waits until each view has stopped asking the server."""

    def __init__(self, page):
        self.page, self._open, self._last = page, set(), 0.0
        page.on("request", self._open.add)
        for event in ("requestfinished", "requestfailed"):
            page.on(event, self._answered)

    def _answered(self, request):
        self._open.discard(request)
        self._last = time.monotonic()

    def to(self, link):
        self.page.evaluate("async link => (await import('/assets/scripts/navigation.mjs')).navigate(link)", link)
        self._last = time.monotonic()
        while self._open or time.monotonic() < self._last + 0.15:
            self.page.wait_for_timeout(20)

    def links(self):
        found = "all => all.map(a => new URL(a.dataset.href ?? a.getAttribute('href'), location).href)"
        return self.page.locator("a[href]:not([download]), [data-href]").evaluate_all(found)


def kind_of(link):
    """A dialog, over whichever page; or a page with the first of its parameters."""
    parts = urlsplit(link)
    first = min((key.partition(".")[0] for key, _ in parse_qsl(parts.query)), default="")
    return parts.fragment.partition("?")[0] or (parts.path, first)


def test_in_every_view_and_none_of_them_changes_anything(awkward, page):
    """Each kind of link is followed once. `page` fails the test if a script broke or another host was asked."""
    with ladeca.open(awkward) as art, Server(awkward) as server:
        words, picture = ladeca.Vocabulary(art), art.image(PICTURE).id
        before = art.revision, words.state
        walk, seen, telling = Walk(page), set(), set()
        page.goto(server.url)
        expect(tiles(page).first).to_be_visible()
        waiting = [
            page_link("/workshop", word=MARKUP),
            page_link("/explore", word=NAMES),
            page_link("/compare", a=page_link("", word=MARKUP)[1:], b="rest=yes"),
            *(dialog_link(name, id=picture, word=MARKUP) for name in ("picture", "why", "note")),
            *walk.links(),
        ]
        for link in waiting:
            if kind_of(link) in seen:
                continue
            seen.add(kind_of(link))
            walk.to(link)
            assert_is_text(page)
            text = page.locator("body").text_content()
            assert "This cannot be shown" not in text, link
            telling |= {urlsplit(link).path} if TAGS in text else set()
            waiting += walk.links()

        assert len(seen) > 50
        assert telling >= {path for paths in SECTIONS.values() for path in paths}
        assert (art.revision, words.state) == before
    assert "Traceback" not in awkward.with_suffix(".log").read_text("utf-8")
