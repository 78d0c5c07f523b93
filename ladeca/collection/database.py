"""The SQLite file of a collection: its format number, and transactions that threads and processes can share."""

import json
import os
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

from ladeca.errors import DamageError, LadecaError, StorageError
from ladeca.files import unchanging_sqlite
from ladeca.sources.files import COLLECTION_FILE

FILE = COLLECTION_FILE
DOWNLOADS = "downloads"
FORMAT = 1
PATIENCE_SECONDS = 60
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program keeps it busy. Try again when that has finished or is closed",
    sqlite3.SQLITE_READONLY: "it is read-only. To change it, copy its folder to a place where you may save",
    sqlite3.SQLITE_FULL: "its disk is full. Make room, and try again",
    sqlite3.SQLITE_IOERR: "its disk is full or does not answer. What was saved before is kept",
}

LISTED = "(SELECT value FROM json_each(?))"
"""Stands for a list of any length in a query. Its parameter is `listing(values)`."""


def listing(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


def timestamp() -> str:
    """The present moment as it is stored."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Database:
    """One connection to write and one to read, so that a long write never holds up the app's pages."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self._reading, self._writing = threading.RLock(), threading.RLock()
        self._writer_thread: int | None = None
        self._connections: dict[str, sqlite3.Connection] = {}
        weakref.finalize(self, _close, self._connections)
        with self._explained():
            found = (folder / FILE).exists()
        if not found:
            self._make_room(create)
        try:
            self._check_format()
        except BaseException:
            self.close()
            raise

    def _make_room(self, create: bool) -> None:
        if not create:
            raise LadecaError(f"There is no collection at {self.folder}. Add some pictures first: ladeca add FOLDER")
        with self._explained():
            self.folder.mkdir(parents=True, exist_ok=True)
            if any(not entry.name.startswith((".", FILE)) for entry in self.folder.iterdir()):
                raise LadecaError(
                    f"The folder {self.folder} holds other files. A collection needs a folder of its own: "
                    "name one that is empty or does not exist yet."
                )

    def _check_format(self) -> None:
        if not self.value("PRAGMA user_version"):
            with self._explained():
                self._connection("writer").execute("PRAGMA journal_mode = WAL")
            with self.transaction():
                if not self.value("PRAGMA user_version"):  # another process may have been quicker
                    for statement in files(__package__).joinpath("schema.sql").read_text("utf-8").split(";\n"):
                        self.write(statement)
                    self.write(f"PRAGMA user_version = {FORMAT}")
        if (found := self.value("PRAGMA user_version")) > FORMAT:
            raise LadecaError(
                f"The collection {self.folder} was saved by a newer LadeCA (format {found}; this one reads up to "
                f"{FORMAT}). It is unchanged. Update LadeCA to open it."
            )

    def _connection(self, role: str) -> sqlite3.Connection:
        if role not in self._connections:
            # Even a reader keeps files beside the database, unless it is told that nothing changes.
            sealed = not os.access(self.folder, os.W_OK) and not (self.folder / f"{FILE}-wal").exists()
            address = unchanging_sqlite(self.folder / FILE) if sealed else self.folder / FILE
            connection = sqlite3.connect(
                address, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=sealed
            )
            self._connections[role] = connection
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync alone leaves the data in the drive's cache
        return self._connections[role]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except UnicodeEncodeError as error:
            near = error.object[max(error.start - 20, 0) : error.end + 20].encode(errors="replace").decode()
            raise LadecaError(f"The text “{near}” holds a broken character. Type it again.") from error
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits only refine it
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamageError(f"The collection's file {self.folder / FILE} is damaged.") from error
            cause = _CAUSES.get(code) or getattr(error, "strerror", None) or error
            raise StorageError(f"Cannot use the collection {self.folder}: {cause}.") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with every other writer waiting. An inner transaction is part of the outer one."""
        with self._writing, self._explained():
            if self.in_transaction:
                yield
                return
            writer = self._connection("writer")
            try:
                writer.execute("BEGIN IMMEDIATE")
                self._writer_thread = threading.get_ident()
                yield
                writer.commit()
            finally:
                self._writer_thread = None
                writer.rollback()

    @property
    def in_transaction(self) -> bool:
        """Whether this thread is writing."""
        return self._writer_thread == threading.get_ident()

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """Let several reads see the same state."""
        if self.in_transaction:
            yield
            return
        with self._reading:
            with self._explained():
                reader = self._connection("reader")
            outermost = not reader.in_transaction
            try:
                if outermost:
                    self.read("BEGIN")
                yield
            finally:
                if outermost:
                    reader.rollback()

    @contextmanager
    def alone(self) -> Iterator[sqlite3.Connection]:
        """The only connection to the file. It is refused if another program has the collection open."""
        with self._writing, self._reading, self._explained():
            self.close()
            with closing(sqlite3.connect(self.folder / FILE, timeout=1, isolation_level=None)) as connection:
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
                yield connection

    def read(self, query: str, *parameters: Any) -> list[Any]:
        role, lock = ("writer", self._writing) if self.in_transaction else ("reader", self._reading)
        with lock, self._explained():
            return self._connection(role).execute(query, parameters).fetchall()

    def column(self, query: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.read(query, *parameters)]

    def value(self, query: str, *parameters: Any) -> Any:
        """The first cell of the answer, or None."""
        return next(iter(self.column(query, *parameters)), None)

    def write(self, statement: str, *parameters: Any) -> Any:
        """Returns the value that a RETURNING clause names."""
        with self.transaction():
            return self.value(statement, *parameters)

    def write_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction():
            self._connection("writer").executemany(statement, rows)

    def advance(self, counter: str, by: int = 1) -> int:
        """Raise a counter, and return the value that it had."""
        return int(self.write("UPDATE counters SET value = value + ? WHERE name = ? RETURNING value", by, counter)) - by

    def setting(self, name: str, default: Any = None) -> Any:
        stored = self.value("SELECT json FROM settings WHERE name = ?", name)
        return default if stored is None else json.loads(stored)

    def keep_setting(self, name: str, value: Any) -> None:
        self.write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def is_download(self, path: Path) -> bool:
        return os.fspath(path).startswith(f"{self.folder}{os.sep}{DOWNLOADS}{os.sep}")

    def stored_path(self, path: Path) -> bytes:
        """A file's path as the tables hold it. A download's is relative, so that the collection can be moved."""
        return os.fsencode(path.relative_to(self.folder).as_posix() if self.is_download(path) else path)

    def full_path(self, stored: bytes) -> Path:
        name = os.fsdecode(stored)
        return self.folder / name if name.startswith(DOWNLOADS) else Path(name)

    def close(self) -> None:
        with self._writing, self._reading:
            _close(self._connections)


def _close(connections: dict[str, sqlite3.Connection]) -> None:
    while connections:
        connections.popitem()[1].close()
