"""The space in which a word's anchor is fitted: descriptors standardised on the basis set."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.registry import descriptors
from ladeca.descriptors import learned
from ladeca.descriptors.table import Table, common_width
from ladeca.words.examples import Example, table_of
from ladeca.words.metric import Metric
from ladeca.words.stumps import Scaling

SMOOTHING = 300.0
# Neighbours in subject teach the other views much, as what differs between them there is mostly accident.
SUBJECT_SMOOTHING, GUIDED_SMOOTHING = 100.0, 1000.0
VARIANCE_FLOOR = 0.1  # of the block's mean variance, so that a bin that is nearly always empty cannot shout


class Block(NamedTuple):
    """One descriptor's place in the space."""

    columns: slice
    mean: Floats
    gain: Floats
    """What a centred value is multiplied by."""


class Space:
    """Each block has zero mean on the basis set, and a mean squared length equal to its importance."""

    def __init__(self, basis: Sequence[Example], importances: Sequence[tuple[str, float]]) -> None:
        self.table = table_of(basis)
        self.blocks: dict[str, Block] = {}
        self.dimensions = 0
        self._scalings: dict[str, Scaling | None] = {}
        self._network = {descriptor.key for descriptor in descriptors("network")}
        for key, importance in sorted(importances, key=lambda pair: pair[0] not in self._network):
            if scaling := self.scaling(key):
                mean, spread = scaling
                columns = slice(self.dimensions, self.dimensions + len(mean))
                self.blocks[key] = Block(columns, mean, np.float32((importance / len(mean)) ** 0.5) / spread)
                self.dimensions = columns.stop
        self.basis = self.features(self.table)

    def scaling(self, key: str) -> Scaling | None:
        """How a descriptor varies on the basis set. None if no picture there has it."""
        if key not in self._scalings:
            self._scalings[key] = _scaling(self.table[key].values()) if self.table[key].known.any() else None
        return self._scalings[key]

    def features(self, table: Table) -> Floats:
        """Shape (pictures, dimensions). An unknown block stays at the mean, where it has no say."""
        features = np.zeros((len(table), self.dimensions), np.float32)
        for key, block in self.blocks.items():
            if (column := table[key]).known.any():
                common_width(key, (column.dimensions, len(block.mean)))
                values = column.values()
                values -= block.mean
                values *= block.gain
                features[slice(None) if len(values) == len(table) else column.known, block.columns] = values
        return features

    def by_descriptor(self, flat: Floats) -> tuple[dict[str, Floats], dict[str, float]]:
        """A weight for each feature, as an anchor's weights and centres for the stored values."""
        weights: dict[str, Floats] = {key: flat[block.columns] * block.gain for key, block in self.blocks.items()}
        return weights, {key: float(weights[key] @ block.mean) for key, block in self.blocks.items()}

    @cached_property
    def metric(self) -> Metric:
        """Each of the network's blocks is a view of a picture, and all the other blocks together are one more."""
        views = [block.columns for key, block in self.blocks.items() if key in self._network]
        if (rest := views[-1].stop if views else 0) < self.dimensions:
            views.append(slice(rest, self.dimensions))
        if not (subject := self.blocks.get(learned.subject.key)):
            return Metric(self.basis, views, [SMOOTHING] * len(views), slice(None))
        smoothing = [SUBJECT_SMOOTHING if view == subject.columns else GUIDED_SMOOTHING for view in views]
        return Metric(self.basis, views, smoothing, subject.columns)


def _scaling(values: Floats) -> Scaling:
    variance = values.var(axis=0)
    # A handful of pictures can agree by chance, and one picture has no variance at all.
    doubt = np.square(values).mean() / len(values) ** 2 + 1e-12
    return values.mean(axis=0), np.sqrt(variance + VARIANCE_FLOOR * variance.mean() + doubt)


@lru_cache(maxsize=6)
def space_of(basis: tuple[Example, ...], importances: tuple[tuple[str, float], ...]) -> Space:
    """All the words of a collection share their basis set, and so their space."""
    return Space(basis, importances)
