"""Finding the picture files in folders."""

import os
import re
from collections import deque
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ladeca.errors import LadecaError
from ladeca.files import user_path
from ladeca.sources.formats import FORMAT_NAMES, PICTURE_SUFFIXES, SIGNATURE, SIGNATURE_BYTES

COLLECTION_FILE = "collection.sqlite"

_CLUTTER_FOLDER = re.compile(
    r"\.[^.].*|@eaDir|@Recycle|__MACOSX|\$RECYCLE\.BIN|#recycle|System Volume Information|.*\.lrdata", re.IGNORECASE
)
_CLUTTER_FILE = re.compile(r"\._.*|.*\.thm", re.IGNORECASE)
# Camera files start as a TIFF does, but only their small preview would be read.
_OTHER_PICTURE = re.compile(r"arw|cr[23]|dng|iiq|nef|orf|pef|raf|rw2|3fr|ps[db]|eps|svg|jxl")
_NUMBER = re.compile(r"[0-9]+")


class PictureFile(NamedTuple):
    """A file that holds a picture, or is named as if it did."""

    path: Path
    """Absolute, with links resolved."""
    folder: str
    """The sub-folder below its source, with "/" between the levels; "" if there is none."""


class Found(NamedTuple):
    """The pictures, each once, and what could not be looked at, with the reason."""

    files: list[PictureFile]
    skipped: list[tuple[Path, str]]


def find_files(sources: Iterable[str | PathLike[str]], *, exclude: Path | None = None) -> Found:
    """The pictures among these files and in these folders, in natural order (2 before 10).

    Neither `exclude` nor any LadeCA collection is entered, but a source that lies inside one is read.
    """
    given = [user_path(source) for source in sources]
    search = _Search(exclude)
    for source in given:
        if not os.path.exists(source):  # noqa: PTH110 (Path.exists raises where a folder is closed to us)
            raise LadecaError(f"There is no folder or file at {source}. Check its spelling, and that its disk is on.")
        search.source(source.resolve())
    if not search.files:
        where = ", ".join(map(str, given[:3])) + (" or the rest" if len(given) > 3 else "")
        causes = "".join(f"\n{path}: {reason}" for path, reason in search.skipped[:3])
        raise LadecaError(f"There are no pictures in {where or 'what was given'}. LadeCA reads {FORMAT_NAMES}.{causes}")
    files = [PictureFile(Path(path), search.files[path]) for path in sorted(search.files, key=_natural)]
    return Found(files, sorted(set(search.skipped)))


def _natural(path: str) -> tuple[str, str]:
    return _NUMBER.sub(lambda number: number[0].zfill(20), path.casefold().replace(os.sep, "\0")), path


class _Search:
    def __init__(self, exclude: Path | None) -> None:
        self.files: dict[str, str] = {}
        self.skipped: list[tuple[Path, str]] = []
        self._exclude = exclude.resolve() if exclude else None
        self._entered = {str(self._exclude)}
        self._links: deque[tuple[Path, str]] = deque()

    def source(self, source: Path) -> None:
        """Links come last, so that a picture is filed under the folder where it really lies."""
        self._visit(source, "", "")
        while self._links:
            link, folder = self._links.popleft()
            try:
                target = Path(os.path.realpath(link, strict=True))
            except OSError:
                self.skipped.append((link, "it is a link to something that is not there"))
                continue
            # A link back up would sweep in the source's neighbours.
            if not source.is_relative_to(target) and not any(map(self._is_collection, target.parents)):
                self._visit(target, folder, link.name)

    def _is_collection(self, folder: Path) -> bool:
        return folder == self._exclude or (folder / COLLECTION_FILE).exists()

    def _visit(self, path: Path, folder: str, name: str) -> None:
        if path.is_dir():
            self._walk(str(path), f"{folder}/{name}".strip("/"))
        elif path.is_file() and not _CLUTTER_FILE.fullmatch(path.name):
            self._consider(str(path), name or path.name, folder)

    def _walk(self, top: str, top_folder: str) -> None:
        pending = [(top, top_folder)]
        while pending:
            path, folder = pending.pop()
            for entry in self._entries(path):
                if _CLUTTER_FILE.fullmatch(entry.name):
                    continue
                if entry.is_file(follow_symlinks=False):
                    self._consider(entry.path, entry.name, folder)
                elif _CLUTTER_FOLDER.fullmatch(entry.name):
                    continue
                elif entry.is_symlink():
                    self._links.append((Path(entry.path), folder))
                elif entry.is_dir():
                    pending.append((entry.path, f"{folder}/{entry.name}".lstrip("/")))

    def _entries(self, path: str) -> list[os.DirEntry[str]]:
        if path in self._entered:
            return []
        self._entered.add(path)
        try:
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            self.skipped.append((Path(path), f"the folder cannot be opened ({error.strerror})"))
            return []
        return [] if any(entry.name == COLLECTION_FILE for entry in entries) else entries

    def _consider(self, path: str, name: str, folder: str) -> None:
        suffix = name.rpartition(".")[2].lower() if "." in name else ""
        if suffix not in PICTURE_SUFFIXES:
            try:
                with Path(path).open("rb") as file:
                    signature = SIGNATURE.match(file.read(SIGNATURE_BYTES))
            except OSError:
                return
            if _OTHER_PICTURE.fullmatch(suffix) and (not signature or signature["tiff"]):
                self.skipped.append((Path(path), f"LadeCA does not read .{suffix} files; save it as TIFF or JPEG"))
                return
            if not signature:
                return
        self.files.setdefault(path, folder)
