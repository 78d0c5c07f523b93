"""Serve a collection to the browser."""

import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

import waitress

from ladeca import Collection, LadecaError
from ladeca.parallel import one_thread
from ladeca_app.web import jobs
from ladeca_app.web.application import create_app
from ladeca_app.web.guard import LOOPBACK, Access
from ladeca_app.web.studio import Studio

USUAL_PORT = 8050
THREADS = 8  # a browser opens six connections, and a slow search must not hold up the thumbnails


def serve(
    art: Collection,
    *,
    host: str = LOOPBACK,
    port: int | None = None,
    token: bool = False,
    open_browser: bool = True,
    sources: Sequence[Path] = (),
    catalogue: Path | None = None,
    announce: Callable[[str], None],
) -> None:
    """Run the app until it is interrupted. `announce` gets its link once it listens.

    open_browser: does so only if the link is no secret.
    host: the name or address to listen on. On any but loopback, only those with the link get in.
    port: None takes 8050, or any free port if that is in use; 0 takes any free port.
    token: demand the link on loopback too.
    sources, catalogue: pictures to add in the background.
    """
    host = host or LOOPBACK  # to a socket, no name means every address
    # With BLAS's own threads let loose among the server's, a round takes up to ten times as long.
    with _listen(host, port) as listener, one_thread:
        address, port = listener.getsockname()[:2]
        studio, access = Studio(art), Access.to(host, address, token=token)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a screenful of thumbnails always queues
        app = create_app(studio, access)
        server = waitress.create_server(app.server, sockets=[listener], threads=THREADS, ident="LadeCA")
        jobs.begin(studio, sources, catalogue)
        announce(url := access.link(port))
        if open_browser and not access.token:  # other users of the computer can read a browser's command line
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers block
        try:
            server.run()
        finally:
            studio.activity.finish()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if port is None:
            return _listen(host, 0)
        if port == 0 or getattr(error, "errno", None) not in (None, errno.EADDRINUSE, errno.EACCES):
            raise LadecaError(
                f"“{host}” is not a name or an address of this computer. To listen on all of them, give 0.0.0.0."
            ) from error
        raise LadecaError(
            f"Port {port} is in use or cannot be opened. Choose another, or name none and LadeCA will find a free one."
        ) from error
