"""Time every command, public function and page, on SMK and on a large collection, and print a Markdown table.

The rows are in jobs.py. They run in order on a copy of each collection, and later ones use what earlier ones made.
"""

import os
import re
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from urllib.parse import quote

import psutil
from playwright.sync_api import sync_playwright

import harness
import jobs
import ladeca
import million
from ladeca.semantics.extensions import extensions
from ladeca.words.deriving import from_field
from ladeca_app.web.jobs import WARM_UP_AFTER_SECONDS

MOST_MEMORY = 4e9
PICTURES_AN_ARTIST = 10
IDLE_PERCENT = 2
LONG_JOBS_CUT = 6  # on the large collection they get a sixth of the patience, and report how far they came
COUNT_REQUESTS = """{
  const plain = fetch;
  window.requests = window.answers = 0;
  window.fetch = (...given) => (requests++, plain(...given).finally(() => (requests--, answers++)));
}"""
FOLLOW = """async ([link, patience]) => {
  const { navigate } = await import("/assets/scripts/navigation.mjs");
  const loading = (img) => img.src && !img.complete && img.getBoundingClientRect().top < innerHeight;
  const start = performance.now();
  let [shown, done, calm, answered] = [0, 0, 0, answers];
  if (link) navigate(link);
  while (calm < 15) {
    await new Promise(requestAnimationFrame);
    const now = performance.now() - start;
    if (now > 1000 * patience) return { shown: shown / 1000 };
    const waiting = document.querySelector(".waiting");
    if (waiting) shown ||= now;
    const busy = requests || waiting || !document.querySelector("#status") || [...document.images].some(loading);
    [calm, answered] = [busy || answers > answered ? 0 : calm + 1, answers];
    if (calm === 1) done = now;
  }
  const refusal = /This cannot be shown\\s*.*/.exec(document.body.innerText)?.[0];
  const trouble = refusal ?? document.querySelector(".undelivered")?.innerText;
  return { shown: shown / 1000, done: done / 1000, trouble };
}"""
WATCH_FRAMES = """() => {
  window.frames_ms = [];
  const tick = (last) => requestAnimationFrame((now) => (frames_ms.push(now - last), tick(now)));
  requestAnimationFrame(tick);
  performance.clearResourceTimings();
  performance.setResourceTimingBufferSize(100000);
}"""
LARGEST_ANSWER = """Math.max(...performance.getEntriesByType("resource")
  .filter((entry) => entry.initiatorType === "fetch").map((entry) => entry.decodedBodySize))"""


def blanks(path, field, options):
    """What the rows leave open."""
    with ladeca.open(path) as art:
        words = ladeca.Vocabulary(art)
        if not words:
            from_field(words, field, least=PICTURES_AN_ARTIST)
        sets = extensions(words)
        a, b, *_, y, z = (sets.names[index] for index in sets.sizes.argsort()[::-1])
        ((value, _),) = art.field_values(field, limit=1)
        words["sea"] = ladeca.form(art, "sea", ladeca.search(art, phrase="open sea")[:3])
        extensions(words)
        print(f"{len(art):,} pictures and {len(words)} words", file=sys.stderr)
        found = dict(zip("ABYZPQR", [a, b, y, z, *art.images[:3].ids], strict=True))
    return found | {"FIELD": field, "VALUE": value, "SMK": str(options.data / "smk")}


def filled(row, blank, quoted):
    return re.sub(rf"\b({'|'.join(blank)})\b", lambda match: quoted(blank[match[0]]), row)


def ladeca_command(path, *arguments):
    return [sys.executable, "-m", "ladeca_app", "--collection", path, *arguments]


def own_memory(process):
    """Without mapped files."""
    memory = process.memory_info()
    return memory.rss - memory.shared


def spent(seconds, processor):
    return f"{seconds:.2f} s ({processor:.2f})"


def commands(path, rows, blank, patience):
    for row in rows:
        with tempfile.TemporaryFile("w+") as said, harness.Watch() as watch:
            command = ladeca_command(path, *shlex.split(filled(row, blank, shlex.quote)))
            process = psutil.Popen(command, cwd=path.parent, stdout=subprocess.DEVNULL, stderr=said)
            deadline, memory = time.monotonic() + patience, 0
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                memory = max(memory, own_memory(process))
                time.sleep(0.02)
            processor = sum(process.cpu_times()[:2])
            process.kill()
            status = process.wait()
            said.seek(0)
            last = (said.read().splitlines() or [""])[-1]
        if status == -signal.SIGKILL:
            yield f"over {patience} s, {memory / 1e6:,.0f} MB" + (f", at “{last}”" if last else "")
        else:
            yield f"FAILED: {last}" if status else f"{spent(watch.seconds, processor)}, {memory / 1e6:,.0f} MB"
        if memory > MOST_MEMORY:
            harness.missed.append(f"the memory of {row}")


def functions(path, rows, blank, patience):
    with ProcessPoolExecutor(1, get_context("spawn"), _begin, (path, blank)) as process:
        for row in rows:
            yield process.submit(_call, row, patience).result()


_names = {}


def _begin(path, blank):
    def give_up(*_):
        raise KeyboardInterrupt  # nothing in the library catches it

    os.chdir(path.parent)
    signal.signal(signal.SIGALRM, give_up)
    _names.update(blank, PATH=path)
    exec(jobs.IMPORTS, _names)


def _call(row, patience):
    signal.alarm(patience)
    try:
        start = time.process_time()
        return spent(harness.seconds(lambda: exec(row, _names)), time.process_time() - start)
    except KeyboardInterrupt:
        return f"over {patience} s"
    except Exception as error:
        return f"FAILED: {error}"
    finally:
        signal.alarm(0)


def pages(path, rows, blank, patience):
    """One visit, once the server has warmed up. One that runs out of time is replaced, or it would slow the rest."""
    rows = list(rows)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        while rows:
            server = psutil.Popen(ladeca_command(path, "serve", "--port=0", "--no-browser"), stderr=subprocess.PIPE)
            with server, browser.new_page(viewport={"width": 1366, "height": 768}) as page:
                try:
                    page.add_init_script(COUNT_REQUESTS)
                    page.goto(re.search(r"http://\S+", server.stderr.readline().decode())[0] + "nowhere", timeout=0)
                    page.evaluate(FOLLOW, ["", 10 * patience])
                    time.sleep(WARM_UP_AFTER_SECONDS)
                    while server.cpu_percent(interval=1) > IDLE_PERCENT:
                        pass
                    cell = ""
                    while rows and not cell.startswith("over"):
                        row = rows.pop(0)
                        link = filled(row, blank, quote)
                        yield (cell := _scroll(page) if row == jobs.SCROLLING else _visit(page, server, link, patience))
                finally:
                    server.kill()


def _visit(page, server, link, patience):
    if link.startswith("#"):  # a dialog, over a page that costs nothing
        page.evaluate(FOLLOW, ["/nowhere", patience])
    before = sum(server.cpu_times()[:2])
    seen = page.evaluate(FOLLOW, [link, patience])
    if own_memory(server) > MOST_MEMORY:
        harness.missed.append(f"the memory of {link}")
    if seen.get("trouble"):
        return f"FAILED: {' '.join(seen['trouble'].split())}"
    taken = spent(seen["done"], sum(server.cpu_times()[:2]) - before) if "done" in seen else f"over {patience} s"
    bar = f"; a bar at {seen['shown']:.2f} s" if seen["shown"] else ""
    return f"{taken}, {own_memory(server) / 1e6:,.0f} MB{bar}"


def _scroll(page):
    """The wheel turns while the pointer crosses the grid, at its top and after each jump of the scroll bar."""
    page.evaluate(FOLLOW, ["/", 60])
    page.evaluate(WATCH_FRAMES)
    for place in (0, 0.3, 0.6):
        page.eval_on_selector(".surface-content", "(e, at) => e.parentElement.scrollTo(0, at * e.clientHeight)", place)
        for step in range(40):
            page.mouse.move(100 + 28 * step, 400)
            page.mouse.wheel(0, 60)
    frames = page.evaluate("frames_ms")
    median, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    return f"frames {median:.0f} ms, 95% within {slow:.0f} ms; answers to {page.evaluate(LARGEST_ANSWER) / 1e3:.0f} kB"


def measured(path, field, options, *, linked):
    """The cell of each row."""
    with harness.scratch_copy(ladeca.open(path), linked=linked) as art:
        art.close()  # the rows open it for themselves
        copy = art.path
        blank, cells = blanks(copy, field, options), {}
        for run, rows, patience in (
            (commands, jobs.COMMANDS, options.patience),
            (pages, jobs.PAGES, options.patience),
            (functions, jobs.FUNCTIONS, options.patience),
            (commands, jobs.LONG_COMMANDS, options.patience // (LONG_JOBS_CUT if linked else 1)),
            (commands, [] if linked else jobs.SMALL_COMMANDS, options.patience),
        ):
            rows = [row for row in rows if re.search(options.only, f"{run.__name__} {row}")]
            for row, cell in zip(rows, run(copy, rows, blank, patience) if rows else (), strict=True):
                cells[row] = cell
                print(f"{row:<80} {cell}", file=sys.stderr, flush=True)
                if cell.startswith("FAILED"):
                    harness.missed.append(row)
    return cells


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--size", type=int, default=1_000_000, help="of the large collection")
    arguments.add_argument("--only", default="", help="a pattern for rows, or commands, pages or functions")
    arguments.add_argument("--patience", type=int, default=90, help="the seconds after which a row is stopped")
    options = arguments.parse_args()
    options.data, options.work = options.data.resolve(), options.work.resolve()
    with harness.smk(options) as art:
        small = measured(art.path, "_authors", options, linked=False)
    large = options.work / f"large-{options.size}.ladeca"
    large = measured(large if large.exists() else million.large(options, options.size), "style", options, linked=True)
    commanded = jobs.COMMANDS + jobs.LONG_COMMANDS + jobs.SMALL_COMMANDS
    for kind, rows in (("command", commanded), ("page", jobs.PAGES), ("function", jobs.FUNCTIONS)):
        print(f"\n| {kind} | SMK | {options.size:,} pictures |\n|---|---|---|")
        for row in filter(small.__contains__, rows):
            shown = row.replace("|", r"\|")
            print(f"| `{shown}` | {small[row]} | {large.get(row, '')} |")
    harness.finish()


if __name__ == "__main__":
    main()
