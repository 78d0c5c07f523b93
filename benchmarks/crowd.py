"""Ten users work at one server for five minutes, with the command line beside them. It needs Linux.

    python benchmarks/crowd.py paintings.ladeca

They browse, search, look at pictures and overviews, and teach words: each her own, and all of them one that they
share. It works on a copy of the collection.
"""

import argparse
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import ladeca
from harness import figure, finish, scratch_copy
from ladeca_app.web.address import dialog_link, page_link, workshop_link
from tab import Tab
from web.running import Server

SHARED = "ours"
PAUSE_SECONDS = 1, 4
COMMAND_SECONDS = 30
MOST_GROWTH = 0.1


class User:
    """`mine` are the pictures that only she judges for the shared word, so that any lost verdict can be told."""

    def __init__(self, url, number, mine, searches):
        self.tab, self.rng, self.name = Tab(url), random.Random(number), f"word {number}"
        self.mine, self.searches = mine, searches
        self.verdicts, self.errors, self.actions = {}, [], 0

    def work(self, until):
        habits = {self.teach: 4, self.teach_shared: 2, self.browse: 3, self.inspect: 2, self.explore: 1, self.survey: 1}
        task = self.form
        while time.monotonic() < until:
            try:
                task()
            except Exception as error:
                self.errors.append(f"{task.__name__}: {error!r}")
            (task,) = self.rng.choices(list(habits), list(habits.values()))

    def pause(self):
        self.actions += 1
        time.sleep(self.rng.uniform(*PAUSE_SECONDS))
        self.tab.click("status-clock", "n_intervals")

    def visit(self, link):
        self.pause()
        self.tab.go(link)

    def form(self):
        self.visit("/" + dialog_link("new-word", id=self.mine[:3]))
        self.pause()
        self.tab.change({"new-word-name": {"value": self.name}})
        self.tab.click("new-word-form")

    def panes(self):
        shown = self.tab.widget("workshop")["panes"]
        return {name: self.tab.look_at(pane["listing"]) for name, pane in shown.items()}

    def learn(self, marks):
        self.pause()
        self.tab.change({"workshop-marks": {"data": {"marks": marks}}})
        self.tab.change({"workshop-drawn": {"data": {}}})

    def teach(self):
        self.visit(workshop_link(self.name))
        for _ in range(2):
            self.learn({item["id"]: self.rng.choice(["yes", "no"]) for item in self.panes()["suggestions"][:3]})
        if self.rng.random() < 0.3:
            self.pause()
            self.tab.click("workshop-undo")

    def teach_shared(self):
        self.visit(workshop_link(SHARED))
        self.panes()
        marks = {self.rng.choice(self.mine): self.rng.choice(["yes", "no"])}
        self.learn(marks)
        self.verdicts |= marks

    def browse(self):
        wishes = {}, {"text": self.rng.choice(self.searches)}, {"like": self.rng.choice(self.mine)}, {"word": SHARED}
        self.visit(page_link("/", **self.rng.choice(wishes)))
        listing = self.tab.widget("collection")["listing"]
        for page in range(min(listing["count"] // listing["pageSize"] + 1, 3)):
            self.tab.look_at(listing, page)
            self.pause()

    def inspect(self):
        picture = self.rng.choice(self.mine)
        self.visit(workshop_link(self.name) + dialog_link("picture", id=picture, word=self.name))
        self.tab.get(f"/pictures/{picture}/view")
        self.visit(dialog_link("why", id=picture, word=self.name))
        self.visit(dialog_link("note", id=picture, word=self.name))
        self.tab.change({"note-text": {"value": f"Seen after {self.actions} actions"}})
        self.tab.click("note-save")

    def explore(self):
        self.visit("/explore")
        self.tab.look_at({"first": self.tab.get("/explorer/closest", word=SHARED).json()["items"]})
        self.pause()
        self.tab.look_at(self.tab.get("/explorer/selection", word=[SHARED, self.name]).json()["listing"])
        self.tab.get("/explorer/shares", word=self.name)
        self.tab.request("POST", "/explorer/move", params={"word": self.name, "row": 0, "column": self.actions % 4})

    def survey(self):
        self.visit(self.rng.choice(["/words", "/relations", "/topology", "/index"]))


def correct_from_outside(path, pictures, until, verdicts, errors):
    for picture in pictures:
        if time.monotonic() + COMMAND_SECONDS > until:
            return
        time.sleep(COMMAND_SECONDS)
        command = [sys.executable, "-m", "ladeca_app", "--collection", path, "word", "correct", SHARED, "--no", picture]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            errors.append(done.stderr)
        else:
            verdicts[picture] = "no"


def megabytes(pid):
    """Without mapped files, which the system can drop at any time."""
    return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--users", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=300)
    options = parser.parse_args()
    with scratch_copy(ladeca.open(options.collection)) as art:
        words, ids, hands = ladeca.Vocabulary(art), sorted(art.images.ids), options.users + 1
        words[SHARED] = ladeca.form(art, SHARED, ids[:3])
        searches = [image.title.split()[0] for image in art.select(ids[:50])]
        verdicts, errors, memory = {}, [], []
        with Server(art.path) as server:
            users = [User(server.url, number, ids[3 + number :: hands], searches) for number in range(1, hands)]
            until = time.monotonic() + options.seconds
            threads = [threading.Thread(target=user.work, args=[until]) for user in users]
            outside = art.path, ids[3::hands], until, verdicts, errors
            threads.append(threading.Thread(target=correct_from_outside, args=outside))
            for thread in threads:
                thread.start()
            while time.monotonic() < until:
                memory.append(megabytes(server.pid))
                time.sleep(1)
            for thread in threads:
                thread.join()
        errors += [error for user in users for error in user.errors]
        errors += re.findall("Traceback.*", art.path.with_suffix(".log").read_text(), re.DOTALL)
        verdicts |= {picture: verdict for user in users for picture, verdict in user.verdicts.items()}
        shared = words.simple(SHARED)
        lost = sum(p not in (shared.positives if v == "yes" else shared.negatives) for p, v in verdicts.items())
    seconds = [s for user in users for s in user.tab.seconds]
    print(*errors, f"{sum(user.actions for user in users):,} actions, {len(seconds):,} requests", sep="\n")
    figure(f"errors of {options.users} users in {options.seconds} s", str(len(errors)), "none", not errors)
    figure(f"lost, of {len(verdicts)} verdicts on one word from all sides", str(lost), "none", not lost)
    fifths = [statistics.median(memory[n * len(memory) // 5 : (n + 1) * len(memory) // 5]) for n in range(5)]
    print("the server's memory in each fifth of the time:", ", ".join(f"{size:.0f} MB" for size in fifths))
    growth = fifths[4] / fifths[2] - 1
    figure("its growth from the third to the last", f"{growth:.1%}", f"under {MOST_GROWTH:.0%}", growth < MOST_GROWTH)
    figure("a request: 99th percentile", f"{statistics.quantiles(seconds, n=100)[-1]:.2f} s")
    finish()


if __name__ == "__main__":
    main()
