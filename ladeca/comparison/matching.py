"""Matching two sets of elements: fixations, lines or colours.

Every element looks for its best counterpart in the other picture, in both directions, so a picture cannot score
well by holding a little of everything. Two elements agree by 1 / (1 + d²)², where d is the distance between
their traits.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.measures import packed
from ladeca.geometry import Line, Match, Region
from ladeca.parallel import kernel

SHOWN = 4
BLOCK = 256
"""Pictures matched at a time, so that their traits stay in the processor's cache."""
_FAR = np.float32(1e4)


@dataclass(frozen=True)
class Matching:
    """One respect in which the elements of two descriptors can be paired.

    A descriptor holds `count` rows. Each starts with its element's weight, which is 0 for padding.
    """

    count: int
    traits: Callable[[Floats], Floats]
    """From elements (N, count, columns) to traits (N, count, T), scaled so that 1 is a plain difference."""

    def __call__(self, prototypes: Floats, others: Floats) -> Floats:
        """The weighted mean agreement of all elements with their counterparts, from -1 to +1. Shape (P, N)."""
        shares, traits = self._prepare(prototypes)
        likeness = np.empty((len(prototypes), len(others)), np.float32)
        for start in range(0, len(others), BLOCK):
            other_shares, other_traits = self._prepare(others[start : start + BLOCK])
            block = np.zeros((len(prototypes), len(other_shares)), np.float32)
            _match(shares, traits, packed(other_shares.T), packed(other_traits.T), block)
            likeness[:, start : start + BLOCK] = block - 1
        return likeness

    def drawn(self, outline: Callable[[Floats], Region | Line]) -> Callable[[Floats, Floats], list[Match]]:
        """A function that names the pairs which add most to the score, with no element in two of them."""

        def matches(prototype: Floats, picture: Floats) -> list[Match]:
            both = np.stack([prototype, picture])
            shares, traits = self._prepare(both)
            costs = np.empty((self.count, self.count), np.float32)
            for element, row in zip(traits[0], costs, strict=True):
                _costs(element, packed(traits[1].T), row)
            qualities = _agreement(costs)
            best = (costs == costs.min(axis=1, keepdims=True)) | (costs == costs.min(axis=0))
            gains = qualities * np.add.outer(*shares) * (best & np.logical_and.outer(*shares))
            own, other = both.reshape(2, self.count, -1)
            found: list[Match] = []
            while len(found) < SHOWN and gains.any():
                i, j = divmod(int(gains.argmax()), self.count)
                found.append(Match(outline(own[i]), outline(other[j]), float(qualities[i, j])))
                gains[i] = gains[:, j] = 0
            return sorted(found, key=lambda match: -match.quality)

        return matches

    def _prepare(self, descriptors: Floats) -> tuple[Floats, Floats]:
        elements = packed(descriptors).reshape(len(descriptors), self.count, descriptors.shape[1] // self.count)
        weights = np.maximum(elements[..., 0], 0)
        weights[weights < 1e-3] = 0  # padding may come back from storage a rounding error away from 0
        traits = packed(self.traits(elements))
        traits[weights == 0] = _FAR
        return weights / weights.sum(axis=1, keepdims=True), traits


@kernel
def _match(shares: Floats, traits: Floats, other_shares: Floats, other_traits: Floats, sums: Floats) -> None:
    """The others come transposed, as (count, N) and (T, count, N), so that every inner loop runs along pictures."""
    count, pictures = other_shares.shape
    flat = other_traits.reshape(len(other_traits), count * pictures)
    costs, backward = np.empty(count * pictures, np.float32), np.empty(count * pictures, np.float32)
    forward = np.empty(pictures, np.float32)
    for p in range(len(shares)):
        backward[:] = np.inf
        for i in range(count):
            share = shares[p, i]
            if share == 0:
                continue
            _costs(traits[p, i], flat, costs)
            _lower(backward, costs)
            forward[:] = np.inf
            for j in range(count):
                _lower(forward, costs[j * pictures :])
            for n in range(pictures):
                sums[p, n] += share * _agreement(forward[n])
        for j in range(count):
            least = backward[j * pictures :]
            for n in range(pictures):
                sums[p, n] += other_shares[j, n] * _agreement(least[n])


@kernel
def _costs(element: Floats, others: Floats, costs: Floats) -> None:
    costs[:] = 0
    for t in range(len(element)):
        trait = element[t]
        for k in range(len(costs)):
            difference = trait - others[t, k]
            costs[k] += difference * difference


@kernel
def _lower(least: Floats, costs: Floats) -> None:
    for k in range(len(least)):
        least[k] = min(least[k], costs[k])


@kernel
def _agreement(cost: Floats) -> Floats:
    one = np.float32(1)
    return one / ((one + cost) * (one + cost))
