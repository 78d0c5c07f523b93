"""Getty's Art & Architecture Thesaurus. It is read once, and then serves all of the user's collections."""

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from ladeca.errors import LadecaError
from ladeca.progress import Progress, silent
from ladeca_indexes.thesauri.skos import read_concepts
from ladeca_indexes.thesauri.stored import StoredThesaurus, store

NAME = "AAT"
NOTICE = (
    "Contains information from the Art & Architecture Thesaurus (AAT)®, which the Getty Research Institute makes "
    "available under the ODC Attribution License."
)
BASE_URI = "http://vocab.getty.edu/aat/"
EXPORT_URL = "http://aatdownloads.getty.edu/VocabData/explicit.zip"
PATIENCE_SECONDS = 60

_CITATION = re.compile(r"(?:https?://vocab\.getty\.edu/(?:page/)?aat/|aat: ?)?(3[0-9]{8})/?", re.IGNORECASE)


def aat_uri(text: str) -> str | None:
    """The concept's URI, from any of the ways in which catalogues cite it."""
    found = _CITATION.fullmatch(text.strip())
    return BASE_URI + found[1] if found else None


class Aat(StoredThesaurus):
    def cited(self, text: str) -> list[str]:
        return super().cited(uri) if (uri := aat_uri(text)) else []


def _path() -> Path:
    return Path(os.environ.get("LADECA_AAT") or user_data_path("ladeca", appauthor=False) / "aat.sqlite").absolute()


def installed_at() -> int | None:
    """Differs whenever the AAT has been installed anew."""
    try:
        return _path().stat().st_mtime_ns
    except OSError:
        return None


def aat() -> Aat | None:
    """None until it has been installed."""
    return Aat(_path()) if _path().exists() else None


def install_aat(files: Sequence[Path] = (), *, url: str = EXPORT_URL, progress: Progress = silent) -> Aat:
    """Index the AAT from Getty's export or from Turtle files, in place of an earlier one. By default, download it."""
    with tempfile.TemporaryDirectory() as folder:
        concepts = read_concepts(files or [_download(url, Path(folder, "explicit.zip"), progress)], NAME, progress)
    concepts = {uri: concept for uri, concept in concepts.items() if aat_uri(uri) == uri}
    if not concepts:
        raise LadecaError("No term of the AAT is in that. Load another thesaurus with: ladeca index load FILE")
    for uri, concept in concepts.items():
        concept.code = uri.removeprefix(BASE_URI)
    progress("Indexing the AAT", 0, 0)
    store(_path(), NAME, NOTICE, concepts)
    return Aat(_path())


def _download(url: str, path: Path, progress: Progress) -> Path:
    import httpx

    def stay_on_the_host(request: httpx.Request) -> None:
        if request.url.host != httpx.URL(url).host:
            raise httpx.RequestError(f"it leads on to another server, {request.url.host}")

    client = httpx.Client(timeout=PATIENCE_SECONDS, follow_redirects=True, event_hooks={"request": [stay_on_the_host]})
    try:
        with client, client.stream("GET", url) as reply, path.open("wb") as file:
            if not reply.is_success or "html" in reply.headers.get("content-type", ""):
                answer = "a web page" if reply.is_success else f"{reply.status_code} {reply.reason_phrase}"
                raise httpx.RequestError(f"the server answered with {answer}")
            size = reply.headers.get("content-length", "")
            for chunk in reply.iter_bytes():
                file.write(chunk)
                progress("Downloading the AAT", reply.num_bytes_downloaded, int(size) if size.isdecimal() else 0)
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise LadecaError(
            f"Cannot download the AAT from {url}: {str(error).rstrip('.')}. Try again later, or fetch the file with "
            "your browser and run: ladeca index aat explicit.zip"
        ) from error
    return path
