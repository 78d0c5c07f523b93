"""The pictures that a word carries with it, so that it scores and learns the same in any collection."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate

import numpy as np

from ladeca.arrays import Integers
from ladeca.collection.collection import Collection
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import RECORD
from ladeca.descriptors.learned import subject
from ladeca.descriptors.table import Table

Rows = Mapping[str, bytes]


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Example:
    """A picture's descriptors as they were when the word learned from them."""

    def __init__(self, id: str, rows: Callable[[], Rows], thumbnail: Callable[[], bytes], digest: str = "") -> None:
        """Rows and thumbnail are fetched on first use: most words are only ever scored."""
        self.id = id
        self.thumbnail = thumbnail
        self._rows = rows
        self._digest = digest

    @cached_property
    def rows(self) -> Rows:
        return self._rows()

    @property
    def digest(self) -> str:
        self._digest = self._digest or digest_of(self.packed())
        return self._digest

    def packed(self) -> bytes:
        """A line of JSON with the length of each row, and then the rows."""
        rows = sorted(self.rows.items())
        return b"".join([json.dumps({key: len(row) for key, row in rows}).encode(), b"\n", *(row for _, row in rows)])

    def without_record(self) -> "Example":
        """Catalogue data stays behind unless the word uses it."""
        if not self._has_record:
            return self
        return Example(self.id, {k: row for k, row in self.rows.items() if not k.endswith(RECORD)}.copy, self.thumbnail)

    @cached_property
    def _has_record(self) -> bool:
        return any(key.endswith(RECORD) for key in self.rows)


def unpacked(data: bytes) -> Rows:
    heading, _, rows = data.partition(b"\n")
    return {key: rows[place] for key, place in _places(heading)}


@lru_cache(maxsize=64)
def _places(heading: bytes) -> list[tuple[str, slice]]:
    lengths = json.loads(heading)
    ends = accumulate(lengths.values())
    return [(key, slice(end - length, end)) for (key, length), end in zip(lengths.items(), ends, strict=True)]


def table_of(examples: Sequence[Example]) -> Table:
    return Table.of([example.rows for example in examples])


def examples_at(art: Collection, snapshot: Snapshot, positions: Integers, keys: tuple[str, ...]) -> list[Example]:
    """Copies of the descriptors with those keys. A correction round pays only for pictures that are new to it."""
    made: dict[int, Example] = snapshot.remember(("examples", keys), dict)
    if new := [position for position in dict.fromkeys(positions.tolist()) if position not in made]:
        table = snapshot.table.take(np.array(new))
        columns = {key: table[key].encoded() for key in keys}
        for index, (position, id_) in enumerate(zip(new, snapshot.images.at(new).ids, strict=True)):
            rows = {key: row for key, column in columns.items() if (row := column[index])}
            made[position] = Example(id_, rows.copy, partial(art.thumbnail, id_))
    return [made[position] for position in positions.tolist()]


def refreshed(carried: Sequence[Example], fresh: Sequence[Example]) -> dict[str, Example]:
    """Both, by id. A fresh copy replaces the carried one, unless only the carried one has been seen by the network."""
    by_id = {example.id: example for example in carried}
    for example in fresh:
        if subject.key in example.rows or subject.key not in by_id.get(example.id, example).rows:
            by_id[example.id] = example
    return by_id
