"""Keep strangers and other sites out of the app, and the app away from other sites."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

import dash
from flask import Flask, redirect, request
from werkzeug import Response

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 16 * 2**20
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; script-src 'self' {scripts}; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
NOTICE = """<!DOCTYPE html>
<html lang="en-GB"><title>LadeCA</title>
<body style="max-width: 32em; margin: 20vh auto; background: #171718; color: #e9e7e2; font: 17px/1.5 system-ui">
<h1 style="font: 28px Georgia, serif">LadeCA</h1><p>{}</p></body></html>"""
NO_TOKEN = (
    "This collection opens only with its link. Ask whoever runs LadeCA for it: "
    "it stands in the window in which LadeCA was started, and is new after each start."
)
FROM_ELSEWHERE = (
    "Another site has sent you here. If that is what you meant, click in the address bar and press Enter, or "
    '<a href="/" style="color: #d9be7a">open your collection</a>.'
)


@dataclass(frozen=True)
class Access:
    """Who gets in."""

    names: tuple[str, ...] = (LOOPBACK, "localhost")
    """Links use the first. Any other name could be a site that has pointed itself at this computer."""
    any_address: bool = False
    """Whether a number serves in place of a name. No site can have a number as its name."""
    token: str | None = None

    @classmethod
    def to(cls, host: str, address: str, *, token: bool = False) -> Self:
        """For a server on `host`, which stands for `address`. Unless that is loopback, it has a token anyway."""
        ip = ipaddress.ip_address(address)
        secret = secrets.token_urlsafe(24) if token or not ip.is_loopback else None
        if ip.is_unspecified:
            own = socket.gethostname().lower()
            return cls((own, own.partition(".")[0] + ".local", "localhost"), True, secret)
        return cls((host.lower(), address, *["localhost"] * ip.is_loopback), False, secret)

    def link(self, port: int) -> str:
        name = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return f"http://{name}:{port}/" + (f"?token={self.token}" if self.token else "")

    def answers(self, name: str) -> bool:
        try:
            return name in self.names or (self.any_address and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False


def protect(server: Flask, access: Access) -> None:
    """Call it before Dash has the server, so that no code of Dash's runs for a request that is refused."""
    server.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST

    @server.before_request
    def turn_away() -> Response | None:
        """A refusal is returned, not raised, so that no route's error handler can make something else of it."""
        if not access.answers(_host_name()):
            return _refusal("LadeCA does not answer to this name. Use the address that it gave when it started.", 400)
        return _demand(access.token) or _refuse_other_sites()

    server.after_request(_restrict)


def _host_name() -> str:
    try:
        return urlsplit(f"//{request.host}").hostname or ""
    except ValueError:
        return ""


def _demand(token: str | None) -> Response | None:
    """The link's token moves into a cookie, and so out of the address bar and of the links that she copies."""
    if not token:
        return None
    cookie = f"ladeca-{request.environ['SERVER_PORT']}"  # all of a computer's ports share their cookies
    if _same(request.args.get("token", ""), token):
        welcome = redirect("/", 303)
        welcome.set_cookie(cookie, token, httponly=True, samesite="Lax")  # "Strict" would fail a link in web mail
        return welcome
    return None if _same(request.cookies.get(cookie, ""), token) else _refusal(NO_TOKEN)


def _same(offered: str, token: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), token.encode())


def _refuse_other_sites() -> Response | None:
    """Browsers say which page a request comes from."""
    if request.method not in ("GET", "HEAD") and request.origin != f"{request.scheme}://{request.host}":
        return _refusal("LadeCA takes changes from its own pages only.")
    # An address can name a folder to look into, so even a link needs her word.
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        return _refusal(FROM_ELSEWHERE)
    return None


def _refusal(markup: str, status: int = 403) -> Response:
    return Response(NOTICE.format(markup), status, mimetype="text/html")


def _restrict(response: Response) -> Response:
    if response.mimetype == "text/html":
        hashes = dash.get_app().csp_hashes()  # type: ignore[no-untyped-call]
        response.headers["Content-Security-Policy"] = POLICY.format(scripts=" ".join(hashes))
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
