"""The pictures as points, for judging many terms at once."""

import threading

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.collection.likeness import Overview
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.table import UNKNOWN
from ladeca.parallel import in_chunks
from ladeca.semantics.clustering import on_main_axes
from ladeca_indexes.phrases import ART_THEMES, leanings

DIMENSIONS = 192
NEIGHBOURS = 10
PICTURES_A_NEIGHBOUR = 40  # in a small collection, ten neighbours would reach into other categories
LANDMARKS = 6000
THEMES_WEIGHT = 0.5
CHUNK = 1024


class Places:
    """Unit vectors by subject and manner, each moved halfway to the mean of its nearest neighbours.

    So one judgement speaks for a neighbourhood. In a large collection the neighbours come from an even sample.
    A picture's leanings towards the common themes of art are added, since index terms mostly name subjects.
    They are indexed as an array is, by positions, and each is worked out when it is first asked for.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        everything = snapshot.images.positions
        self._placed = on_main_axes(Overview(snapshot, everything).points, everything, DIMENSIONS)
        self._landmarks = _unit(self._placed(everything[:: -(-len(everything) // LANDMARKS)]))
        self._leanings = leanings(snapshot, ART_THEMES)
        # Filled from the top, so that the rows not yet needed take no memory.
        self._kept = np.empty((len(snapshot), self._landmarks.shape[1] + len(ART_THEMES)), np.float32)
        self._rows, self._count = np.full(len(snapshot), UNKNOWN), 0
        self._lock = threading.Lock()

    def __getitem__(self, positions: Integers) -> Floats:
        with self._lock:
            if len(new := np.unique(positions[self._rows[positions] == UNKNOWN])):
                rows = self._count + np.arange(len(new))
                self._kept[rows] = in_chunks(self._worked_out, new, CHUNK).T
                self._rows[new], self._count = rows, self._count + len(new)
            return self._kept.take(self._rows[positions], axis=0)

    def _worked_out(self, positions: Integers) -> Floats:
        placed, count = (
            _unit(self._placed(positions)),
            min(NEIGHBOURS, len(self._landmarks) // PICTURES_A_NEIGHBOUR) + 1,
        )
        nearest = np.argpartition(placed @ self._landmarks.T, -count, axis=1)[:, -count:]
        smoothed = _unit(placed + self._landmarks[nearest].mean(axis=1))
        return _unit(np.hstack([smoothed, THEMES_WEIGHT * _unit(self._leanings(positions))])).T


def points_of(snapshot: Snapshot) -> Places:
    return snapshot.remember("points for indexing", lambda: Places(snapshot))


def _unit(points: Floats) -> Floats:
    unit: Floats = points / (np.linalg.norm(points, axis=1, keepdims=True) + np.float32(1e-6))
    return unit
