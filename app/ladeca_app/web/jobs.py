"""The work that runs in the background: adding, describing and warming up."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

import ladeca
from ladeca.progress import Progress
from ladeca_app.web.activity import Report
from ladeca_app.web.studio import Studio

log = logging.getLogger(__name__)


def begin(studio: Studio, sources: Sequence[Path], catalogue: Path | None) -> None:
    """What a server does unasked when it starts. It never downloads."""
    if sources:
        add(studio, sources, catalogue)
    elif studio.art.awaiting_network and ladeca.model_is_here():
        describe(studio)
    threading.Thread(target=_warm_up, args=[studio.art], name="ladeca-warm-up", daemon=True).start()


def add(studio: Studio, sources: Sequence[Path], catalogue: Path | None, key: str | None = None) -> None:
    def job(progress: Progress) -> Report:
        network = ladeca.model_is_here()
        report = studio.art.add(*sources, catalogue=catalogue, key=key, network=network, progress=progress)
        threading.Thread(target=_warm_up, args=[studio.art], name="ladeca-warm-up", daemon=True).start()
        return Report(report.summary(), [(str(path), reason) for path, reason in report.skipped])

    studio.activity.start("Looking for pictures", job)


def describe(studio: Studio) -> None:
    """Let the network describe the pictures that it has not seen, after downloading it if need be."""
    studio.activity.start("Getting the model ready", lambda progress: studio.art.describe(progress=progress))


def _warm_up(art: ladeca.Collection) -> None:
    """Form a word and throw it away, so that the kernels are compiled before her first click."""
    if not (images := art.images[:3]):
        return
    try:
        word = ladeca.form(art, "trial", positives=images[:2], negatives=images[2:])
        word.suggest(art, 2)
        word.explain(art, images[-1])
    except Exception:  # she will hear of it when she does the same herself
        log.debug("Warming up failed", exc_info=True)
