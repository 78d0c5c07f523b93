"""Soft decision stumps: a comparison function's likeness to a prototype, against a threshold, with a weight."""

from dataclasses import dataclass

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.comparison.registry import ComparisonFunction, functions
from ladeca.descriptors.table import Table, common_width

Scaling = tuple[Floats, Floats]
"""The mean and the spread of a descriptor on a basis set."""


def soft_sign(x: Floats) -> Floats:
    """From -1 to +1, with a slope of 1 at zero."""
    return x / np.sqrt(1 + x * x)


def likeness(function: ComparisonFunction, prototypes: Table, pictures: Table, scaling: Scaling | None) -> Floats:
    """Shape (prototypes, pictures), with NaN where either lacks the descriptor."""
    key = function.descriptor.key
    one, other = prototypes[key], pictures[key]
    found = np.full((len(prototypes), len(pictures)), np.nan, np.float32)
    known = one.known, other.known
    if known[0].any() and known[1].any():
        common_width(key, (one.dimensions, other.dimensions))
        values = one.values(), other.values()
        if scaling:
            for side in values:
                side -= scaling[0]
                side /= scaling[1]
        if known[0].all() and known[1].all():
            return function(*values)
        found[np.ix_(*known)] = function(*values)
    return found


@dataclass(frozen=True, eq=False)
class Stumps:
    """All of a word's stumps on one comparison function."""

    function: str
    key: str
    """The descriptor that the function read when the word was formed."""
    scaling: Scaling | None
    prototypes: Integers
    thresholds: Floats
    softness: Floats
    weights: Floats

    def add_votes(self, votes: Floats, prototypes: Table, pictures: Table) -> None:
        """Add to `votes` (prototypes, pictures). A function that is unknown, missing or changed has a weight of 0."""
        function = functions().get(self.function)
        if function is None or function.descriptor.key != self.key or not len(self.prototypes):
            return
        used, which = np.unique(self.prototypes, return_inverse=True)
        found = likeness(function, prototypes.take(used), pictures, self.scaling)[which]
        cast = self.weights[:, None] * soft_sign((found - self.thresholds[:, None]) / self.softness[:, None])
        cast[np.isnan(cast)] = 0
        votes[used] += (which == np.arange(len(used))[:, None]).astype(np.float32) @ cast
