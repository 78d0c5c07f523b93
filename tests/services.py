"""Loopback servers that behave as a test tells them to, and IIIF documents to serve from them."""

import io
import json
import socket
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

from drawn_collections import drawn
from ladeca.sources.remote import fetching, guard

DROPPED = "dropped"
"""An answer that breaks off halfway."""


class Answer(NamedTuple):
    status: int
    body: bytes = b"<html>Sorry</html>"
    headers: tuple = ()


def redirect(url):
    return Answer(302, b"", (("Location", url),))


def jpeg(seed):
    file = io.BytesIO()
    drawn("blue", "discs", seed).save(file, "JPEG")
    return file.getvalue()


def in_turn(*answers):
    """One answer for each request, and then the last for ever."""
    left = list(answers)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


class Service:
    """`routes` holds, by path: JSON, bytes, an Answer, DROPPED, or a function from the query to one of these."""

    def __init__(self):
        self.routes, self.requests, self.headers = {}, [], []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                service._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def _answer(self, handler):
        self.requests.append(handler.path)
        self.headers.append(handler.headers)
        asked = urlsplit(handler.path)
        answer = self.routes.get(asked.path, Answer(404))
        answer = answer(dict(parse_qsl(asked.query))) if callable(answer) else answer
        dropped = answer == DROPPED
        if not isinstance(answer, Answer):
            answer = Answer(200, answer if isinstance(answer, bytes) else json.dumps(answer).encode())
        handler.send_response(answer.status)
        for header in (*answer.headers, ("Content-Length", len(answer.body) + 1000 * dropped)):
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(answer.body)

    def serve(self, path, answer):
        self.routes[path] = answer
        return self.url + path

    def picture(self, seed):
        return self.serve(f"/{seed}.jpg", jpeg(seed))

    def serve_folder(self, folder):
        for file in folder.rglob("*"):
            if file.is_file():
                self.serve("/" + file.relative_to(folder).as_posix(), file.read_bytes())

    @property
    def counts(self):
        return Counter(urlsplit(path).path for path in self.requests)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class Clock:
    """Time that passes only by sleeping, and at once."""

    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now

    time = monotonic

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    """It also keeps the test on this computer: no name but 127.0.0.1 can be looked up."""

    def look_up(host):
        if host != "127.0.0.1":
            raise socket.gaierror
        return [host]

    monkeypatch.setattr(guard, "look_up", look_up)
    monkeypatch.setattr(fetching, "time", Clock())
    return fetching.time


@pytest.fixture
def service(clock):
    with Service() as running:
        yield running


def canvas(body, **more):
    body = {"id": body, "type": "Image"} if isinstance(body, str) else body
    annotation = {"type": "Annotation", "motivation": "painting", "body": body}
    return {"type": "Canvas", "items": [{"type": "AnnotationPage", "items": [annotation]}], **more}


def manifest(*canvases, **more):
    items = [one if isinstance(one, dict) and one.get("type") == "Canvas" else canvas(one) for one in canvases]
    return {"type": "Manifest", "label": {"en": ["Sketchbook"]}, "items": items, **more}


def statement(text):
    return {"label": {"en": ["Attribution"]}, "value": {"none": [text]}}


def cleveland_record(service, number, **more):
    return {
        "id": number,
        "accession_number": f"1916.{number}",
        "title": f"Storm {number}",
        "share_license_status": "CC0",
        "creditline": "Gift of a friend",
        "images": {"web": {"url": service.picture(number), "width": "128"}},
        **more,
    }
