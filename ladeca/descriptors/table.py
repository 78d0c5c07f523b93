"""Descriptors of many pictures, in the bytes in which collections and words store them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Bytes, Floats, Integers, Mask
from ladeca.descriptors.descriptor import COMPACT, PLAIN, Descriptor
from ladeca.errors import LadecaError

UNKNOWN = -1
HEADER = 8  # a compact row starts with its least value and its step, as float32


def encode(descriptor: Descriptor, values: ArrayLike | None) -> bytes | None:
    """One picture's row. Numbers that are not finite make the whole descriptor unknown."""
    if values is None:
        return None
    numbers = np.asarray(values, np.float32 if descriptor.compact else descriptor.encoding).ravel()
    if not numbers.size or not np.isfinite(numbers).all():
        return None
    if not descriptor.compact:
        return numbers.tobytes()
    return compacted(numbers[None]).tobytes()


def compacted(values: Floats) -> Bytes:
    """Rows of float32 as compact rows."""
    least = values.min(axis=1, keepdims=True)
    step = (values.max(axis=1, keepdims=True) - least) / np.float32(255)
    codes = np.rint((values - least) / np.where(step, step, np.float32(1))).astype(np.uint8)
    return np.hstack([least.view(np.uint8), step.view(np.uint8), codes])


@dataclass(frozen=True)
class Column:
    """One descriptor of many pictures."""

    key: str
    stored: Bytes
    """Shape (rows, bytes a row). It may be a mapped file."""
    rows: Integers
    """For each picture its row, or UNKNOWN."""

    @classmethod
    def of(cls, key: str, encoded: Sequence[bytes | None]) -> "Column":
        known = [row for row in encoded if row is not None]
        width = common_width(key, map(len, known))
        rows = np.full(len(encoded), UNKNOWN)
        rows[[row is not None for row in encoded]] = np.arange(len(known))
        return cls(key, np.frombuffer(b"".join(known), np.uint8).reshape(len(known), width), rows)

    @classmethod
    def of_values(cls, key: str, values: Floats) -> "Column":
        """A float32 column from a row for each picture. A row with NaN in it is unknown."""
        rows = np.where(np.isfinite(values).all(axis=1), np.arange(len(values)), UNKNOWN)
        return cls(key, np.ascontiguousarray(values, np.float32).view(np.uint8), rows)

    @classmethod
    def joined(cls, key: str, parts: Sequence["Column"]) -> "Column":
        """The pictures of several columns that are in memory, one after the other."""
        if not (filled := [part.stored for part in parts if len(part.stored)]):
            return cls.unknown(key, sum(len(part.rows) for part in parts))
        if len(parts) == 1:
            return parts[0]
        common_width(key, (stored.shape[1] for stored in filled))
        starts = accumulate((len(part.stored) for part in parts), initial=0)
        rows = [np.where(part.known, part.rows + start, UNKNOWN) for part, start in zip(parts, starts, strict=False)]
        return cls(key, np.concatenate(filled), np.concatenate(rows))

    @classmethod
    def unknown(cls, key: str, size: int) -> "Column":
        return cls(key, np.empty((0, 0), np.uint8), np.full(size, UNKNOWN))

    @property
    def encoding(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def dimensions(self) -> int:
        width: int = self.stored.shape[1]
        return width - HEADER if self.encoding == COMPACT else width // np.dtype(self.encoding).itemsize

    @property
    def known(self) -> Mask:
        return self.rows > UNKNOWN

    def take(self, pictures: Any) -> "Column":
        return Column(self.key, self.stored, self.rows[pictures])

    def encoded(self) -> list[bytes | None]:
        return [None if row == UNKNOWN else self.stored[row].tobytes() for row in self.rows.tolist()]

    def values(self) -> Floats:
        """Shape (known pictures, D), in a new array."""
        rows = self.rows[self.known]
        if self.encoding != COMPACT:
            values: Floats = self.stored[rows].view(self.encoding)
            return values
        from ladeca.descriptors.scanning import decode

        return decode(self.stored, rows)

    def dot(self, weights: Floats) -> Floats:
        """Each picture's values times `weights`, summed, without a copy of the column. NaN where unknown."""
        sums = np.where(self.known, np.float32(0), np.float32(np.nan))
        self.add_dot(weights, 0.0, sums)
        return sums

    def add_dot(self, weights: Floats, centre: float, sums: Floats) -> None:
        """Add `dot(weights) - centre` to the float32 `sums` of the known pictures."""
        from ladeca.descriptors import scanning

        if not len(self.stored):
            return
        common_width(self.key, (self.dimensions, len(weights)))
        if add := {COMPACT: scanning.add_compact, PLAIN: scanning.add_plain}.get(self.encoding):
            add(self.stored, self.rows, np.array(weights, np.float32), centre, sums)
        else:
            sums[self.known] += self.values() @ weights - centre

    def add_products(self, mean: Floats, gain: Floats, wanted: Floats, sums: Floats) -> None:
        """For each known picture's z = (values - mean) * gain, add z · wanted to sums[0] and z · z to sums[1]."""
        from ladeca.descriptors import scanning

        if self.encoding == COMPACT:
            scanning.add_products(self.stored, self.rows, mean, gain, wanted, sums)
        else:
            z = (self.values() - mean) * gain
            sums[:, self.known] += [z @ wanted, np.square(z).sum(axis=1)]


def common_width(key: str, widths: Iterable[int]) -> int:
    """The one width that all rows of a column have."""
    found = set(widths)
    if len(found) > 1:
        raise LadecaError(
            f"The descriptor {key!r} gives arrays of different lengths. It must give the same number of values for "
            "every picture. If you changed it, raise its version."
        )
    return max(found, default=0)


class Table:
    """Many descriptors of many pictures. A column is fetched when it is first asked for, by its descriptor's key."""

    def __init__(
        self,
        size: int,
        fetch: Callable[[str], Column],
        fetch_some: Callable[[str, Integers], Column | None] = lambda _key, _pictures: None,
    ) -> None:
        """`fetch_some` gives a column of only some pictures, where that is cheaper than all of it."""
        self._size = size
        self._fetch, self._fetch_some = fetch, fetch_some
        self._columns: dict[str, Column] = {}

    @classmethod
    def of(cls, pictures: Sequence[Mapping[str, bytes]]) -> "Table":
        """From each picture's encoded rows."""
        return cls(len(pictures), lambda key: Column.of(key, [picture.get(key) for picture in pictures]))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, key: str) -> Column:
        if key not in self._columns:
            self._columns.setdefault(key, self._fetch(key))
        return self._columns[key]

    def run(self, part: slice) -> "Table":
        """Neighbouring pictures, with no copy of their rows' numbers."""
        return Table(len(range(self._size)[part]), lambda key: self[key].take(part))

    def take(self, pictures: Integers) -> "Table":
        taken: dict[int, Integers] = {}  # most columns of a collection share one array of rows

        def fetch(key: str) -> Column:
            if some := self._fetch_some(key, pictures):
                return some
            column = self[key]
            if id(column.rows) not in taken:
                taken[id(column.rows)] = column.rows[pictures]
            return Column(key, column.stored, taken[id(column.rows)])

        return Table(len(pictures), fetch)
