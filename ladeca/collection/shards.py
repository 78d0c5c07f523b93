"""Runs of neighbouring pictures, each with the revision at which it last changed.

What is computed picture by picture is kept by shard. So a change costs what its shards do, however large the rest is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ladeca.arrays import Integers
from ladeca.collection.database import Database
from ladeca.descriptors.table import Column

SHARD_SIZE = 4096


@dataclass(frozen=True, eq=False)
class Shard:
    number: int
    revision: int
    numbers: Integers
    """Of its listed pictures, rising."""
    rows: Integers
    computed: dict[str, Column] = field(default_factory=dict)
    """The descriptors that are not stored, as far as they have been asked for."""


def touch(database: Database, numbers: Iterable[int]) -> None:
    """Note a change to those pictures, their descriptors or their records, in the transaction that makes it."""
    if shards := {number // SHARD_SIZE for number in numbers}:
        with database.transaction():
            revision = database.advance("revision") + 1
            database.write_many("REPLACE INTO shards VALUES (?, ?)", [(shard, revision) for shard in shards])


def touch_all(database: Database) -> None:
    with database.transaction():
        database.write("UPDATE shards SET revision = ?", database.advance("revision") + 1)


def read_shards(database: Database, earlier: Iterable[Shard]) -> list[Shard]:
    """Those of the `earlier` ones that have not changed are used again."""
    known = {(shard.number, shard.revision): shard for shard in earlier}
    stamps = database.read("SELECT number, revision FROM shards ORDER BY number")
    return [known.get(stamp) or _read_shard(database, *stamp) for stamp in stamps]


def _read_shard(database: Database, number: int, revision: int) -> Shard:
    query = "SELECT number, row FROM pictures WHERE listed AND number BETWEEN ? AND ?"
    pairs = integers(database, query, 2, number * SHARD_SIZE, (number + 1) * SHARD_SIZE - 1)
    return Shard(number, revision, *pairs[:, np.argsort(pairs[0], kind="stable")])


def integers(database: Database, query: str, columns: int, *parameters: object) -> Integers:
    """Shape (columns, rows), with the rows in any order. One string is read many times faster than a million rows."""
    names = [f"c{index}" for index in range(columns)]
    texts = ", ".join(f"coalesce(group_concat({name}, ' '), '')" for name in names)
    (found,) = database.read(f"WITH found ({', '.join(names)}) AS ({query}) SELECT {texts} FROM found", *parameters)
    return np.array([np.fromstring(text, np.int64, sep=" ") for text in found])


def joined(arrays: Sequence[Integers]) -> Integers:
    return np.concatenate([np.empty(0, np.int64), *arrays])
