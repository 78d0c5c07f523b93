"""The two sides of a comparison as the address holds them, and the results that the browser is looking at."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from flask import Blueprint, Response, abort, jsonify

import ladeca
from ladeca import Collection, Vocabulary
from ladeca.collection.images import printable
from ladeca.progress import Progress
from ladeca.recent import Recent
from ladeca.semantics.contrast import Contrast, Side, contrast
from ladeca_app.web import address
from ladeca_app.web.listings import Listing
from ladeca_app.web.query import Query
from ladeca_app.web.routes import thumbnail_from
from ladeca_app.web.studio import studio

KEPT = 4

routes = Blueprint("comparisons", __name__)


@dataclass(frozen=True)
class Choice:
    """Some pictures of a collection."""

    place: str = ""
    """The folder of another collection."""
    query: Query = field(default_factory=Query)
    rest: bool = False
    """All of this collection that the first side leaves."""

    @classmethod
    def read(cls, text: str) -> Self:
        parameters = address.parse(text)
        return cls(parameters.get("in", ""), Query.read(parameters).unordered(), "rest" in parameters)

    def __str__(self) -> str:
        own = address.page_link("", **{"in": self.place, "rest": "yes" * self.rest})
        return "&".join(text.removeprefix("?") for text in (own, self.query.link("")) if text)

    def label(self, own_name: str) -> str:
        if self.rest:
            return "the rest"
        query, other = self.query, printable(Path(self.place).name.removesuffix(".ladeca"))
        years = "–".join("…" if end is None else str(end) for end in (query.since, query.until)) * query.dated
        filters = ", ".join(filter(None, [query.word, *map(" or ".join, query.where.values()), years, query.text]))
        return ": ".join(filter(None, [other, filters])) or own_name


class Comparison(NamedTuple):
    sides: tuple[Side, Side]
    result: Contrast


class Comparisons:
    """Those made most lately, by a token that depends on all that went into them."""

    def __init__(self, art: Collection) -> None:
        self._words = Vocabulary(art)
        self._open = lru_cache(maxsize=2)(ladeca.open)  # an open collection remembers its scores
        self.kept = Recent[Comparison](KEPT)

    def collection(self, choice: Choice) -> Collection:
        own = self._words.art
        return own if not choice.place or Path(choice.place) == own.path else self._open(choice.place)

    def compare(self, first: Choice, second: Choice, progress: Progress) -> tuple[str, Comparison]:
        revisions = [self.collection(choice).revision for choice in (first, second)]
        token = hashlib.sha256(ascii((first, second, revisions, self._words.state)).encode()).hexdigest()[:24]
        if not (comparison := self.kept.get(token)):
            one = self._side(first)
            sides = one, _rest_of(one) if second.rest else self._side(second)
            comparison = Comparison(sides, contrast(self._words, *sides, progress))
            self.kept.put(token, comparison)
        return token, comparison

    def _side(self, choice: Choice) -> Side:
        art = self.collection(choice)
        side = Side(art, None, choice.label(art.name), untouched=art is not self._words.art)
        if not choice.query.narrows:
            return side
        members = side.members(self._words.resolve(choice.query.word)) if choice.query.word else None
        return side._replace(within=choice.query.among(art, members))


def _rest_of(side: Side) -> Side:
    images = side.art.images
    return side._replace(within=images.at(~np.isin(images.positions, side.images.positions)), label="the rest")


def comparisons() -> Comparisons:
    return studio().art.companion(Comparisons)


def _kept(token: str) -> Comparison:
    return comparisons().kept.get(token) or abort(410)


@routes.get("/comparisons/<token>/<int(max=1):side>/<int:row>/<int:number>")
def members_page(token: str, side: int, row: int, number: int) -> Response:
    differences = _kept(token).result.differences
    if row >= len(differences):
        abort(404)
    return jsonify(Listing(differences[row].members[side], {}).page(number))


@routes.get("/comparisons/<token>/<int(max=1):side>/pictures/<picture_id>")
def thumbnail(token: str, side: int, picture_id: str) -> Response:
    return thumbnail_from(_kept(token).sides[side].art, picture_id)
