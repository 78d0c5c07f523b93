"""Run `ladeca serve`, and find things on its pages."""

import os
import re
import subprocess
import sys
import time
from urllib.parse import urlencode


class Server:
    def __init__(self, collection, *options):
        self.collection, self.options = collection, options
        self.port = 0

    def command(self):
        return [sys.executable, "-m", "ladeca_app", "--collection", self.collection, "serve"]

    def __enter__(self):
        log = self.collection.with_suffix(".log")
        command = [*self.command(), "--port", str(self.port), "--no-browser", *self.options]
        with log.open("w") as errors:
            self._process = subprocess.Popen(command, stderr=errors, env=os.environ | {"LADECA_MODEL": "off"})
        deadline = time.monotonic() + 90
        while not (announced := re.search(r"http://127\.0\.0\.1:(\d+)/(\S*) ", log.read_text())):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        self.url, self.port = f"http://127.0.0.1:{announced[1]}/", int(announced[1])
        self.pid = self._process.pid
        self.link = self.url + announced[2]
        return self

    def __exit__(self, *_):
        self._process.kill()  # no chance to tidy up: what she was told is saved must be on disk already
        self._process.wait()

    def workshop(self, word):
        return f"{self.url}workshop?{urlencode({'word': word})}"


def tiles(page, part="pictures"):
    return page.locator(f"[data-part={part}] .tile")


def tile(page, picture_id, part="pictures"):
    return page.locator(f"[data-part={part}] .tile[data-id='{picture_id}']")


def shown(page, part="pictures"):
    """The ids of the pictures drawn there, in the order in which the eye reads them."""
    return tiles(page, part).evaluate_all(
        "all => all.sort((a, b) => a.offsetTop - b.offsetTop || a.offsetLeft - b.offsetLeft).map(t => t.dataset.id)"
    )


def choose(page, field, option):
    """From a list that drops down. `field` is a selector or a locator."""
    (page.locator(field) if isinstance(field, str) else field).click()
    page.get_by_role("option", name=option, exact=True).click()
