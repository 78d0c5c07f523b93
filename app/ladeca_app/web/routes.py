"""What the scripts fetch: pages of a listing, and pictures. A picture is named by its id, never by a path."""

from flask import Blueprint, Response, abort, jsonify

from ladeca import Image, LadecaError
from ladeca_app.web.studio import studio

routes = Blueprint("ladeca", __name__)


@routes.get("/listings/<token>/<int:number>")
def listing_page(token: str, number: int) -> Response:
    listing = studio().listings.get(token)
    if listing is None:
        abort(410)
    return jsonify(listing.page(number))


@routes.get("/pictures/<picture_id>/thumbnail")
def thumbnail(picture_id: str) -> Response:
    return _jpeg(studio().art.thumbnail(_by_id(picture_id)), seconds=7 * 24 * 3600)


@routes.get("/pictures/<picture_id>/view")
def view(picture_id: str) -> Response:
    # Not kept for long: while its original is out of reach, this is only the thumbnail.
    return _jpeg(studio().art.view(_by_id(picture_id)), seconds=600)


def _by_id(picture_id: str) -> Image:
    try:
        image = studio().art.image(picture_id)
    except LadecaError:
        abort(404)
    if image.id != picture_id:  # the library also knows a picture by its file name
        abort(404)
    return image


def _jpeg(data: bytes, *, seconds: int) -> Response:
    return Response(data, mimetype="image/jpeg", headers={"Cache-Control": f"private, max-age={seconds}"})
