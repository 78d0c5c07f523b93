"""Names for the kinds of array that pass between the layers, and sampling and ranking."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating]
Grades = NDArray[Any]
"""A signed number for each picture, positive where it belongs."""
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]


def sampled(positions: Integers, most: int) -> Integers:
    """All of them, or a seeded random sample if there are more than `most`. They keep their order."""
    if len(positions) <= most:
        return positions
    return positions[np.sort(np.random.default_rng(0).choice(len(positions), most, replace=False))]


def best_first(scores: Floats, positions: Integers) -> Integers:
    """Those positions by falling score, NaN last. Ties go by position.

    Score and position are sorted as one integer, which is ten times as fast as `argsort` for a million.
    """
    falling = np.float32(0) - scores[positions].astype(np.float32, copy=False)
    falling[np.isnan(falling)] = np.inf
    bits = falling.view(np.int32)
    bits ^= (bits >> 31) & np.int32(2**31 - 1)  # negative floats are in reverse order as integers
    keys = bits.astype(np.int64)
    keys <<= 32
    keys |= positions
    keys.sort()
    keys &= 2**32 - 1
    return keys
