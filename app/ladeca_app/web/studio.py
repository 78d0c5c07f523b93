"""What the server holds: one collection, its words, and the work under way."""

import hashlib
from typing import cast

from flask import Flask, current_app

from ladeca import Classifiers, Collection, Vocabulary
from ladeca_app.web.activity import Activity, Status
from ladeca_app.web.listings import Listings


class Studio:
    def __init__(self, art: Collection) -> None:
        self.art = art
        self.words = Vocabulary(art)
        self.classifiers = Classifiers(art)
        self.listings = Listings()
        self.activity = Activity()
        self.awaited: dict[str, Status] = {}  # for later.py, like the next
        self.delivered: dict[str, object] = {}
        # Collections take turns at one address, so what the browser keeps is filed under this.
        self.key = hashlib.sha256(bytes(art.path)).hexdigest()[:16]

    @property
    def state(self) -> tuple[object, ...]:
        """Differs whenever a picture or a word does."""
        return self.art.revision, self.words.state

    def attach(self, server: Flask) -> None:
        server.extensions["ladeca"] = self


def studio() -> Studio:
    """The studio of the request that is being answered."""
    return cast(Studio, current_app.extensions["ladeca"])
