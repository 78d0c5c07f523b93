"""Which pictures are copies of each other. A classifier that is tested on a copy of what it learned seems too good."""

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.method import side_by_side
from ladeca.collection.likeness import Overview
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import blur, shrink

SIDE = 24
SAME_PATTERN = 0.8
SAME_WORK = 0.75
CHUNK = 1024


@descriptor(compact=True, lazy=True)
def fingerprint(picture: Picture) -> Floats:
    """Where it is lighter or darker than its surroundings. Size, tint and compression hardly change that."""
    grey = shrink(cv2.cvtColor(picture.square, cv2.COLOR_RGB2GRAY).astype(np.float32), SIDE, SIDE)
    # The root keeps one strong form, such as a head on a dark ground, from outweighing all else.
    detail = grey - blur(grey, 2)
    pattern: Floats = np.sign(detail) * np.sqrt(np.abs(detail))
    return pattern


def duplicate_groups(snapshot: Snapshot, positions: Integers) -> Integers:
    """A number for each picture, which it shares with its copies. The snapshot must have their fingerprints.

    Copies have the same fingerprint. A crop, a mirror image or a second version has not, but it and its original are
    each other's nearest picture, and very near. Joining two pictures wrongly only makes a test a little harder.
    """
    patterns = _unit(np.nan_to_num(side_by_side(snapshot.table.take(positions), [fingerprint])))
    points = _unit(Overview(snapshot, positions).points(positions))
    rows = np.arange(len(positions))
    pairs, nearest = [], rows.copy()
    for part in np.array_split(rows, -(-len(rows) // CHUNK)):
        first, second = np.nonzero(patterns[part] @ patterns.T >= SAME_PATTERN)
        pairs.append(np.stack([part[first], second]))
        cosines = points[part] @ points.T
        cosines[np.arange(len(part)), part] = SAME_WORK  # so that a picture with none as near finds itself
        nearest[part] = cosines.argmax(axis=1)
    links = np.hstack([*pairs, np.stack([rows, nearest])[:, nearest[nearest] == rows]])
    graph = coo_array((np.ones(links.shape[1], bool), tuple(links)), shape=(len(rows), len(rows)))
    groups: Integers = connected_components(graph, directed=False)[1]
    return groups


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return units
