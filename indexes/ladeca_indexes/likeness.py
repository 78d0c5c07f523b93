"""The pictures as points, for judging many terms at once."""

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.collection.likeness import Overview
from ladeca.collection.snapshot import Snapshot
from ladeca.parallel import in_chunks
from ladeca.semantics.clustering import reduced_points
from ladeca_indexes.phrases import ART_THEMES, leanings

DIMENSIONS = 192
NEIGHBOURS = 10
PICTURES_A_NEIGHBOUR = 40  # in a small collection, ten neighbours would reach into other categories
LANDMARKS = 6000
THEMES_WEIGHT = 0.5
CHUNK = 1024


def points_of(snapshot: Snapshot) -> Floats:
    """Unit vectors by subject and manner, each moved halfway to the mean of its nearest neighbours.

    So one judgement speaks for a neighbourhood. In a large collection the neighbours come from an even sample.
    A picture's leanings towards the common themes of art are added, since index terms mostly name subjects.
    """

    def compute() -> Floats:
        everything = snapshot.images.positions
        placed = _unit(reduced_points(Overview(snapshot, everything).points, everything, DIMENSIONS))
        landmarks = placed[:: -(-len(placed) // LANDMARKS)]
        count = min(NEIGHBOURS, len(landmarks) // PICTURES_A_NEIGHBOUR) + 1

        def smoothed(part: Integers) -> Floats:
            nearest = np.argpartition(placed[part] @ landmarks.T, -count, axis=1)[:, -count:]
            return _unit(placed[part] + landmarks[nearest].mean(axis=1)).T

        themes = THEMES_WEIGHT * _unit(leanings(snapshot, ART_THEMES))
        return _unit(np.hstack([in_chunks(smoothed, everything, CHUNK).T, themes]))

    return snapshot.remember("points for indexing", compute)


def _unit(points: Floats) -> Floats:
    unit: Floats = points / (np.linalg.norm(points, axis=1, keepdims=True) + np.float32(1e-6))
    return unit
