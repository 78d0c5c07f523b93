"""A word's anchor: one linear function of the stored descriptors, fitted to the word as a whole."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.records import catalogue_terms
from ladeca.descriptors.table import Column, Table, common_width

TERMS = catalogue_terms.key


@dataclass(frozen=True, eq=False)
class Anchor:
    weights: Mapping[str, Floats]
    """By descriptor key. For the catalogue's terms, shape (2, n): sorted hashes, and the weight of each."""
    centres: Mapping[str, float]
    """What each descriptor gives for the average picture of the basis set."""
    bias: float
    """The margin of that average picture."""
    without_record: float = 1.0
    """Where a picture has no record, the other parts are multiplied by this, to stand in for the terms' part."""

    def gains(self, table: Table) -> Floats:
        """What each picture's parts are multiplied by."""
        known = table[TERMS].known if TERMS in self.weights else np.ones(len(table), bool)
        return np.where(known, np.float32(1), np.float32(self.without_record))

    def part(self, table: Table, key: str) -> Floats:
        """How far one descriptor moves each picture's margin. An unknown descriptor does not move it."""
        return self._sum(table, [key])

    def _sum(self, table: Table, keys: Iterable[str]) -> Floats:
        sums = np.zeros(len(table), np.float32)
        for key in keys:
            column, weights, centre = table[key], self.weights[key], self.centres[key]
            if key != TERMS:
                column.add_dot(weights, centre, sums)
            elif column.known.any():
                sums[column.known] += np.append(weights[1], 0)[term_indices(column, weights[0])].sum(axis=1) - centre
        return sums

    def margins(self, table: Table) -> Floats:
        """Zero is the line between belonging and not."""
        return self._sum(table, sorted(self.weights)) * self.gains(table) + np.float32(self.bias)


def joint_margins(anchors: Sequence[Anchor], table: Table) -> Floats:
    """Shape (anchors, pictures): the `margins` of each, by one matrix product for each descriptor."""
    margins = np.zeros((len(table), len(anchors)), np.float32) + np.array([a.bias for a in anchors], np.float32)
    for key in sorted({key for anchor in anchors for key in anchor.weights}):
        column, users = table[key], [index for index, anchor in enumerate(anchors) if key in anchor.weights]
        if key != TERMS and column.known.any():
            common_width(key, (column.dimensions, *(len(anchors[index].weights[key]) for index in users)))
            weights, centres = (
                np.zeros((len(anchors), column.dimensions), np.float32),
                np.zeros(len(anchors), np.float32),
            )
            for index in users:
                weights[index], centres[index] = anchors[index].weights[key], anchors[index].centres[key]
            margins[slice(None) if column.known.all() else column.known] += column.values() @ weights.T - centres
    for index, anchor in enumerate(anchors):
        if TERMS in anchor.weights:
            margins[:, index] = anchor.margins(table)
    return margins.T


def term_indices(column: Column, terms: Floats) -> np.ndarray:
    """For each known picture and each of its terms, the index in the sorted `terms`; len(terms) if it is not there."""
    hashes = column.values()
    found = np.searchsorted(terms, hashes)
    return np.where(np.append(terms, np.nan)[found] == hashes, found, len(terms))
