"""The user's own files: which of them are within reach, and following those that have moved."""

import operator
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ladeca.collection.adding import add_files, commit_as_they_come
from ladeca.collection.database import Database
from ladeca.collection.images import Image, printable
from ladeca.collection.records import index_records
from ladeca.collection.report import AddReport
from ladeca.collection.scans import decoding_area, file_digest, file_stamp
from ladeca.collection.text import path_part
from ladeca.errors import UnreadablePictureError
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca.sources.decoding import Page, read_page
from ladeca.sources.files import PictureFile, find_files
from ladeca.wording import counted


class Relinked(NamedTuple):
    found: int
    changed: int
    """Of the files that were found, those that have been retagged or rescanned too."""
    missing: int
    """The pictures that still have no original."""

    def summary(self) -> list[str]:
        return [
            f"Found {counted(self.found, 'original')} again." if self.found else "No lost original is in that folder.",
            *[f"Described {counted(self.changed, 'file')} again that had changed too."] * bool(self.changed),
            f"{counted(self.missing, 'picture is', 'pictures are')} still without an original."
            if self.missing
            else "Every picture has its original.",
        ]


class _Lost(NamedTuple):
    path: Path
    stamp: tuple[int, int]
    digest: str
    folder: str


def within_reach(database: Database, picture_id: str) -> Iterator[Path]:
    """Those of a picture's files that still hold it."""
    query = "SELECT path, size, modified, digest FROM files JOIN pictures ON number = picture WHERE id = ?"
    for stored, size, modified, digest in database.read(f"{query} ORDER BY files.rowid", picture_id):
        path = database.full_path(stored)
        stamp = file_stamp(path)
        # Copying changes the time. But the size alone says little: all plain TIFFs from one scanner have the same.
        if stamp == (size, modified) or (stamp[0] == size and _digest(path) == digest):
            yield path


def read_original(database: Database, image: Image, area: int | None = None) -> tuple[Page, Path] | None:
    """The picture's pixels, by default as adding decodes them, and the file that they came from."""
    for path in within_reach(database, image.id):
        with suppress(UnreadablePictureError):
            return read_page(path, image.page, area=area or decoding_area(path)), path
    return None


def without_original(database: Database) -> int:
    """The number of pictures none of whose files is there."""
    files = database.read("SELECT picture, path FROM files")
    here = {picture for picture, path in files if os.path.lexists(database.full_path(path))}
    return len({picture for picture, _ in files} - here)


def relink(database: Database, folder: Path, progress: Progress) -> Relinked:
    """See `Collection.relink`."""
    progress("Looking for pictures", 0, 0)
    known = _files(database)
    lost = [file for path, file in known.items() if not (os.path.lexists(path) or database.is_download(path))]
    offered = [file.path for file in find_files([folder], exclude=database.folder).files if file.path not in known]
    moves = _follow_bytes(database, lost, offered, progress)
    changed = _neighbours(lost, moves, set(offered) - set(moves.values()))
    _move(database, changed, restamp=False)
    add_files(database, [PictureFile(path, old.folder) for old, path in changed.items()], AddReport(), progress)
    return Relinked(len(moves) + len(changed), len(changed), without_original(database))


def _files(database: Database) -> dict[Path, _Lost]:
    rows = database.read("SELECT path, size, modified, digest, folder FROM files JOIN pictures ON number = picture")
    files = (_Lost(database.full_path(path), (size, time), *rest) for path, size, time, *rest in rows)
    return {file.path: file for file in files}


def _digest(path: Path) -> str | None:
    with suppress(OSError):
        return file_digest(path)
    return None


def _follow_bytes(database: Database, lost: list[_Lost], offered: list[Path], progress: Progress) -> dict[_Lost, Path]:
    """Link each lost file to one with the same bytes, whatever its name."""
    by_digest = defaultdict(list)
    for file in lost:
        by_digest[file.digest].append(file)
    sizes, moves = {file.stamp[0] for file in lost}, dict[_Lost, Path]()

    def commit(batch: list[tuple[Path, str | None]]) -> None:
        found = {}
        for path, digest in batch:
            if copies := by_digest.get(digest or ""):
                old = max(copies, key=lambda copy: _shared_end(copy.path, path))
                copies.remove(old)
                found[old] = path
        _move(database, found, restamp=True)
        moves.update(found)

    likely = [path for path in offered if file_stamp(path)[0] in sizes]
    digests = in_order(lambda path: (path, _digest(path)), likely)
    commit_as_they_come(digests, len(likely), commit, "Comparing files", progress)
    return moves


def _shared_end(first: Path, second: Path) -> int:
    return len(list(takewhile(bool, map(operator.eq, first.parts[::-1], second.parts[::-1]))))


def _neighbours(lost: list[_Lost], moves: Mapping[_Lost, Path], spare: set[Path]) -> dict[_Lost, Path]:
    """Where most of a folder has moved with its names, a file that has a lost one's name is that one, changed."""
    sizes = Counter(file.path.parent for file in lost)
    ways = Counter((old.path.parent, new.parent) for old, new in moves.items() if old.path.name == new.name)
    folders = {old: new for (old, new), count in ways.items() if 2 * count > sizes[old]}
    guesses = {folders[f.path.parent] / f.path.name: f for f in lost if f not in moves and f.path.parent in folders}
    return {file: path for path, file in guesses.items() if path in spare}


def _move(database: Database, moves: Mapping[_Lost, Path], *, restamp: bool) -> None:
    with database.transaction():
        renamed = []
        for file, path in moves.items():
            old, new = database.stored_path(file.path), database.stored_path(path)
            modified = (file_stamp(path) if restamp else file.stamp)[1]
            pictures = database.column(
                "UPDATE OR IGNORE files SET path = ?, name = ?, modified = ? WHERE path = ? RETURNING picture",
                *(new, path_part(printable(path.name)), modified, old),
            )
            if pictures:  # or else another program has added the file meanwhile
                database.write("UPDATE OR REPLACE records SET path = ? WHERE path = ?", new, old)
            renamed += pictures if path.name != file.path.name else []
        index_records(database, renamed)
