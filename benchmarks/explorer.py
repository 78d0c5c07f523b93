"""Time the explorer in a real browser: opening it, and pointing at words.

    python benchmarks/explorer.py study.ladeca

It works on a copy of the collection, whose words are scored and laid out first, as they are after her first visit.
"""

import argparse
import random
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright

import ladeca
from clicks import served
from harness import figure, finish, scratch_copy
from ladeca.semantics.arrangement import arrangement

OPENINGS = 5
HOVERS = 20
OPENED = """async () => {
  while (!document.querySelector(".word img")) await new Promise(requestAnimationFrame);
  await Promise.all([...document.querySelectorAll(".word img[src]")].map((img) => img.decode()));
  await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""
WATCH_A_HOVER = """(name) => {
  const word = document.querySelector(`[data-word="${CSS.escape(name)}"]`);
  const view = document.querySelector("[data-part=closest]");
  const frame = () => new Promise(requestAnimationFrame);
  window.hover = new Promise((done) => word.addEventListener("pointerover", done, { once: true })).then(async () => {
    const start = performance.now();
    while (view.parentElement.querySelector("h2").textContent !== name) await frame();
    const inView = (img) => img.getBoundingClientRect().top < innerHeight;
    await Promise.all([...view.querySelectorAll(".tile img")].filter(inView).map((img) => img.decode()));
    return (performance.now() - start) / 1000;
  });
  const box = word.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def hover(page, name):
    """Seconds from the pointer's arrival until the closest pictures in view are decoded."""
    page.mouse.move(*page.evaluate(WATCH_A_HOVER, name))  # a locator's own checks would run in the page, and be timed
    seconds = page.evaluate("window.hover")
    page.wait_for_timeout(200)
    return seconds


def report(measure, seconds, target):
    median = statistics.median(seconds)
    figure(f"{measure} (worst {max(seconds):.3f} s)", f"{median:.3f} s", f"under {target} s", median < target)


def measure(url, names):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(300_000)

        def opening():
            page.goto(url + "explore", wait_until="commit")
            return page.evaluate(OPENED)

        figure("opening, the moment the server starts, with an empty browser cache", f"{opening():.3f} s")
        early = [hover(page, name) for name in names[:HOVERS]]
        page.wait_for_selector("[data-fetched]")
        later = [hover(page, name) for name in names[HOVERS : 2 * HOVERS]]
        report("opening again, median", [opening() for _ in range(OPENINGS)], 2)
        report("first hover on a word, right after that start, median", early, 0.1)
        if later:
            report("first hover on a word, once all are fetched ahead, median", later, 0.1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collection", type=Path)
    with scratch_copy(ladeca.open(parser.parse_args().collection)) as art:
        sizes = arrangement(ladeca.Vocabulary(art)).sizes
        print(f"{len(sizes)} words on {len(art):,} pictures")
        names = [name for name, size in sizes.items() if size < max(sizes.values())]  # the largest is shown at once
        random.Random(0).shuffle(names)
        with served(art.path) as address:
            measure(address, names)
    finish()


if __name__ == "__main__":
    main()
