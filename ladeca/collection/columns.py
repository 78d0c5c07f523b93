"""The files beside the database: one for each descriptor, and one for all thumbnails.

Bytes are written and flushed to the disk inside the transaction that records them. After a crash they are either
whole and counted, or uncounted and written over later. Counted bytes never change.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Bytes
from ladeca.collection import checksums
from ladeca.collection.database import Database
from ladeca.descriptors.table import common_width
from ladeca.errors import StorageError

THUMBNAILS = "thumbnails.bin"


class Span(NamedTuple):
    """Rows that have been described. Where they are not `known`, the descriptor had nothing to say."""

    start: int
    stop: int
    known: bool


class StoredColumn(NamedTuple):
    path: Path
    width: int
    spans: list[Span]

    def mapped(self) -> Bytes:
        rows = max((span.stop for span in self.spans if span.known), default=0)
        if not rows:
            return np.empty((0, 0), np.uint8)
        try:
            return np.asarray(np.memmap(self.path, np.uint8, "r", shape=(rows, self.width)))
        except (OSError, ValueError) as error:
            raise _damaged(self.path) from error


def stored_columns(database: Database) -> dict[str, StoredColumn]:
    """By descriptor key."""
    spans = database.read(
        'SELECT key, number, width, start, stop, known FROM columns JOIN spans ON "column" = number ORDER BY number'
    )
    return {
        key: StoredColumn(_path(database, number), width, [Span(*row[3:]) for row in rows])
        for (key, number, width), rows in groupby(spans, lambda row: row[:3])
    }


def write_rows(database: Database, described: Mapping[int, Mapping[str, bytes | None]]) -> None:
    """Store encoded descriptors, given by row and key. A row that another writer has filled meanwhile stays."""
    with database.transaction():
        for key in dict.fromkeys(key for rows in described.values() for key in rows):
            _write_column(database, key, {row: values[key] for row, values in described.items() if key in values})
        database.advance("revision")


def _write_column(database: Database, key: str, rows: Mapping[int, bytes | None]) -> None:
    database.write("INSERT OR IGNORE INTO columns (key) VALUES (?)", key)
    ((number, width),) = database.read("SELECT number, width FROM columns WHERE key = ?", key)
    filled = database.read(
        'SELECT start, stop FROM spans WHERE "column" = ? AND stop > ? AND start <= ?', number, min(rows), max(rows)
    )
    fresh = [row for row in sorted(rows) if not any(start <= row < stop for start, stop in filled)]
    width = common_width(key, [size for size in (width, *(len(rows[row] or b"") for row in fresh)) if size])
    database.write("UPDATE columns SET width = ? WHERE number = ?", width, number)
    pieces = []
    for (_, known), run in groupby(enumerate(fresh), lambda pair: (pair[1] - pair[0], rows[pair[1]] is not None)):
        neighbours = [row for _, row in run]
        _add_span(database, number, Span(neighbours[0], neighbours[-1] + 1, known))
        if known:
            pieces.append((neighbours[0] * width, b"".join(rows[row] or b"" for row in neighbours)))
    _write(database, _path(database, number), pieces, join=True)


def _add_span(database: Database, number: int, span: Span) -> None:
    earlier = database.write(
        'DELETE FROM spans WHERE "column" = ? AND stop = ? AND known = ? RETURNING start',
        number,
        span.start,
        span.known,
    )
    start = span.start if earlier is None else earlier
    database.write("INSERT INTO spans VALUES (?, ?, ?, ?)", number, start, span.stop, span.known)


def write_thumbnails(database: Database, thumbnails: Sequence[bytes]) -> list[int]:
    """Returns where each one starts."""
    with database.transaction():
        sizes = [len(thumbnail) for thumbnail in thumbnails]
        first = database.advance("thumbnail bytes", sum(sizes))
        starts = [int(start) for start in first + np.cumsum([0, *sizes])[:-1]]
        _write(database, database.folder / THUMBNAILS, zip(starts, thumbnails, strict=True), join=False)
    return starts


def read_thumbnail(database: Database, start: int, size: int) -> bytes:
    path = database.folder / THUMBNAILS
    thumbnail = checksums.read_stretch(path, start, size)
    if len(thumbnail) < size or checksums.differs(database, path, start, thumbnail):
        raise _damaged(path)
    return thumbnail


def _write(database: Database, path: Path, pieces: Iterable[tuple[int, bytes]], *, join: bool) -> None:
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.touch()
    with path.open("r+b") as file:
        for start, data in pieces:
            file.seek(start)
            file.write(data)
            checksums.note(database, path, start, data, join=join)
        file.flush()
        os.fsync(file.fileno())


def _path(database: Database, number: int) -> Path:
    return database.folder / "columns" / f"{number}.bin"


def _damaged(path: Path) -> StorageError:
    return StorageError(f"The collection's file {path} is missing, cut short or damaged. Run: ladeca check")
