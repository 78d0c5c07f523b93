"""The catalogue's fields and their values, as filters need them."""

import json

import numpy as np

from ladeca.arrays import Integers
from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.images import Images
from ladeca.collection.snapshot import Snapshot
from ladeca.errors import NotFoundError
from ladeca.wording import did_you_mean

MOSTLY_UNIQUE = 0.7
FEW = 0.01  # of the collection: for so few, looking up each picture is quicker than reading a whole field


def fields(database: Database) -> list[str]:
    recurring = "SELECT field FROM cells GROUP BY field HAVING count(DISTINCT value) <= ? * count(*)"
    return database.column(recurring, MOSTLY_UNIQUE)


def check_field(database: Database, field: str) -> None:
    if not database.value("SELECT 1 FROM cells WHERE field = ? LIMIT 1", field):
        known = database.column("SELECT DISTINCT field FROM cells")
        choice = f" The fields are: {', '.join(known)}." if known else " The collection has no catalogue."
        raise NotFoundError(f"No picture has a value for “{field}”.{did_you_mean(field, known) or choice}")


def values_of(database: Database, field: str) -> list[str]:
    return database.column("SELECT DISTINCT value FROM cells WHERE field = ?", field)


def value_counts(snapshot: Snapshot, field: str, within: Images | None, limit: int | None) -> list[tuple[str, int]]:
    database = snapshot.database
    check_field(database, field)
    if within is not None and len(within) < FEW * len(snapshot):
        query = f"""SELECT value, count(*) FROM cells INDEXED BY cells_by_picture
        WHERE picture IN {LISTED} AND field = ? GROUP BY value ORDER BY 2 DESC, value"""
        return database.read(query, listing(within.numbers), field)[:limit]
    values, starts, positions = snapshot.remember(("facet", field), lambda: _facet(snapshot, field))
    counted = np.zeros(len(snapshot) + 1, bool)  # the last place takes pictures that are newer than the snapshot
    counted[slice(-1) if within is None else snapshot.positions_of(within)] = True
    counts = np.add.reduceat(counted[positions], starts, dtype=np.int64)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)][:limit]
    return [(values[index], int(counts[index])) for index in order.tolist()]


def _facet(snapshot: Snapshot, field: str) -> tuple[list[str], Integers, Integers]:
    """A field's values in order, where each one's pictures start, and the positions of those pictures, end to end."""
    query = "SELECT value, count(*), group_concat(picture, ' ') FROM cells WHERE field = ? GROUP BY value ORDER BY 1"
    rows = snapshot.database.read(query, field)
    numbers = np.fromstring(" ".join(row[2] for row in rows), np.int64, sep=" ")
    return [row[0] for row in rows], np.cumsum([0, *(row[1] for row in rows)])[:-1], snapshot.positions(numbers)


def columns_for(database: Database, role: str) -> list[str]:
    named = {json.loads(roles).get(role) for roles in database.column("SELECT roles FROM catalogues")}
    return [
        name for name in sorted(named - {None}) if database.value("SELECT 1 FROM cells WHERE field = ? LIMIT 1", name)
    ]


def year_span(database: Database) -> tuple[int, int] | None:
    ((first, last),) = database.read("SELECT min(first_year), max(last_year) FROM pictures WHERE listed")
    return None if first is None else (first, last)
