"""Exports that wait for the browser to fetch them."""

import secrets
import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, Response, abort, send_file

from ladeca import Collection
from ladeca_app.web.studio import studio

KEPT = 3
"""A folder of originals can be large, so older exports make way."""

routes = Blueprint("outbox", __name__)


class Outbox:
    def __init__(self, _art: Collection) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="ladeca-exports-"))
        self._files: dict[str, Path] = {}
        self._lock = threading.Lock()
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)

    @contextmanager
    def parcel(self, name: str) -> Iterator[tuple[Path, str]]:
        """A path to write a file of that name to, and the address from which it can then be fetched."""
        token = secrets.token_urlsafe()
        path = self._folder / token / name
        path.parent.mkdir(parents=True)
        try:
            yield path, f"/exports/{token}"
        except BaseException:
            shutil.rmtree(path.parent, ignore_errors=True)
            raise
        with self._lock:
            self._files[token] = path
            for old in list(self._files)[:-KEPT]:
                shutil.rmtree(self._files.pop(old).parent, ignore_errors=True)

    def get(self, token: str) -> Path | None:
        return self._files.get(token)


@routes.get("/exports/<token>")
def download(token: str) -> Response:
    return send_file(studio().art.companion(Outbox).get(token) or abort(410), as_attachment=True)
