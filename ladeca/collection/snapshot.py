"""A collection at one revision. It never changes, so whatever is computed from it can be kept with it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.columns import Span, stored_columns
from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.images import BATCH, Images, read_images
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.describing import describe
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import UNKNOWN, Column, Table
from ladeca.parallel import in_chunks

T = TypeVar("T")
SAMPLE_SIZE = 512
CHUNK = 4096
REMEMBERED_BYTES = 400_000_000


def revision_of(database: Database) -> int:
    return int(database.value("SELECT value FROM counters WHERE name = 'revision'"))


def _found(positions: Integers) -> Integers:
    return positions[positions > UNKNOWN]


class Snapshot:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.one_moment():
            self.revision = revision_of(database)
            self.identity: str = database.setting("identity")
            self._columns = stored_columns(database)
            # One string is read many times faster than a million rows.
            pairs = database.value("SELECT group_concat(number || ' ' || row, ' ') FROM pictures WHERE listed")
        listed = np.fromstring(pairs or "", np.int64, sep=" ").reshape(-1, 2)
        self.numbers, self.rows = listed[np.argsort(listed[:, 0], kind="stable")].T.copy()
        self.images = Images(database, self.numbers, np.arange(len(listed)))
        self.table = Table(len(listed), self._column)
        self._remembered: OrderedDict[Hashable, Any] = OrderedDict()
        self._remembering = threading.Lock()

    def __len__(self) -> int:
        return len(self.numbers)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept for the next caller. Each result is taken to be about one number a picture."""
        with self._remembering:
            if key in self._remembered:
                self._remembered.move_to_end(key)
                return cast(T, self._remembered[key])
        result = compute()
        with self._remembering:
            self._remembered[key] = result
            if len(self._remembered) > min(REMEMBERED_BYTES / (8 * len(self) + 1), 1000):
                self._remembered.popitem(last=False)
        return result

    def positions(self, numbers: Sequence[int]) -> Integers:
        """Where the pictures with those numbers stand, or UNKNOWN."""
        wanted = np.asarray(numbers, np.int64)
        if not len(self):
            return np.full(len(wanted), UNKNOWN)
        found = np.searchsorted(self.numbers, wanted).clip(max=len(self) - 1)
        return np.where(self.numbers[found] == wanted, found, UNKNOWN)

    def locate(self, ids: Sequence[str]) -> Integers:
        """Where the pictures with those ids stand, or UNKNOWN. The id of a replaced file leads to the new picture."""
        found = dict(
            self._database.read(
                f"SELECT id, coalesce(successor, number) FROM pictures WHERE id IN {LISTED}", listing(ids)
            )
        )
        return self.positions([found.get(id_, 0) for id_ in ids])

    def present(self, ids: Sequence[str]) -> Integers:
        """The positions of those of the pictures that the collection has."""
        return _found(self.locate(ids))

    def lowest_ids(self, among: Mask, count: int) -> list[str]:
        """A random sample of some pictures, which is the same whatever else the collection holds."""
        by_id = self.remember("by id", lambda: self.query("SELECT number FROM pictures ORDER BY id"))
        return self.images.at(by_id[among[by_id]][:count]).ids

    def query(self, query: str, *parameters: Any) -> Integers:
        """The positions of the pictures whose numbers a query selects, in its order."""
        return _found(self.positions(self._database.column(query, *parameters)))

    @cached_property
    def sample(self) -> Integers:
        """The positions of the lowest ids. Ids are hashes, so it is a random sample that needs no seed."""
        return self.query("SELECT number FROM pictures WHERE +listed ORDER BY id LIMIT ?", SAMPLE_SIZE)

    def undescribed(self, descriptor: Descriptor) -> Mask:
        """The pictures on which a descriptor has not yet been run."""
        stored = self._columns.get(descriptor.key)
        return self.remember(("undescribed", descriptor.key), lambda: ~self._within(stored.spans if stored else []))

    def _within(self, spans: Iterable[Span]) -> Mask:
        covered = np.zeros(self.rows.max(initial=0) + 1, bool)
        for start, stop, _ in spans:
            covered[start:stop] = True
        return np.asarray(covered[self.rows])

    def _column(self, key: str) -> Column:
        if stored := self._columns.get(key):
            known = self._within(span for span in stored.spans if span.known)
            return Column(key, stored.mapped(), self.rows if known.all() else np.where(known, self.rows, UNKNOWN))
        if any(descriptor.key == key for descriptor in descriptors("record")):
            return self.remember(("records", len(descriptors("record"))), self._describe_records)[key]
        if len(self) and (derived := {descriptor.key: descriptor for descriptor in descriptors("derived")}.get(key)):
            values = in_chunks(lambda part: np.asarray(derived(self.table.take(part))).T, self.images.positions, CHUNK)
            return Column.of_values(key, values.T)
        return Column.unknown(key, len(self))

    def _describe_records(self) -> dict[str, Column]:
        """Records change and are cheap to describe, so their descriptors are not stored."""
        wanted, kinship = descriptors("record"), self._database.setting("kinship", {})
        described = [
            describe(image.record, wanted)
            for start in range(0, len(self), BATCH)
            for image in read_images(self._database, self.images[start : start + BATCH].numbers, kinship)
        ]
        return {d.key: Column.of(d.key, [rows[d.key] for rows in described]) for d in wanted}
