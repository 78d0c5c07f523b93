"""The catalogue's fields and their values, as filters need them."""

import json

from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.images import Images
from ladeca.errors import NotFoundError
from ladeca.wording import did_you_mean

MOSTLY_UNIQUE = 0.7


def fields(database: Database) -> list[str]:
    recurring = "SELECT field FROM cells GROUP BY field HAVING count(DISTINCT value) <= ? * count(*)"
    return database.column(recurring, MOSTLY_UNIQUE)


def check_field(database: Database, field: str) -> None:
    if not database.value("SELECT 1 FROM cells WHERE field = ? LIMIT 1", field):
        known = database.column("SELECT DISTINCT field FROM cells")
        choice = f" The fields are: {', '.join(known)}." if known else " The collection has no catalogue."
        raise NotFoundError(f"No picture has a value for “{field}”.{did_you_mean(field, known) or choice}")


def value_counts(database: Database, field: str, within: Images | None) -> list[tuple[str, int]]:
    check_field(database, field)
    among, numbers = ("", []) if within is None else (f"AND +picture IN {LISTED}", [listing(within.numbers)])
    query = f"SELECT value, count(*) FROM cells WHERE field = ? {among} GROUP BY value ORDER BY 2 DESC, value"
    return database.read(query, field, *numbers)


def columns_for(database: Database, role: str) -> list[str]:
    named = {json.loads(roles).get(role) for roles in database.column("SELECT roles FROM catalogues")}
    return [
        name for name in sorted(named - {None}) if database.value("SELECT 1 FROM cells WHERE field = ? LIMIT 1", name)
    ]


def year_span(database: Database) -> tuple[int, int] | None:
    ((first, last),) = database.read("SELECT min(first_year), max(last_year) FROM pictures WHERE listed")
    return None if first is None else (first, last)
