"""The files beside the database: one for each descriptor, and one for all thumbnails.

Bytes are written and flushed to the disk inside the transaction that records them. After a crash they are either
whole and counted, or uncounted and written over later. Counted bytes never change.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Bytes, Integers, Mask
from ladeca.collection import checksums
from ladeca.collection.database import Database
from ladeca.collection.shards import integers
from ladeca.descriptors.table import Column, common_width
from ladeca.errors import DamageError

THUMBNAILS = "thumbnails.bin"


class StoredColumn(NamedTuple):
    path: Path
    width: int
    starts: Integers
    stops: Integers
    """Spans of rows that have been described, rising."""
    known: Mask
    """For each span. Where it is false, the descriptor had nothing to say."""

    def has(self, rows: Integers, *, known: bool = False) -> Mask:
        """Which of those rows have been described, or are `known` as well."""
        spans = np.searchsorted(self.stops, rows, side="right").clip(max=len(self.stops) - 1)
        found: Mask = (self.starts[spans] <= rows) & (rows < self.stops[spans]) & (self.known[spans] | (not known))
        return found

    def covers(self, first: int, last: int, *, known: bool = False) -> bool:
        """Whether it has every row from the first to the last."""
        lengths = self.stops.clip(first, last + 1) - self.starts.clip(first, last + 1)
        return bool(lengths[self.known | (not known)].sum() > last - first)

    def mapped(self) -> Bytes:
        rows = int(self.stops[self.known].max(initial=0))
        if not rows:
            return np.empty((0, 0), np.uint8)
        try:
            return np.asarray(np.memmap(self.path, np.uint8, "r", shape=(rows, self.width)))
        except (OSError, ValueError) as error:
            raise _damaged(self.path) from error


def stored_columns(database: Database) -> dict[str, StoredColumn]:
    """By descriptor key."""
    found = {}
    with database.one_moment():
        for key, number, width in database.read("SELECT key, number, width FROM columns ORDER BY number"):
            spans = integers(database, 'SELECT start, stop, known FROM spans WHERE "column" = ?', 3, number)
            starts, stops, known = spans[:, np.argsort(spans[0], kind="stable")]
            if len(starts):
                found[key] = StoredColumn(_path(database, number), width, starts, stops, known > 0)
    return found


def write_rows(database: Database, described: Mapping[int, Mapping[str, bytes | None]]) -> None:
    """Store encoded descriptors, given by row and key."""
    with database.transaction():
        for key in dict.fromkeys(key for rows in described.values() for key in rows):
            rows = sorted(row for row, values in described.items() if key in values)
            write_column(database, np.array(rows), Column.of(key, [described[row][key] for row in rows]))


def write_column(database: Database, rows: Integers, column: Column) -> None:
    """Store a column's pictures in those rising rows. A row that another writer has filled meanwhile stays."""
    database.write("INSERT OR IGNORE INTO columns (key) VALUES (?)", column.key)
    ((number, width),) = database.read("SELECT number, width FROM columns WHERE key = ?", column.key)
    width = common_width(column.key, filter(None, (width, column.stored.shape[1])))
    database.write("UPDATE columns SET width = ? WHERE number = ?", width, number)
    fresh = np.ones(len(rows), bool)
    query = 'SELECT start, stop FROM spans WHERE "column" = ? AND stop > ? AND start <= ?'
    for start, stop in database.read(query, number, int(rows[0]), int(rows[-1])):
        fresh[slice(*np.searchsorted(rows, [start, stop]))] = False
    rows, column, pieces = rows[fresh], column.take(fresh), []
    known = column.known
    breaks = np.flatnonzero((np.diff(rows) > 1) | np.diff(known)) + 1
    for first, end in pairwise([0, *breaks.tolist(), len(rows)] if len(rows) else []):
        start = int(rows[first])
        _add_span(database, number, start, start + end - first, bool(known[first]))
        if known[first]:
            pieces.append((start * width, column.stored[column.rows[first:end]].tobytes()))
    _write(database, _path(database, number), pieces, join=True)


def _add_span(database: Database, number: int, start: int, stop: int, known: bool) -> None:
    joining = 'DELETE FROM spans WHERE "column" = ? AND stop = ? AND known = ? RETURNING start'
    earlier = database.write(joining, number, start, known)
    database.write("INSERT INTO spans VALUES (?, ?, ?, ?)", number, start if earlier is None else earlier, stop, known)


def forget_rows(database: Database, key: str, first: int, end: int) -> None:
    """Rows that are damaged no longer count, so they will be described and written again."""
    number = database.value("SELECT number FROM columns WHERE key = ?", key)
    cut = 'DELETE FROM spans WHERE "column" = ? AND stop > ? AND start < ? RETURNING start, stop, known'
    with database.transaction():
        for start, stop, known in database.read(cut, number, first, end):
            rests = [(number, *rest, known) for rest in ((start, first), (end, stop)) if rest[0] < rest[1]]
            database.write_many("INSERT INTO spans VALUES (?, ?, ?, ?)", rests)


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


def _damaged(path: Path) -> DamageError:
    return DamageError(f"The collection's file {path} is missing, cut short or damaged.")
