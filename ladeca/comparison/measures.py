"""Ways to turn descriptors (P, D) and (N, D) into likenesses (P, N) from -1 to +1.

Each pair is summed on its own, not by a matrix product, whose rounding would depend on the rest of the batch.
"""

import numpy as np

from ladeca.arrays import Floats
from ladeca.parallel import kernel


def nearness(prototypes: Floats, others: Floats, neutral: float) -> Floats:
    """+1 for equal values, 0 where their root mean square difference is `neutral`, and towards -1 beyond."""
    return _fade(_distances(prototypes, others, squared=True), neutral**2 * prototypes.shape[1])


def overlap(prototypes: Floats, others: Floats) -> Floats:
    """Histogram intersection of root shares: 2s - 1, where s is the share that two histograms have in common."""
    return 1 - _distances(_shares(prototypes), _shares(others), squared=False)


def shift(prototypes: Floats, others: Floats, neutral: float) -> Floats:
    """The earth mover's distance between root shares of ordered bins. 0 for a move by `neutral` of the range."""
    moved = _distances(_shares(prototypes).cumsum(axis=1), _shares(others).cumsum(axis=1), squared=False)
    return _fade(moved * moved, (neutral * (prototypes.shape[1] - 1)) ** 2)


def concordance(prototypes: Floats, others: Floats, about: float | None = None) -> Floats:
    """Whether values rise above and fall below their mean, or `about`, together: -1 for a pattern and its negative.

    This is a correlation that also minds amplitude. Patterns weaker than 0.01 count as flat, and so as alike.
    """
    first, second = (
        rows - (rows.mean(axis=1, keepdims=True) if about is None else about)
        for rows in (packed(prototypes), packed(others))
    )
    energies = np.square(first).sum(axis=1)[:, np.newaxis] + np.square(second).sum(axis=1)
    likeness: Floats = 1 - _distances(first, second, squared=True) / (energies + 0.01**2 * first.shape[1])
    return likeness


def packed(values: Floats) -> Floats:
    """The one kind of array that the kernels are compiled for."""
    return np.array(values, np.float32, order="C")


def _fade(squares: Floats, neutral: float) -> Floats:
    return 2 * neutral / (neutral + squares) - 1


def _shares(roots: Floats) -> Floats:
    squares = np.square(packed(roots))
    shares: Floats = squares / squares.sum(axis=1, keepdims=True)
    return shares


def _distances(prototypes: Floats, others: Floats, *, squared: bool) -> Floats:
    sums = np.empty((len(prototypes), len(others)), np.float32)
    _sum_differences(packed(prototypes), packed(others), squared, sums)
    return sums


@kernel
def _sum_differences(prototypes: Floats, others: Floats, squared: bool, sums: Floats) -> None:
    for n in range(len(others)):
        for p in range(len(prototypes)):
            total = np.float32(0)
            for d in range(others.shape[1]):
                difference = abs(prototypes[p, d] - others[n, d])
                total += difference * difference if squared else difference
            sums[p, n] = total
