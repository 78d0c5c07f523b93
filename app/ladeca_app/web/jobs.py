"""The work that runs in the background: adding, describing and warming up."""

import logging
import threading
from collections.abc import Sequence
from pathlib import Path

import ladeca
from ladeca.collection.images import printable
from ladeca.descriptors.learned import load_network
from ladeca.progress import Progress
from ladeca_app.web.activity import Report
from ladeca_app.web.studio import Studio

WARM_UP_AFTER_SECONDS = 3  # her first page comes first

log = logging.getLogger(__name__)


def begin(studio: Studio, sources: Sequence[Path], catalogue: Path | None) -> None:
    """What a server does unasked when it starts. It never downloads."""
    if sources:
        add(studio, sources, catalogue)
    elif studio.art.awaiting_network and ladeca.model_is_here():
        describe(studio)
    _warm_up(studio.art)


def add(
    studio: Studio,
    sources: Sequence[Path | str],
    catalogue: Path | None,
    key: str | None = None,
    limit: int | None = None,
) -> None:
    def read(progress: Progress) -> Report:
        report = studio.art.add(*sources, catalogue=catalogue, key=key, limit=limit, network=False, progress=progress)
        _warm_up(studio.art)
        skipped = [(str(path), reason) for path, reason in report.skipped]
        return Report(report.summary(), skipped, catalogue=printable(catalogue.resolve()) if catalogue else None)

    network = [studio.art.describe] if ladeca.model_is_here() else []
    studio.activity.start("Looking for pictures", read, *network)


def describe(studio: Studio) -> None:
    """Download the network if need be, and let it describe the pictures that it has not seen."""
    studio.activity.start("Getting the model ready", load_network, studio.art.describe)


def _warm_up(art: ladeca.Collection) -> None:
    later = threading.Timer(WARM_UP_AFTER_SECONDS, _try_a_word, [art])
    later.daemon = True
    later.start()


def _try_a_word(art: ladeca.Collection) -> None:
    """Form a word and throw it away, so that kernels and the phrase model are ready before her first click."""
    if not (images := art.images[:3]):
        return
    try:
        word = ladeca.form(art, "trial", positives=images[:2], negatives=images[2:])
        word.suggest(art, 2)
        word.explain(art, images[-1])
        if word.uses_network and ladeca.model_is_here():
            ladeca.search(art, phrase="a painting")
    except Exception:  # she will hear of it when she does the same herself
        log.debug("Warming up failed", exc_info=True)
