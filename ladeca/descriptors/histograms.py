"""Histograms in which a value between two bins counts towards both, so that a small change stays small."""

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats
from ladeca.parallel import kernel


def soft_histogram(places: list[Floats], bins: tuple[int, ...], weights: Floats | None = None) -> Floats:
    """Sum weights on a grid of up to three axes, by linear interpolation.

    places: for each axis, where the samples lie, with bin i at i. They run from 0 to the last bin, or on a
    circular axis up to one step further, which is bin 0 again.
    """
    coordinates = np.zeros((4, places[0].size), np.float32)
    for axis, place in enumerate(places):
        coordinates[axis] = place.ravel()
    coordinates[3] = 1 if weights is None else weights.ravel()
    sums = np.zeros((*bins, 1, 1)[:3], np.float32)
    _accumulate(coordinates, sums)
    return sums.reshape(bins)


def graded_histogram(values: Floats, bins: int, weights: Floats | None = None) -> Floats:
    """A soft histogram whose first bin lies at 0 and whose last at 1. Values beyond count towards those."""
    return soft_histogram([np.clip(values, 0, 1) * (bins - 1)], (bins,), weights)


def root_shares(counts: ArrayLike) -> Floats:
    """The square root of each bin's share, which keeps small bins alive in one byte. No counts give even shares."""
    padded = np.asarray(counts, np.float32).ravel() + np.float32(1e-6)
    roots: Floats = np.sqrt(padded / padded.sum())
    return roots


@kernel
def _accumulate(coordinates: Floats, sums: Floats) -> None:
    for sample in range(coordinates.shape[1]):
        i, next_i, u = _between(coordinates[0, sample], sums.shape[0])
        j, next_j, v = _between(coordinates[1, sample], sums.shape[1])
        k, next_k, w = _between(coordinates[2, sample], sums.shape[2])
        weight = coordinates[3, sample]
        for row, part in ((i, weight * (1 - u)), (next_i, weight * u)):
            sums[row, j, k] += part * (1 - v) * (1 - w)
            if v > 0 or w > 0:
                sums[row, j, next_k] += part * (1 - v) * w
                sums[row, next_j, k] += part * v * (1 - w)
                sums[row, next_j, next_k] += part * v * w


@kernel
def _between(place: float, bins: int) -> tuple[int, int, float]:
    below = min(max(int(place), 0), bins - 1)
    return below, below + 1 if below + 1 < bins else 0, min(max(place - below, 0.0), 1.0)
