"""From a IIIF address or file to every manifest below it."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urljoin

from ladeca.sources.remote.fetching import Document, Fetcher, NotJsonError
from ladeca.sources.remote.guard import FetchError
from ladeca.sources.remote.iiif.manifests import credit_of, works_of
from ladeca.sources.remote.iiif.values import Node, id_of, kind_of
from ladeca.sources.remote.works import Miss, Source, Work, many

DEEPEST = 20
MOST_BARREN = 1000
"""So many documents in a row without a picture end the walk: a server can invent pages for ever."""
UNPUBLISHED = "http://localhost:8000/"
"""The base of an export that has no address yet. Its pictures are looked for beside it, wherever it is found."""

_NOT_IIIF = "it is neither a IIIF manifest nor a IIIF collection"
_BESIDE = re.compile(r"([\w-]+-pictures)/(\w+\.\w+)", re.ASCII)


def picture_folder(manifest: str) -> str:
    """The name of the folder that holds the pictures of an exported manifest, from its file's stem."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "-", manifest).strip("-")
    # Two manifests must never share a folder, since each export clears out the pictures that are not its own.
    mark = "" if plain == manifest else hashlib.sha256(ascii(manifest).encode()).hexdigest()[:8]
    return "-".join(filter(None, [plain, mark, "pictures"]))


def _kind(node: Node) -> str:
    return kind_of(node) or ("Manifest" if "sequences" in node else "Collection" if "manifests" in node else "")


def is_iiif(content: Node) -> bool:
    return _kind(content) in ("Collection", "Manifest", "Canvas")


def _named(fetcher: Fetcher, address: str) -> Document:
    """What she has pasted is as often a museum's page, or a table, as a manifest."""
    try:
        return fetcher.document(address)
    except NotJsonError as error:
        raise FetchError(
            f"{error}. Give the address of a IIIF manifest, which a museum's page often has behind a IIIF logo. "
            "If it is a table or a picture, save it and add the file"
        ) from error


class Iiif(Source):
    """saved: the document and its path, if the user has it as a file. It then stands for its own id."""

    def __init__(self, address: str, saved: tuple[Node, Path] | None = None) -> None:
        super().__init__(address)
        self._saved = saved
        self._seen: set[str] = set()
        self._barren = 0

    def works(self, fetcher: Fetcher) -> Iterator[Work | Miss]:
        address = id_of(self._saved[0]) if self._saved else self.name
        if not (self._saved and address.startswith(UNPUBLISHED)):
            fetcher.guard.allow(address)
        top = Document(address, dict(self._saved[0])) if self._saved else _named(fetcher, address)
        if not is_iiif(top.content):
            raise FetchError(_NOT_IIIF)
        self._seen = {address, top.url}
        for work in self._below(fetcher, top, [], 0):
            yield self._at_hand(work, top) if isinstance(work, Work) else work
        if self._barren >= MOST_BARREN:
            self.notes.append(f"Gave up on {self.name} after {MOST_BARREN:,} documents in a row without a picture.")

    def _at_hand(self, work: Work, top: Document) -> Work:
        """An exported manifest travels with a folder of pictures."""
        home = id_of(top.content).rpartition("/")[0] + "/"
        if not (work.address.startswith(home) and (beside := _BESIDE.fullmatch(work.address.removeprefix(home)))):
            return work
        if self._saved:
            file = self._saved[1].parent / beside[1] / beside[2]
            if _kind(top.content) == "Manifest" and file.is_file() and file.resolve() == file:
                return replace(work, file=file)
        elif home == UNPUBLISHED:
            return replace(work, address=urljoin(top.url, quote(beside[0])))
        return work

    def _below(self, fetcher: Fetcher, document: Document, credit: list[str], depth: int) -> Iterator[Work | Miss]:
        url, content = document
        if _kind(content) != "Collection":
            works = works_of(content, url, credit)
            self.total = 0 if depth else len(works)
            self._barren = 0 if works else self._barren
            yield from works
            return
        if depth >= DEEPEST:
            yield Miss(url, f"it lies more than {DEEPEST} collections deep")
            return
        credit = credit_of(content) or credit
        page: Document | Miss | None = document
        while isinstance(page, Document):
            listed = page.content.get("members") or page.content.get("items")
            for member in many(listed) or many(page.content.get("collections")) + many(page.content.get("manifests")):
                found = self._open(fetcher, member, page.url)
                if isinstance(found, Document):
                    yield from self._below(fetcher, found, credit, depth + 1)
                elif found:
                    yield found
            onwards = page.content.get("next") or (page is document and content.get("first"))
            page = self._open(fetcher, onwards, page.url) if onwards else None
        if page:
            yield page

    def _open(self, fetcher: Fetcher, member: object, base: str) -> Document | Miss | None:
        """None for what has been seen before: a member can have several parents, and nothing forbids a cycle."""
        url, node = id_of(member, base), member if isinstance(member, dict) else {}
        if url in self._seen or self._barren >= MOST_BARREN:
            return None
        self._seen |= {url} - {""}
        self._barren += 1
        if is_iiif(node) and any(node.get(name) for name in ("items", "members", "manifests", "collections")):
            return Document(base, node)
        if not url:
            return Miss(base, "one of its members has no address")
        try:
            # Collections are read anew in every run, since that is where new works appear.
            document = fetcher.document(url, keep_with="label" if _kind(node) == "Manifest" else None)
        except FetchError as error:
            return Miss(url, str(error))
        return document if is_iiif(document.content) else Miss(url, _NOT_IIIF)
