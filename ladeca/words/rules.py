"""Verdicts that come from a catalogue: a word for one value of a field is exact where that field is filled."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladeca.collection.snapshot import Snapshot

Verdicts = NDArray[np.int8]
"""For each picture: +1 where it is known to belong, -1 where it is known not to, and 0 elsewhere."""


class FieldRule(NamedTuple):
    field: str
    values: tuple[str, ...]
    """A picture belongs if it has any of them."""
    collection: str
    """The identity of the collection whose catalogue is meant. Another may use the same field in another sense."""

    def verdicts(self, snapshot: Snapshot) -> Verdicts:
        verdicts = np.zeros(len(snapshot), np.int8)
        if snapshot.identity == self.collection:
            verdicts -= snapshot.having(self.field)
            verdicts[snapshot.remember(self, lambda: snapshot.having(self.field, self.values))] = 1
        return verdicts
