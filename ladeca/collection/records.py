"""Attaching catalogue rows to files, and keeping the search index and the filters in step with them."""

import json
import os
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.images import BATCH, printable, read_images
from ladeca.collection.shards import touch
from ladeca.collection.text import searchable
from ladeca.errors import CatalogueError
from ladeca.sources.catalogue import Catalogue, read_catalogue
from ladeca.sources.matching import Matching, find_column, match_rows
from ladeca.sources.records import ROLES, guess_roles

if TYPE_CHECKING:
    from ladeca.sources.remote.works import Work

_FROM_ANOTHER = """SELECT catalogues.path, rows FROM records JOIN catalogues ON number = catalogue
    WHERE records.path = ? AND catalogue != ?"""


@dataclass(frozen=True)
class MatchedCatalogue:
    path: Path
    table: Catalogue
    matching: Matching
    roles: dict[str, str]


def match_catalogue(
    database: Database,
    path: Path,
    files: Sequence[Path],
    key: str | None,
    roles: Mapping[str, str],
    earlier: Container[Path] = (),
) -> MatchedCatalogue:
    """Read a catalogue and find its pictures. Nothing is stored yet, so a faulty catalogue changes nothing."""
    table = read_catalogue(path)
    matching = match_rows(table, files, key=key, base=path.parent, earlier=earlier)
    return MatchedCatalogue(path, table, matching, chosen_roles(database, path, table, roles))


def catalogued_files(database: Database, path: Path) -> tuple[set[Path], set[Path]]:
    """The files that have their rows from this catalogue, and those that have them from another."""
    query = "SELECT records.path, catalogues.path = ? FROM records JOIN catalogues ON number = catalogue"
    own, others = set[Path](), set[Path]()
    for file, is_own in database.read(query, os.fsencode(path)):
        (own if is_own else others).add(database.full_path(file))
    return own, others


def chosen_roles(database: Database, path: Path, table: Catalogue, roles: Mapping[str, str]) -> dict[str, str]:
    """The guessed roles of a catalogue's columns, with the user's corrections."""
    roles = _checked(roles, table)
    # What she chose for this catalogue before holds until she chooses again.
    setting = _roles_setting(path)
    earlier = {role: name for role, name in database.setting(setting, {}).items() if name in (*table.columns, "")}
    chosen = earlier | dict(roles)
    if chosen != earlier:
        database.keep_setting(setting, chosen)
    return {role: column for role, column in (guess_roles(table) | chosen).items() if column}


def _checked(roles: Mapping[str, str], table: Catalogue) -> dict[str, str]:
    if unknown := [role for role in roles if role not in ROLES]:
        raise CatalogueError(f"A column cannot have the role {unknown[0]!r}. The roles are: {', '.join(ROLES)}.")
    return {role: column and find_column(table, column) for role, column in roles.items()}


class Attached(NamedTuple):
    """A catalogue file from which pictures have their rows."""

    path: Path
    roles: dict[str, str]
    examples: dict[str, str]
    """Each of its columns, with one of the first cells that are filled, or ""."""


def attached_catalogues(database: Database) -> list[Attached]:
    found = []
    for number, name, roles in database.read("SELECT number, path, roles FROM catalogues ORDER BY number"):
        if (path := Path(os.fsdecode(name))).is_absolute():  # downloads have an entry without a file
            first = database.column("SELECT rows FROM records WHERE catalogue = ? LIMIT 50", number)
            if rows := [json.loads(text)[0] for text in first]:
                examples = {column: next(filter(None, (row.get(column) for row in rows)), "") for column in rows[0]}
                found.append(Attached(path, json.loads(roles), examples))
    return found


def change_roles(database: Database, catalogue: Attached, roles: Mapping[str, str]) -> None:
    """Give columns other roles, or with "" none. Rows stay with their pictures, and the file is not needed."""
    roles = _checked(roles, Catalogue(list(catalogue.examples), []))
    changes = {role: column for role, column in roles.items() if column != catalogue.roles.get(role, "")}
    if not changes:
        return
    now = {role: column for role, column in (catalogue.roles | changes).items() if column}
    with database.transaction():
        setting = _roles_setting(catalogue.path)
        database.keep_setting(setting, database.setting(setting, {}) | changes)
        update = "UPDATE catalogues SET roles = ? WHERE path = ? RETURNING number"
        number = database.write(update, json.dumps(now), os.fsencode(catalogue.path))
        _index_files(database, database.column("SELECT path FROM records WHERE catalogue = ?", number))


def _roles_setting(catalogue: Path) -> str:
    return f"roles of {printable(catalogue)}"


def store_catalogue(database: Database, catalogue: MatchedCatalogue, files: Sequence[Path]) -> Counter[str]:
    """Give each file its rows. A file that this catalogue no longer names loses the rows that it had from it.

    Returns the other catalogues whose columns are lost by this, each with the number of files.
    """
    displaced: Counter[str] = Counter()
    path, roles = os.fsencode(catalogue.path), json.dumps(catalogue.roles)
    with database.transaction():
        reading = database.read("SELECT key, roles FROM catalogues WHERE path = ?", path)
        number = database.write(
            """INSERT INTO catalogues (path, key, roles) VALUES (?, ?, ?)
            ON CONFLICT (path) DO UPDATE SET key = excluded.key, roles = excluded.roles RETURNING number""",
            *(path, catalogue.matching.key, roles),
        )
        stored = dict(database.read("SELECT path, rows FROM records WHERE catalogue = ?", number))
        changed = set() if reading == [(catalogue.matching.key, roles)] else set(stored)
        for file in files:
            name, rows = os.fsencode(file), [catalogue.table.rows[i] for i in catalogue.matching.rows.get(file, [])]
            if not rows and name in stored:
                database.write("DELETE FROM records WHERE path = ?", name)
                changed.add(name)
            elif rows and (text := json.dumps(rows)) != stored.get(name):
                for source, earlier in database.read(_FROM_ANOTHER, name, number):
                    if json.loads(earlier)[0].keys() - rows[0].keys():
                        displaced[printable(os.fsdecode(source))] += 1
                database.write("REPLACE INTO records VALUES (?, ?, ?)", name, number, text)
                changed.add(name)
        _index_files(database, changed)
    return displaced


def remember_list(database: Database, path: Path) -> None:
    """Note a catalogue of addresses. Its rows are stored with the downloads, so nothing else says that it is one."""
    database.keep_setting(f"list {printable(path)}", True)


def catalogue_files(database: Database) -> list[Path]:
    lists = database.column("SELECT substr(name, length('list ') + 1) FROM settings WHERE name GLOB 'list *'")
    return [Path(os.fsdecode(path)) for path in database.column("SELECT path FROM catalogues") + lists]


def store_works(database: Database, works: Mapping[Path, "Work"]) -> None:
    """Give downloads their rows. They have no catalogue file, so those with the same key and roles share an entry."""
    changed = []
    with database.transaction():
        for path, work in works.items():
            name, rows, roles = database.stored_path(path), json.dumps(work.rows), json.dumps(work.roles)
            number = database.write(
                """INSERT INTO catalogues (path, key, roles) VALUES (?, ?, ?)
                ON CONFLICT (path) DO UPDATE SET key = excluded.key RETURNING number""",
                *(json.dumps([work.key, work.roles]).encode(), work.key, roles),
            )
            if database.read("SELECT catalogue, rows FROM records WHERE path = ?", name) != [(number, rows)]:
                database.write("REPLACE INTO records VALUES (?, ?, ?)", name, number, rows)
                changed.append(name)
        _index_files(database, changed)


def _index_files(database: Database, names: Iterable[bytes]) -> None:
    query = "SELECT picture FROM files WHERE path = ?"
    index_records(database, sorted({picture for name in names for picture in database.column(query, name)}))


def index_records(database: Database, numbers: Sequence[int]) -> None:
    """Derive anew, for those pictures, all that search and filters read."""
    with database.transaction():
        for start in range(0, len(numbers), BATCH):
            _index_batch(database, numbers[start : start + BATCH])
        touch(database, numbers)


def _index_batch(database: Database, numbers: Sequence[int]) -> None:
    database.write(f"DELETE FROM cells WHERE picture IN {LISTED}", listing(numbers))
    database.write(f"DELETE FROM texts WHERE rowid IN {LISTED}", listing(numbers))
    cells, texts, years = index_entries(database, numbers)
    database.write_many("INSERT OR IGNORE INTO cells VALUES (?, ?, ?)", cells)
    database.write_many("INSERT INTO texts (text, rowid) VALUES (?, ?)", texts)
    database.write_many("UPDATE pictures SET first_year = ?, last_year = ? WHERE number = ?", years)


def index_entries(database: Database, numbers: Sequence[int]) -> tuple[Sequence[tuple[Any, ...]], ...]:
    """The cells, the texts and the years that follow from those pictures' records. Each ends with its picture."""
    listed = database.column(f"SELECT number FROM pictures WHERE listed AND number IN {LISTED}", listing(numbers))
    cells, texts, years = [], [], []
    for number, image in zip(listed, read_images(database, listed), strict=True):
        record = image.record
        fields = dict.fromkeys(field for row in record.rows for field in row)
        cells += [(field, value, number) for field in fields for value in record.values(field)]
        names = [printable(path.name) for path in image.paths]
        texts.append((searchable("\n".join([*names, *(cell for row in record.rows for cell in row.values())])), number))
        years.append((*(record.years or (None, None)), number))
    return cells, texts, years
