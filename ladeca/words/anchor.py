"""A word's anchor: one linear function of the stored descriptors, fitted to the word as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.records import catalogue_terms
from ladeca.descriptors.table import Column, Table

TERMS = catalogue_terms.key


@dataclass(frozen=True, eq=False)
class Anchor:
    weights: Mapping[str, Floats]
    """By descriptor key. For the catalogue's terms, shape (2, n): sorted hashes, and the weight of each."""
    centres: Mapping[str, float]
    """What each descriptor gives for the average picture of the basis set."""
    bias: float
    """The margin of that average picture."""

    def part(self, table: Table, key: str) -> Floats:
        """How far one descriptor moves each picture's margin. An unknown descriptor does not move it."""
        column, weights = table[key], self.weights[key]
        sums = term_sums(column, weights) if key == TERMS else column.dot(weights)
        return np.where(np.isnan(sums), np.float32(0), sums - np.float32(self.centres[key]))

    def margins(self, table: Table) -> Floats:
        """Zero is the line between belonging and not."""
        margins = np.full(len(table), self.bias, np.float32)
        for key in sorted(self.weights):
            margins += self.part(table, key)
        return margins


def term_indices(column: Column, terms: Floats) -> np.ndarray:
    """For each known picture and each of its terms, the index in the sorted `terms`; len(terms) if it is not there."""
    hashes = column.values()
    found = np.searchsorted(terms, hashes)
    return np.where(np.append(terms, np.nan)[found] == hashes, found, len(terms))


def term_sums(column: Column, weights: Floats) -> Floats:
    sums = np.full(len(column.rows), np.nan, np.float32)
    if column.known.any():
        sums[column.known] = np.append(weights[1], 0)[term_indices(column, weights[0])].sum(axis=1)
    return sums
