"""What explorer/served.mjs fetches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flask import Blueprint, Response, request

from ladeca import LadecaError
from ladeca.semantics.arrangement import arrangement, move_word
from ladeca.semantics.distribution import share_by, share_over_time
from ladeca.semantics.extensions import extensions, packed
from ladeca.semantics.fields import semantic_fields
from ladeca.semantics.networks import graphml, representative, word_network
from ladeca.words import expressions
from ladeca_app.web import arranging
from ladeca_app.web.explorer.atlas import vocabulary_data
from ladeca_app.web.graphs import network_data
from ladeca_app.web.listings import Listing
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import catalogue_entries, explained

routes = Blueprint("explorer", __name__, url_prefix="/explorer")


@routes.errorhandler(Exception)
def explain(error: Exception) -> tuple[dict[str, str], int]:
    return {"trouble": explained(error)}, 400 if isinstance(error, LadecaError) else 500


def vocabulary() -> dict[str, Any]:
    words = studio().words
    arranged = arrangement(words)
    faces = {name: representative(words, name) for name in arranged.places}
    return vocabulary_data(words, arranged, semantic_fields(words), faces, len(words.art))


@routes.get("/closest")
def closest() -> dict[str, Any]:
    return {"items": Listing(studio().words.closest(request.args.get("word", "")), {}).items(slice(None))}


def _selected() -> str:
    """The expression for the words in the query."""
    names: Sequence[expressions.Name] = [expressions.Name(name) for name in request.args.getlist("word")]
    sign = "&" if request.args.get("join") == "intersection" else "|"
    return expressions.written(expressions.Operation(sign, tuple(names))) if names else ""


@routes.get("/selection")
def selection() -> dict[str, Any]:
    images = studio().words.evaluate(expression) if (expression := _selected()) else studio().art.images
    return {"expression": expression, "listing": arranging.offer(images, request.args.get("layout", ""))}


@routes.get("/shares")
def shares() -> dict[str, Any]:
    words, expression = studio().words, _selected()
    return {"time": share_over_time(words, expression), "artists": share_by(words, expression)}


@routes.get("/details/<picture_id>")
def details(picture_id: str) -> dict[str, Any]:
    image, sets = studio().art.image(picture_id), extensions(studio().words)
    (position,) = studio().art.select(image).positions
    inside = sets.shared_with(packed(np.arange(sets.size) == position))
    return {"record": catalogue_entries(image), "words": [sets.names[index] for index in np.flatnonzero(inside)]}


@routes.get("/network")
def network() -> dict[str, Any]:
    return network_data(word_network(studio().words, word_based=False))


@routes.get("/network.graphml")
def network_file() -> Response:
    return Response(graphml(word_network(studio().words)), mimetype="application/graphml+xml")


@routes.post("/move")
def move() -> dict[str, Any]:
    row, column = (request.args.get(name, -1, type=int) for name in ("row", "column"))
    move_word(studio().words, request.args.get("word", ""), row, column)
    return vocabulary()
