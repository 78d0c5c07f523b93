"""What the scripts fetch: pages of a listing, and pictures. A picture is named by its id, never by a path."""

import re

from flask import Blueprint, Response, abort, jsonify

from ladeca import Collection, LadecaError
from ladeca_app.web.studio import studio

ID = re.compile("[0-9a-f]{16,}")

routes = Blueprint("ladeca", __name__)


@routes.get("/listings/<token>/<int:number>")
def listing_page(token: str, number: int) -> Response:
    listing = studio().listings.get(token)
    if listing is None:
        abort(410)
    return jsonify(listing.page(number))


@routes.get("/pictures/<picture_id>/thumbnail")
def thumbnail(picture_id: str) -> Response:
    return thumbnail_from(studio().art, picture_id)


def thumbnail_from(art: Collection, picture_id: str) -> Response:
    return _jpeg(_thumbnail(art, picture_id), seconds=7 * 24 * 3600)


@routes.get("/pictures/<picture_id>/view")
def view(picture_id: str) -> Response:
    # Not kept for long: while its original is out of reach, this is only the thumbnail.
    here = len(studio().art.snapshot().present([picture_id]))
    return _jpeg(studio().art.view(picture_id) if here else _thumbnail(studio().art, picture_id), seconds=600)


def _thumbnail(art: Collection, picture_id: str) -> bytes:
    """Of a picture of the collection, or of a word's example from another one."""
    if not ID.fullmatch(picture_id):  # the library also knows a picture by its file name
        abort(404)
    try:
        return art.thumbnail(picture_id)
    except LadecaError:
        abort(404)


def _jpeg(data: bytes, *, seconds: int) -> Response:
    return Response(data, mimetype="image/jpeg", headers={"Cache-Control": f"private, max-age={seconds}"})
