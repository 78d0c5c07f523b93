"""A CRC-32 for each stretch of the files beside the database, so that bytes that have changed can be told."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from ladeca.collection.database import Database

LONGEST_JOINED = 2**18  # what shares a checksum is derived again together


def note(database: Database, path: Path, start: int, data: bytes, *, join: bool) -> None:
    """Within the transaction that writes `data`. With `join`, it may extend the stretch that ends at `start`."""
    stop, crc = start + len(data), 0
    if join:
        query = "SELECT start, crc FROM checksums WHERE file = ? AND stop = ? AND start >= ?"
        for earlier in database.read(query, path.name, start, stop - LONGEST_JOINED):
            forget(database, path, start)
            start, crc = earlier
    database.write("REPLACE INTO checksums VALUES (?, ?, ?, ?)", path.name, start, stop, zlib.crc32(data, crc))


def forget(database: Database, path: Path, stop: int) -> None:
    database.write("DELETE FROM checksums WHERE file = ? AND stop = ?", path.name, stop)


def differs(database: Database, path: Path, start: int, data: bytes) -> bool:
    """Whether a whole stretch is not as it was written."""
    query = "SELECT crc != ? FROM checksums WHERE file = ? AND stop = ?"
    return bool(database.value(query, zlib.crc32(data), path.name, start + len(data)))


def damaged(database: Database, path: Path) -> Iterator[tuple[int, int]]:
    """The start and stop of each stretch that no longer reads as it was written."""
    for start, stop, crc in database.read("SELECT start, stop, crc FROM checksums WHERE file = ?", path.name):
        data = read_stretch(path, start, stop - start)
        if len(data) < stop - start or zlib.crc32(data) != crc:
            yield start, stop


def read_stretch(path: Path, start: int, size: int) -> bytes:
    """As much of it as can be read."""
    try:
        with path.open("rb") as file:
            file.seek(start)
            return file.read(size)
    except OSError:
        return b""
