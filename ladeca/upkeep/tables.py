"""Damage to the database. Its indexes, the search index and the filters can be derived from the other tables."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from ladeca.collection.collection import Collection
from ladeca.collection.database import FILE, LISTED, Database, listing
from ladeca.collection.images import BATCH
from ladeca.collection.records import index_entries, index_records
from ladeca.collection.shards import SHARD_SIZE
from ladeca.errors import DamageError, StorageError
from ladeca.progress import Progress
from ladeca.upkeep.findings import Findings
from ladeca.wording import counted

DERIVED = ("cells", "texts", "shards", "members", "scores")
SET_ASIDE = f"{FILE}.damaged"


def check_database(art: Collection, findings: Findings, progress: Progress) -> None:
    progress("Checking the database", 0, 0)
    if not _sound(art.database):
        progress("Rebuilding the database", 0, 0)
        with art.database.alone() as connection:
            _rebuild(connection, art.path)
        findings.repaired.append(f"Rebuilt the database. The damaged one is kept as {SET_ASIDE}, and can be deleted.")


def _sound(database: Database) -> bool:
    try:
        if database.column("PRAGMA integrity_check") != ["ok"]:
            return False
        database.write("INSERT INTO texts (texts) VALUES ('integrity-check')")
    except DamageError:
        return False
    except StorageError:  # the second check counts as writing, so a read-only collection does without
        pass
    return True


def _rebuild(connection: sqlite3.Connection, folder: Path) -> None:
    """Copy all but the derived tables into a new database, which then takes the old one's place in one transaction."""
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        with closing(Database(Path(scratch), create=True)) as empty:
            tables = empty.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'texts_*'")
        with closing(sqlite3.connect(Path(scratch, FILE))) as new:
            for table in (table for table in tables if table not in DERIVED):
                new.execute(f"DELETE FROM {table}")
                _copy(connection, new, table)
            shards = "INSERT INTO shards SELECT DISTINCT number / ?, value FROM pictures, counters WHERE name = ?"
            new.execute(shards, (SHARD_SIZE, "revision"))
            new.commit()
            with closing(sqlite3.connect(Path(scratch, SET_ASIDE))) as old:
                connection.backup(old)
            shutil.move(Path(scratch, SET_ASIDE), folder / SET_ASIDE)
            new.backup(connection)


def _copy(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> None:
    rows = f"SELECT * FROM {table} NOT INDEXED"
    insert = f"INSERT INTO {table} VALUES ({', '.join('?' for _ in new.execute(rows).description)})"
    try:
        if table != "blobs":
            new.executemany(insert, old.execute(rows))
            return
        # Blobs fill most of the file. One that is lost is missed by the word that needs it, and learned again.
        for row in range(1, (old.execute("SELECT max(rowid) FROM blobs").fetchone()[0] or 0) + 1):
            with suppress(sqlite3.IntegrityError):
                new.executemany(insert, _readable(old, f"{rows} WHERE rowid = {row}"))
    except sqlite3.IntegrityError as error:
        raise DamageError(f"The table “{table}” in the collection's database is damaged.") from error


def _readable(connection: sqlite3.Connection, query: str) -> list[tuple[object, ...]]:
    with suppress(sqlite3.DatabaseError):
        return connection.execute(query).fetchall()
    return []


def check_search_index(art: Collection, findings: Findings, progress: Progress) -> None:
    database, wrong = art.database, 0
    numbers = database.column("SELECT number FROM pictures")
    for start in range(0, len(numbers), BATCH):
        progress("Checking the search index", start, len(numbers))
        batch = numbers[start : start + BATCH]
        with database.one_moment():
            differing = _stored_entries(database, batch) ^ set().union(*index_entries(database, batch))
        if pictures := sorted({int(entry[-1]) for entry in differing}):
            index_records(database, pictures)
            wrong += len(pictures)
    if wrong:
        findings.repaired.append(f"Rebuilt the search index and the filters for {counted(wrong, 'picture')}.")


def _stored_entries(database: Database, numbers: list[int]) -> set[tuple[str | int, ...]]:
    queries = (
        "SELECT field, value, picture FROM cells WHERE picture",
        "SELECT text, rowid FROM texts WHERE rowid",
        "SELECT first_year, last_year, number FROM pictures WHERE listed AND number",
    )
    return {entry for query in queries for entry in database.read(f"{query} IN {LISTED}", listing(numbers))}
