"""A real server in a process of its own, on a collection drawn here, and a real browser."""

import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

import ladeca
from ladeca.words.deriving import from_set
from web.drawings import EACH, draw_folder
from web.running import Server

expect.set_options(timeout=30_000)  # a server's first word may have to wait for Numba


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            pytest.skip(f"No browser could be started: {error.message.splitlines()[0]}")
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A fresh window. A test also fails if a script broke, or if anything was asked of another host."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="package")
def scans(tmp_path_factory):
    return draw_folder(tmp_path_factory.mktemp("scans"))


@pytest.fixture(scope="package")
def original(tmp_path_factory, scans):
    path = tmp_path_factory.mktemp("original") / "drawn.ladeca"
    with ladeca.open(path, create=True) as art:
        art.add(scans, catalogue=scans / "catalogue.csv", network=False)
    return path


@pytest.fixture(scope="package")
def server(tmp_path_factory, original):
    """Shared for speed. Each test gives its words names of their own."""
    with Server(shutil.copytree(original, tmp_path_factory.mktemp("served") / "drawn.ladeca")) as server:
        yield server


@pytest.fixture
def art(server):
    """The served collection, opened a second time as the command line would."""
    with ladeca.open(server.collection) as art:
        yield art


@pytest.fixture(scope="package")
def spoken(tmp_path_factory, original):
    """A server of its own, for the tests that look at the whole vocabulary."""
    with Server(shutil.copytree(original, tmp_path_factory.mktemp("spoken") / "drawn.ladeca")) as server:
        yield server


@pytest.fixture
def language(spoken):
    """That server's vocabulary, set back to three exact words: 12 "discs", 12 "bars", and 4 "early discs"."""
    with ladeca.open(spoken.collection) as art:
        words = ladeca.Vocabulary(art)
        for name in sorted(words, key=lambda name: name in words.simple_names()):
            del words[name]
        for name, kind, count in (("discs", "disc", EACH), ("bars", "bars", EACH), ("early discs", "disc", 4)):
            words.add(from_set(art, name, [f"{kind}-{number}.png" for number in range(count)]))
        yield words
