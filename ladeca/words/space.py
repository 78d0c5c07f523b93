"""The space in which a word's anchor is fitted: descriptors standardised and smoothed on the basis set."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.collection.snapshot import SAMPLE_SIZE
from ladeca.descriptors.table import Table, common_width
from ladeca.words.examples import Example, table_of

NEIGHBOURS = 4
SMOOTHING = 300.0
VARIANCE_FLOOR = 0.1  # of the block's mean variance, so that a bin that is nearly always empty cannot shout


class Block(NamedTuple):
    """One descriptor's place in the space."""

    columns: slice
    mean: Floats
    spread: Floats
    gain: Floats
    """What a centred value is multiplied by."""


class Space:
    """Each block has zero mean on the basis set, and a mean squared length equal to its importance.

    The kernel is deformed by the Laplacian of the basis set's neighbour graph (Sindhwani, Niyogi and Belkin's
    point-cloud kernel), so that a word prefers to give neighbouring pictures like scores. It stays linear in the
    descriptors.
    """

    def __init__(self, basis: Sequence[Example], importances: Sequence[tuple[str, float]]) -> None:
        self.table = table_of(basis)
        self.blocks: dict[str, Block] = {}
        self.dimensions = 0
        for key, importance in importances:
            if block := self.block(key, importance):
                self.blocks[key], self.dimensions = block, block.columns.stop
        self.basis = self.features(self.table)
        self.gram = self.basis @ self.basis.T
        laplacian = _laplacian(self.gram) * SMOOTHING * len(basis) / SAMPLE_SIZE
        self._deformation = np.linalg.solve(np.eye(len(basis)) + laplacian @ self.gram, laplacian).astype(np.float32)
        lengths = np.diag(self.gram) - ((self.gram @ self._deformation) * self.gram).sum(axis=1)
        self._unit = np.float32(max(lengths.mean(), 1e-3))

    def block(self, key: str, importance: float) -> Block | None:
        """How a descriptor varies on the basis set. None if no picture there has it."""
        if not self.table[key].known.any():
            return None
        values = self.table[key].values()
        variance = values.var(axis=0)
        # A handful of pictures can agree by chance, and one picture has no variance at all.
        doubt = np.square(values).mean() / len(values) ** 2 + 1e-12
        spread = np.sqrt(variance + VARIANCE_FLOOR * variance.mean() + doubt)
        gain = np.float32((importance / len(variance)) ** 0.5) / spread
        return Block(slice(self.dimensions, self.dimensions + len(variance)), values.mean(axis=0), spread, gain)

    def features(self, table: Table) -> Floats:
        """Shape (pictures, dimensions). An unknown block stays at the mean, where it has no say."""
        features = np.zeros((len(table), self.dimensions), np.float32)
        for key, block in self.blocks.items():
            if (column := table[key]).known.any():
                common_width(key, (column.dimensions, len(block.mean)))
                features[column.known, block.columns] = (column.values() - block.mean) * block.gain
        return features

    def kernel(self, features: Floats, sampled: Sequence[int]) -> tuple[Floats, Floats]:
        """For some pictures followed by those of the basis set: their kernel, and what `weights` needs."""
        to_basis = np.concatenate([features @ self.basis.T, self.gram[sampled]])
        plain = np.empty((len(to_basis), len(to_basis)), np.float32)
        count = len(features)
        plain[:count, :count] = features @ features.T
        plain[:, count:] = to_basis[:, sampled]
        plain[count:, :count] = plain[:count, count:].T
        pull = to_basis @ self._deformation
        return (plain - pull @ to_basis.T) / self._unit, pull

    def weights(self, features: Floats, sampled: Sequence[int], pull: Floats, dual: Floats) -> Floats:
        """The weight of each feature, from the dual coefficients of the pictures given to `kernel`."""
        dual = dual.astype(np.float32) / self._unit
        on_basis = -dual @ pull
        on_basis[sampled] += dual[len(features) :]
        weights: Floats = dual[: len(features)] @ features + on_basis @ self.basis
        return weights


def _laplacian(gram: Floats) -> Floats:
    """Of the nearest-neighbour graph, scaled to give the mean squared difference across an edge."""
    count = len(gram)
    lengths = np.sqrt(np.diag(gram)) + 1e-6
    cosines = gram / np.outer(lengths, lengths) - 3 * np.eye(count)
    edges = np.zeros((count, count))
    np.put_along_axis(edges, np.argsort(-cosines, axis=1, kind="stable")[:, : min(NEIGHBOURS, count - 1)], 0.5, axis=1)
    edges += edges.T
    laplacian: Floats = (np.diag(edges.sum(axis=1)) - edges) / max(edges.sum(), 1)
    return laplacian


@lru_cache(maxsize=6)
def space_of(basis: tuple[Example, ...], importances: tuple[tuple[str, float], ...]) -> Space:
    """All the words of a collection share their basis set, and so their space."""
    return Space(basis, importances)
