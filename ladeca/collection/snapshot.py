"""A collection at one revision. It never changes, so whatever is computed from it can be kept with it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from ladeca.arrays import Floats, Integers, Mask
from ladeca.collection.columns import StoredColumn, stored_columns
from ladeca.collection.computing import computed_columns, is_computed, lazy_needs
from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.images import Images
from ladeca.collection.shards import SHARD_SIZE, Shard, integers, joined, read_shards
from ladeca.comparison.registry import circumstances
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import UNKNOWN, Column, Table
from ladeca.recent import Recent

T = TypeVar("T")
SAMPLE_SIZE = 512
MANY_IDS = 10_000
REMEMBERED = 1000
REMEMBERED_BYTES = 700_000_000


def revision_of(database: Database) -> int:
    return int(database.value("SELECT value FROM counters WHERE name = 'revision'"))


def current_snapshot(database: Database, earlier: "Snapshot | None") -> "Snapshot":
    """The `earlier` one if nothing has changed. Else a new one, with those of its shards that have not."""
    now, shards = circumstances(), () if earlier is None else earlier.shards
    with database.one_moment():
        revision = revision_of(database)
        if earlier is not None and earlier.circumstances != now:
            shards = [replace(shard, computed={}) for shard in shards]
        elif earlier is not None and earlier.revision == revision:
            return earlier
        return Snapshot(database, revision, now, stored_columns(database), read_shards(database, shards))


def _found(positions: Integers) -> Integers:
    return positions[positions > UNKNOWN]


class Snapshot:
    def __init__(
        self,
        database: Database,
        revision: int,
        circumstances: object,
        columns: Mapping[str, StoredColumn],
        shards: Sequence[Shard],
    ) -> None:
        self.database, self.revision, self.circumstances = database, revision, circumstances
        self.shards, self._columns = shards, columns
        self.identity: str = database.setting("identity")
        self.numbers = joined([shard.numbers for shard in shards])
        self.rows = joined([shard.rows for shard in shards])
        self.images = Images(database, self.numbers, np.arange(len(self.numbers)))
        self.table = Table(len(self.numbers), self._column, self._column_of)
        self._remembered = Recent[tuple[Any]](REMEMBERED_BYTES)

    def __len__(self) -> int:
        return len(self.numbers)

    def part(self, shards: Sequence[Shard]) -> "Snapshot":
        """The same, with the pictures of only some of its shards."""
        if len(shards) == len(self.shards):
            return self
        same = self.database, self.revision, self.circumstances, self._columns
        return self.remember(("part", *shards), lambda: Snapshot(*same, shards))

    def by_shard(self, values: np.ndarray) -> list[np.ndarray]:
        """One value a picture, cut where the shards meet."""
        return np.split(values, np.cumsum([len(shard.numbers) for shard in self.shards]))[:-1]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept for the next caller. What is no array is taken to be about one number a picture."""
        if not (kept := self._remembered.get(key)):
            kept = (compute(),)  # None is a result too
            size = getattr(kept[0], "nbytes", 8 * len(self))
            self._remembered.put(key, kept, max(size, REMEMBERED_BYTES // REMEMBERED))
        return cast(T, kept[0])

    def positions(self, numbers: Sequence[int] | Integers) -> Integers:
        """Where the pictures with those numbers stand, or UNKNOWN."""
        return self._position_of.take(np.asarray(numbers, np.int64), mode="clip")

    def positions_of(self, images: Images) -> Integers:
        """Of those that are here, from pictures that may have been listed at another revision."""
        return _found(self.positions(images.number_array))

    def mask_of(self, images: Images) -> Mask:
        """The same as a mask."""
        return self._mask(self.positions(images.number_array))

    def _mask(self, positions: Integers) -> Mask:
        mask = np.zeros(len(self), bool)
        mask[_found(positions)] = True
        return mask

    @cached_property
    def _position_of(self) -> Integers:
        """By number. Its first and last entries stand for all the numbers beyond them."""
        positions = np.full(self.numbers.max(initial=0) + 2, UNKNOWN)
        positions[self.numbers] = self.images.positions
        return positions

    def locate(self, ids: Sequence[str]) -> Integers:
        """Where the pictures with those ids stand, or UNKNOWN. The id of a replaced file leads to the new picture."""
        query = f"SELECT id, coalesce(successor, number) FROM pictures WHERE id IN {LISTED}"
        found = self._number_of if len(ids) > MANY_IDS else dict(self.database.read(query, listing(ids)))
        return self.positions([found.get(id_, 0) for id_ in ids])

    @cached_property
    def _number_of(self) -> dict[str, int]:
        """By id. Reading them all costs what looking up a tenth of them does."""
        with self.database.one_moment():
            ((ids, numbers),) = self.database.read("SELECT group_concat(id), group_concat(number) FROM pictures")
            replaced = self.database.read("SELECT id, successor FROM pictures WHERE successor IS NOT NULL")
        found = dict(zip(ids.split(","), map(int, numbers.split(",")), strict=True)) if ids else {}
        found.update(replaced)
        return found

    def present(self, ids: Sequence[str]) -> Integers:
        """The positions of those of the pictures that the collection has."""
        return _found(self.locate(ids))

    def lowest_ids(self, among: Mask, count: int) -> list[str]:
        """A random sample of some pictures, which is the same whatever else the collection holds."""
        candidates = int(among.sum())
        if candidates**2 > 2 * count * len(self):  # so many that enough of them are among the lowest of all
            lowest = self._lowest(2 * count * len(self) // candidates)
            if len(found := lowest[among[lowest]]) >= count:
                return self.images.at(found[:count]).ids
        return sorted(self.images.at(among).ids)[:count]

    def _lowest(self, count: int) -> Integers:
        return self.query("SELECT number FROM pictures WHERE +listed ORDER BY id LIMIT ?", count)

    @cached_property
    def sample(self) -> Integers:
        """The positions of the lowest ids. Ids are hashes, so it is a random sample that needs no seed."""
        return self._lowest(SAMPLE_SIZE)

    def query(self, query: str, *parameters: Any) -> Integers:
        """The positions of the pictures whose numbers a query selects, in its order."""
        return _found(self.positions(self.database.column(query, *parameters)))

    def selected(self, query: str, *parameters: Any) -> Mask:
        """The pictures whose numbers a query selects."""
        return self._mask(self.positions(integers(self.database, query, 1, *parameters)[0]))

    def having(self, field: str, values: Iterable[str] | None = None) -> Mask:
        """The pictures with any of those values in a field of the catalogue, or with any value at all."""
        span = (int(self.numbers[0]), int(self.numbers[-1])) if len(self) else (0, 0)
        query = "SELECT picture FROM cells WHERE field = ? AND picture BETWEEN ? AND ?"
        if values is None:
            return self.remember(("filled", field), lambda: self.selected(query, field, *span))
        return self.selected(f"{query} AND value IN {LISTED}", field, *span, listing(values))

    @cached_property
    def years(self) -> Floats:
        """Shape (2, pictures): the first and the last year of each one's date, or NaN."""
        query = "SELECT number, first_year, last_year FROM pictures WHERE listed AND first_year IS NOT NULL"
        numbers, *dates = integers(self.database, query, 3)
        years = np.full((2, len(self) + 1), np.nan)  # the last place takes pictures that are newer than the snapshot
        years[:, self.positions(numbers)] = dates
        return years[:, :-1]

    def undescribed(self, descriptor: Descriptor) -> Mask:
        """The pictures on which a descriptor has not yet been run."""
        stored = self._columns.get(descriptor.key)
        if stored and stored.covers(*self._row_span):
            return np.broadcast_to(False, len(self))
        return self.remember(
            ("undescribed", descriptor.key), lambda: ~stored.has(self.rows) if stored else np.ones(len(self), bool)
        )

    @cached_property
    def _row_span(self) -> tuple[int, int]:
        return (int(self.rows.min()), int(self.rows.max())) if len(self) else (0, 0)

    def _column(self, key: str) -> Column:
        if stored := self._columns.get(key):
            everywhere = stored.covers(*self._row_span, known=True)
            rows = self.rows if everywhere else np.where(stored.has(self.rows, known=True), self.rows, UNKNOWN)
            return Column(key, stored.mapped(), rows)
        if not is_computed(key):
            return Column.unknown(key, len(self))
        return Column.joined(key, [self.computed_in(shard, key) for shard in self.shards])

    def computed_in(self, shard: Shard, key: str) -> Column:
        """One shard's part of a descriptor that is not stored."""
        if key not in shard.computed:
            positions = self.positions(shard.numbers)
            if any(self.undescribed(need)[positions].any() for need in lazy_needs(key)):
                return self._computed(key, positions)[key]  # not kept: the shard outlasts their filling in
            shard.computed.update(self._computed(key, positions))
        return shard.computed[key]

    def _column_of(self, key: str, positions: Integers) -> Column | None:
        """A few pictures, such as a word's examples, need not wait until a large collection has all been computed."""
        few = len(positions) <= SHARD_SIZE < len(self) // 4
        if key in self._columns or not (few and is_computed(key)) or all(key in s.computed for s in self.shards):
            return None
        made: dict[str, Column] = self.remember(("computed", positions.tobytes()), dict)
        if key not in made:
            made.update(self._computed(key, positions))
        return made[key]

    def _computed(self, key: str, positions: Integers) -> dict[str, Column]:
        return computed_columns(key, self.database, self.images.at(positions), self.table.take(positions))
