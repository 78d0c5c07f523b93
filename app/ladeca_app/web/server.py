"""Serve a collection to the browser on this computer."""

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
from ladeca_app.web.studio import Studio

HOST = "127.0.0.1"
USUAL_PORT = 8050
THREADS = 8  # a browser opens six connections, and a slow search must not hold up the thumbnails


def serve(
    art: Collection,
    *,
    port: int | None = None,
    open_browser: bool = True,
    sources: Sequence[Path] = (),
    catalogue: Path | None = None,
    announce: Callable[[str], None],
) -> None:
    """Run the app until it is interrupted. `announce` gets its address once it listens.

    port: None takes 8050, or any free port if that is in use; 0 takes any free port.
    sources, catalogue: pictures to add in the background.
    """
    # With BLAS's own threads let loose among the server's, a round takes up to ten times as long.
    with _listen(port) as listener, one_thread:
        studio = Studio(art)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a screenful of thumbnails always queues
        server = waitress.create_server(create_app(studio).server, sockets=[listener], threads=THREADS, ident="LadeCA")
        jobs.begin(studio, sources, catalogue)
        url = f"http://{HOST}:{listener.getsockname()[1]}/"
        announce(url)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers block
        try:
            server.run()
        finally:
            studio.activity.finish()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise LadecaError(
            f"Port {port} is in use or cannot be opened. Choose another, or name none and LadeCA will find a free one."
        ) from error
