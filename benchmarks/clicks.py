"""Time a correction round in a real browser: from the click on "Learn" until the new panes' pictures are drawn.

    python benchmarks/clicks.py paintings.ladeca

It works on a copy of the paintings, or of a large collection from million.py, with a word for landscapes.
"""

import argparse
import multiprocessing
import shutil
import statistics
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

import ladeca
from correction import first_word
from harness import figure, finish, scratch_copy
from ladeca_app.web.server import serve

THINKING_MS = 1500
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
  const drawn = performance.now();
  while (workshop.querySelector("[data-part=members-heading]").textContent.includes("counting")) await frame();
  return [(drawn - start) / 1000, (performance.now() - start) / 1000];
}"""


def run_server(path, pipe):
    serve(ladeca.open(path), port=0, open_browser=False, announce=pipe.send)


@contextmanager
def served(path):
    """The address of the app on that collection, in a process of its own."""
    processes = multiprocessing.get_context("spawn")
    here, there = processes.Pipe()
    server = processes.Process(target=run_server, args=(path, there))
    server.start()
    there.close()
    try:
        yield here.recv()
    finally:
        server.kill()
        server.join()


def mark(page, pane, key):
    """Mark the first unjudged pictures of a pane."""
    tiles = page.locator(f"[data-part={pane}] .tile:not([data-example], [data-mark])")
    for _ in range(min(MARKS, tiles.count())):
        tiles.first.hover()
        page.keyboard.press(key)


def browser_rounds(url, count):
    """For each round, the seconds until the new panes are drawn, and until they have their counts."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{url}workshop?word=benchmark")
        page.wait_for_selector(".pane .tile", timeout=120_000)
        for _ in range(count):
            mark(page, "others", "y")
            mark(page, "suggestions", "n")
            page.wait_for_timeout(THINKING_MS)
            yield page.evaluate(TIME_A_CLICK)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    with scratch_copy(ladeca.open(arguments.collection), linked=True) as art:
        word = ladeca.Vocabulary(art)["benchmark"] = first_word(art, art.snapshot().having("genre", ["landscape"]))
        print(f"{len(art):,} pictures, {len(word.prototypes)} or more prototypes, {arguments.rounds} rounds")
        with served(art.path) as url:
            clicks, counted = zip(*browser_rounds(url, arguments.rounds), strict=True)
    median = statistics.median(clicks)
    figure("click to new panes: median", f"{median:.3f} s", "under 0.3 s", median < 0.3)
    figure("the first round, seconds after the server's start", f"{clicks[0]:.3f} s")
    figure("the worst of the others", f"{max(clicks[1:], default=0):.3f} s")
    figure("click to whole panes with their counts: median", f"{statistics.median(counted):.3f} s")
    finish()


if __name__ == "__main__":
    main()
