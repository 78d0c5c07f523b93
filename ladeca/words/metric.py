"""The inner product under which an anchor is fitted, learned from the basis set's neighbour graph.

In each view of a picture, the directions in which neighbours differ are shrunk. That is a Laplacian penalty on each
view's share of the score (Sindhwani, Niyogi and Belkin's point-cloud kernel), so a word prefers to give neighbours
like scores. It stays linear in the descriptors.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh

from ladeca.arrays import Floats
from ladeca.collection.snapshot import SAMPLE_SIZE

NEIGHBOURS = 4
DIRECTIONS = 96  # in each view; the others are shrunk too little to pay for
REGRESSION_RIDGE = 2.0


class Points(NamedTuple):
    """The inner product of two pictures is that of their `whole` less that of their `rough`."""

    whole: Floats
    rough: Floats


class Metric:
    def __init__(self, basis: Floats, views: Sequence[slice], smoothing: Sequence[float], guide: slice) -> None:
        """`views` are columns of the basis set's features, each with its `smoothing`. `guide` tells the neighbours."""
        laplacian = _laplacian(basis[:, guide] @ basis[:, guide].T) * len(basis) / SAMPLE_SIZE
        root = np.linalg.cholesky(laplacian + 1e-9 * np.eye(len(basis))).astype(np.float32)
        self._views = views
        self._directions = [
            _rough_directions(basis[:, view], root * strength**0.5)
            for view, strength in zip(views, smoothing, strict=True)
        ]
        self._stretch = np.ones(basis.shape[1], np.float32)
        total = max(float(np.square(basis).sum(axis=1).mean()), 1e-3)
        for view, directions in zip(views, self._directions, strict=True):
            length, lost = (float(np.square(x).sum()) for x in (basis[:, view], basis[:, view] @ directions))
            self._stretch[view] = ((length + 1e-9) / (length - lost + 1e-9) / total) ** 0.5  # it keeps its importance
        self._basis = self.points(basis)
        self._gram = _products(self._basis, self._basis)

    def points(self, features: Floats) -> Points:
        whole = features * self._stretch
        rough = [whole[:, view] @ directions for view, directions in zip(self._views, self._directions, strict=True)]
        return Points(whole, np.hstack([np.empty((len(whole), 0), np.float32), *rough]))

    def kernel(self, points: Points, sampled: Sequence[int]) -> Floats:
        """Among some pictures, followed by those `sampled` from the basis set in rising order."""
        across = _products(points, self._up_to(sampled))[:, sampled]
        return np.block([[_products(points, points), across], [across.T, self._gram[sampled][:, sampled]]])

    def weights(self, points: Points, sampled: Sequence[int], dual: Floats) -> Floats:
        """The weight of each feature, from the dual coefficients of the pictures given to `kernel`."""
        own, basis = dual[: len(points.whole)].astype(np.float32), self._up_to(sampled)
        on_basis = np.zeros(len(basis.whole), np.float32)
        on_basis[sampled] = dual[len(own) :]
        whole, rough = (own @ mine + on_basis @ theirs for mine, theirs in zip(points, basis, strict=True))
        for view, directions in zip(self._views, self._directions, strict=True):
            amounts, rough = np.split(rough, [directions.shape[1]])
            whole[view] -= directions @ amounts
        weights: Floats = whole * self._stretch
        return weights

    def regression(self, targets: Floats) -> Floats:
        """The weight of each feature in a ridge regression on a value for each picture of the basis set."""
        return self.weights(self._basis, [], self._ridge_inverse @ targets)

    @cached_property
    def _ridge_inverse(self) -> Floats:
        return np.linalg.inv(self._gram + REGRESSION_RIDGE * np.eye(len(self._gram)))

    def _up_to(self, sampled: Sequence[int]) -> Points:
        """The basis set as far as it is needed, without a copy."""
        return Points(*(part[: max(sampled, default=-1) + 1] for part in self._basis))


def _products(one: Points, other: Points) -> Floats:
    return one.whole @ other.whole.T - one.rough @ other.rough.T


def _rough_directions(view: Floats, root: Floats) -> Floats:
    """Shape (dimensions, directions): where neighbours differ most, each as long as the root of its shrinkage."""
    differences = root.T @ view
    differences /= np.sqrt(np.square(view).sum(axis=1).mean()) + np.float32(1e-9)
    first = max(len(view) - DIRECTIONS - 1, 0)
    roughness, mixes = eigh(differences @ differences.T, subset_by_index=(first, len(view) - 1))
    roughness = roughness.clip(min=0)
    shrinkage = (roughness - roughness[0]) / (1 + roughness)  # beyond what the directions left out would get
    directions: Floats = differences.T @ (mixes * np.sqrt(shrinkage / (roughness + np.float32(1e-6))))[:, 1:]
    return directions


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
