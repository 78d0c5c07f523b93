"""Time a correction round in a real browser: from the click on "Learn" until the new panes' pictures are drawn.

    python benchmarks/clicks.py paintings.ladeca

It works on a copy of the collection. The same rounds are then timed in the library alone, to show the app's share.
"""

import argparse
import multiprocessing
import shutil
import statistics
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import ladeca
from harness import figure, finish
from ladeca_app.web.server import serve

WORD = "benchmark"
PROTOTYPES = 50
NEGATIVES = 30
SUGGESTIONS = 20  # as in the workshop
MARKS = 4  # in each pane and round
TIME_A_CLICK = """async () => {
  const workshop = document.querySelector(".workshop");
  const watched = { attributeFilter: ["data-props"] };
  const answered = new Promise((done) => new MutationObserver(done).observe(workshop, watched));
  const frame = () => new Promise(requestAnimationFrame);
  const start = performance.now();
  workshop.querySelector("[data-part=learn]").click();
  await answered;
  await frame();
  const inView = (img) => img.getBoundingClientRect().top < innerHeight;
  await Promise.all([...workshop.querySelectorAll(".tile img")].filter(inView).map((img) => img.decode()));
  await frame();
  return (performance.now() - start) / 1000;
}"""

Round = tuple[list[str], list[str]]


def run_server(path: Path, pipe: Connection) -> None:
    serve(ladeca.open(path), port=0, open_browser=False, announce=pipe.send)


def first_word(art: ladeca.Collection) -> ladeca.Word:
    """The pictures most like the first one, against some that are a little less like it."""
    alike = ladeca.search(art, like=art.images[:1])
    negatives = alike[4 * PROTOTYPES : 4 * PROTOTYPES + NEGATIVES]
    return ladeca.form(art, WORD, positives=alike[:PROTOTYPES], negatives=negatives)


def mark(page: Page, pane: str, key: str) -> list[str]:
    """Mark the first unjudged pictures of a pane."""
    tiles = page.locator(f"[data-part={pane}] .tile:not([data-example], [data-mark])")
    marked = []
    for _ in range(min(MARKS, tiles.count())):
        marked.append(tiles.first.get_attribute("data-id") or "")
        tiles.first.hover()
        page.keyboard.press(key)
    return marked


def browser_rounds(url: str, count: int) -> tuple[list[float], list[Round]]:
    seconds, rounds = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{url}workshop?word={WORD}")
        page.wait_for_selector(".pane .tile", timeout=120_000)
        for _ in range(count):
            rounds.append((mark(page, "others", "y"), mark(page, "suggestions", "n")))
            page.wait_for_timeout(500)  # she looks before she clicks
            seconds.append(page.evaluate(TIME_A_CLICK))
    return seconds, rounds


def library_rounds(art: ladeca.Collection, word: ladeca.Word, rounds: list[Round]) -> list[float]:
    seconds = []
    word.suggest(art, SUGGESTIONS)
    for positives, negatives in rounds:
        start = time.perf_counter()
        word = word.correct(art, positives, negatives)
        _ = word.members(art), word.others(art), word.suggest(art, SUGGESTIONS)
        seconds.append(time.perf_counter() - start)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copytree(arguments.collection, Path(folder) / "copy.ladeca"))
        with ladeca.open(path) as art:
            words = ladeca.Vocabulary(art)
            word = words[WORD] = first_word(art)
            processes = multiprocessing.get_context("spawn")
            here, there = processes.Pipe()
            server = processes.Process(target=run_server, args=(path, there))
            server.start()
            there.close()
            try:
                clicks, rounds = browser_rounds(here.recv(), arguments.rounds)
            finally:
                server.kill()
                server.join()
            prototypes = f"{len(word.prototypes)} to {len(words.simple(WORD).prototypes)} prototypes"
            print(f"{len(art):,} pictures, {prototypes}, {len(rounds)} rounds")
            alone = library_rounds(art, word, rounds)
    median = statistics.median(clicks)
    figure("click to new panes: median", f"{median:.3f} s", "under 0.3 s", median < 0.3)
    figure("the first round, seconds after the server's start", f"{clicks[0]:.3f} s")
    figure("the worst of the others", f"{max(clicks[1:], default=0):.3f} s")
    figure("the library alone: median", f"{statistics.median(alone):.3f} s")
    finish()


if __name__ == "__main__":
    main()
