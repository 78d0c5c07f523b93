"""Keep other sites out of the app, and the app away from other sites."""

from dash import Dash
from flask import Response, abort, request

HOST_NAMES = ["127.0.0.1", "localhost"]  # any other name could be a site that has pointed itself at this computer
LARGEST_REQUEST = 16 * 2**20
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; script-src 'self' {scripts}; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def protect(app: Dash) -> None:
    app.server.config.update(TRUSTED_HOSTS=HOST_NAMES, MAX_CONTENT_LENGTH=LARGEST_REQUEST)
    app.server.before_request(_refuse_other_sites)

    def restrict(response: Response) -> Response:
        if response.mimetype == "text/html":
            response.headers["Content-Security-Policy"] = POLICY.format(scripts=" ".join(app.csp_hashes()))
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response

    app.server.after_request(restrict)


def _refuse_other_sites() -> None:
    """Browsers name the page that a POST comes from. Only the app's own may send one."""
    if request.method not in ("GET", "HEAD") and request.origin != f"{request.scheme}://{request.host}":
        abort(403, "LadeCA takes changes from its own pages only.")
