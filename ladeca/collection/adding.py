"""The first stage of adding: files become pictures with thumbnails and crafted descriptors."""

import json
import os
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple, TypeVar

from ladeca.collection.columns import write_rows, write_thumbnails
from ladeca.collection.database import Database
from ladeca.collection.images import printable
from ladeca.collection.records import index_records
from ladeca.collection.report import AddReport, Skipped
from ladeca.collection.scans import Contents, Scan, describe_contents, file_stamp, picture_id, read_file
from ladeca.collection.text import path_part
from ladeca.collection.workers import HERE, Workers
from ladeca.comparison.registry import descriptors
from ladeca.parallel import in_order, one_thread
from ladeca.progress import Progress
from ladeca.sources.files import PictureFile
from ladeca.wording import counted

COMMIT_SECONDS = 1.5

T = TypeVar("T")


class _Read(NamedTuple):
    file: PictureFile
    stamp: tuple[int, int]
    digest: str
    scans: list[Scan]
    """Empty if the collection has these bytes already."""


def commit_as_they_come(
    results: Generator[T, None, None], total: int, commit: Callable[[list[T]], None], stage: str, progress: Progress
) -> None:
    """Commit every second or two, so that an interruption costs next to nothing."""
    if not total:
        return
    finished: list[T] = []
    last_commit = time.monotonic()
    progress(stage, 0, total)
    try:
        with one_thread, closing(results):
            for done, result in enumerate(results, 1):
                finished.append(result)
                if time.monotonic() - last_commit > COMMIT_SECONDS:
                    batch, finished = finished, []
                    commit(batch)
                    last_commit = time.monotonic()
                progress(stage, done, total)
    finally:
        if finished:
            commit(finished)


def add_files(
    database: Database, files: Sequence[PictureFile], report: AddReport, progress: Progress, workers: Workers = HERE
) -> None:
    """Describe and store the files that are new or have changed."""
    changed, newest = [], database.value("SELECT max(number) FROM pictures") or 0
    for file in files:
        stamps = database.read("SELECT size, modified FROM files WHERE path = ?", database.stored_path(file.path))
        if stamps and stamps[0] == file_stamp(file.path):
            report.unchanged += len(stamps)
        else:
            changed.append(file)

    def commit(batch: list[_Read | Skipped]) -> None:
        report.skipped += [result for result in batch if isinstance(result, Skipped)]
        _store(database, [result for result in batch if isinstance(result, _Read)], newest, report)

    commit_as_they_come(_read(database, changed, workers, progress), len(changed), commit, "Reading pictures", progress)
    if crops := database.value("SELECT count(*) FROM pictures WHERE successor > ? AND crop_by_user", newest):
        report.notes.append(f"Your own crop no longer applies to {counted(crops, 'picture')} whose file has changed.")


def _read(
    database: Database, files: Sequence[PictureFile], workers: Workers, progress: Progress
) -> Generator[_Read | Skipped, None, None]:
    """Originals are never sent to a cluster, since decoding one here takes no longer than sending it."""
    wanted, names = descriptors("pixels"), (os.fspath(file.path) for file in files)
    read_here = partial(read_file, known=partial(_pages, database))

    def confirmed(result: tuple[PictureFile, Contents | str]) -> Contents | str:
        """A worker may lack a file, or the right to read it, or have another one under that path."""
        file, found = result
        same = isinstance(found, Contents) and found.stamp == file_stamp(file.path)
        return found if same else read_here(os.fspath(file.path), wanted)

    with ExitStack() as stack:

        def started(results: Generator[T, None, None]) -> Iterable[T]:
            return stack.enter_context(closing(results))

        if workers is HERE:
            contents = started(HERE.map(read_here, names, wanted, progress))
        elif workers.can_read(files):
            theirs = started(workers.map(read_file, names, wanted, progress))
            contents = started(in_order(confirmed, zip(files, theirs, strict=True)))
        else:
            thumbnails = started(HERE.map(read_here, names, (), progress))
            contents = started(workers.map(describe_contents, thumbnails, wanted, progress))
        for file, found in zip(files, contents, strict=True):
            yield Skipped(file.path, found) if isinstance(found, str) else _Read(file, *found)


def _pages(database: Database, digest: str) -> dict[int, int]:
    """The numbers of the pictures from a file with those bytes, by page."""
    return dict(database.read("SELECT page, number FROM pictures WHERE digest = ?", digest))


def _store(database: Database, batch: Sequence[_Read], newest: int, report: AddReport) -> None:
    with database.transaction():
        first_copies = {read.digest: read for read in reversed(batch) if not _pages(database, read.digest)}
        new = [(read.digest, scan) for read in batch if first_copies.get(read.digest) is read for scan in read.scans]
        places = store_scans(database, [scan for _, scan in new])
        database.write_many(
            """INSERT INTO pictures (id, digest, page, width, height, listed,
            row, crop, thumbnail_start, thumbnail_size) VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?)""",
            [
                (picture_id(digest, scan.page), digest, scan.page, scan.width, scan.height, *place)
                for (digest, scan), place in zip(new, places, strict=True)
            ],
        )
        report.cropped += sum(scan.crop is not None for _, scan in new)
        touched = {number for read in batch for number in _attach(database, read, newest, report)}
        index_records(database, sorted(touched))


def store_scans(database: Database, scans: Sequence[Scan]) -> list[tuple[int, str | None, int, int]]:
    """Write descriptors and thumbnails. Returns each scan's row, crop, thumbnail_start and thumbnail_size."""
    first = database.advance("rows", len(scans))
    write_rows(database, {row: scan.rows for row, scan in enumerate(scans, first)})
    starts = write_thumbnails(database, [scan.thumbnail for scan in scans])
    return [
        (row, json.dumps([float(edge) for edge in scan.crop]) if scan.crop else None, start, len(scan.thumbnail))
        for row, (scan, start) in enumerate(zip(scans, starts, strict=True), first)
    ]


def _attach(database: Database, read: _Read, newest: int, report: AddReport) -> Iterable[int]:
    """Point a path at the pictures that its file now holds. Returns the pictures that this touches.

    newest: the highest number that a picture had before this run.
    """
    path, now = database.stored_path(read.file.path), _pages(database, read.digest)
    before = dict(database.read("SELECT page, picture FROM files WHERE path = ?", path))
    name, folder = path_part(printable(read.file.path.name)), printable(read.file.folder)
    downloaded = database.is_download(read.file.path)  # never a file that was moved, even if its twin is out of reach
    database.write("DELETE FROM files WHERE path = ? AND page >= ?", path, len(now))
    heirs, touched = {}, {*before.values(), *now.values()}
    for page, number in now.items():
        others = database.column("SELECT path FROM files WHERE picture = ? AND path != ?", number, path)
        if before.get(page) == number:
            report.unchanged += 1
        elif any(downloaded or os.path.lexists(database.full_path(other)) for other in others):
            report.duplicates += [read.file.path] if page == 0 else []
        elif others:
            report.unchanged += 1
            _follow_move(database, others, path, page)
        elif page in before:
            report.changed += 1
        else:
            report.added += 1
        database.write(
            """INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (path, page)
            DO UPDATE SET picture = excluded.picture, size = excluded.size, modified = excluded.modified""",
            *(path, page, number, name, folder, *read.stamp),
        )
        # A rescan inherits the judgements, and so does an earlier version that is put back. A picture that the
        # collection knows as another one, as after renumbering, does not.
        successor = _list(database, number)
        touched.add(successor or number)
        if number > newest or (successor and successor == before.get(page)):
            heirs[page] = number
    for page, old in before.items():
        if not database.value("SELECT 1 FROM files WHERE picture = ?", old):
            database.write("UPDATE pictures SET listed = 0 WHERE number = ?", old)
            if page in heirs:
                database.write(
                    "UPDATE pictures SET successor = ? WHERE number = ? OR successor = ?", heirs[page], old, old
                )
    return touched


def _list(database: Database, number: int) -> int | None:
    """If the picture had been replaced, its earlier versions lead to it again. Returns what had replaced it."""
    successor: int | None = database.value("SELECT successor FROM pictures WHERE number = ?", number)
    database.write("UPDATE pictures SET successor = ? WHERE successor = ? AND number < ?", number, successor, number)
    database.write("UPDATE pictures SET listed = 1, successor = NULL WHERE number = ?", number)
    return successor


def _follow_move(database: Database, gone: Sequence[bytes], path: bytes, page: int) -> None:
    """The same bytes at a new path, and nothing at the old ones: the file was moved, and its rows move with it."""
    for old in gone:
        database.write("UPDATE OR IGNORE records SET path = ? WHERE path = ?", path, old)
        database.write("DELETE FROM files WHERE path = ? AND page = ?", old, page)
