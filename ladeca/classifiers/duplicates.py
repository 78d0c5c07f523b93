"""Which pictures are copies of each other. A classifier that is tested on a copy of what it learned seems too good."""

import cv2
import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_array, vstack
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
MOST_VERSIONS = 4  # or a class of very similar pictures would be chained into one work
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

    Joining two pictures wrongly only makes a test a little harder, so doubtful pairs are joined.
    """
    patterns = _unit(np.nan_to_num(side_by_side(snapshot.table.take(positions), [fingerprint])))
    same = vstack([csr_array(patterns[part] @ patterns.T >= SAME_PATTERN) for part in _chunks(len(positions))])
    copies = connected_components(same, directed=False)[1]
    return _with_versions(copies, _unit(Overview(snapshot, positions).points(positions)))


def _with_versions(groups: Integers, points: Floats) -> Integers:
    """A crop, a mirror image or a replica has another fingerprint, but no picture is nearer to it than its original."""
    nearest, closeness = np.empty_like(groups), np.empty(len(groups))
    for part in _chunks(len(groups)):
        cosines = np.where(groups[part, np.newaxis] == groups, -1, points[part] @ points.T)
        nearest[part], closeness[part] = groups[cosines.argmax(axis=1)], cosines.max(axis=1)
    works = DisjointSet(groups.tolist())
    for row in np.argsort(-closeness, kind="stable")[: (closeness >= SAME_WORK).sum()]:
        pair = int(groups[row]), int(nearest[row])
        if sum(map(works.subset_size, pair)) <= MOST_VERSIONS:
            works.merge(*pair)
    return np.array([works[group] for group in groups.tolist()])


def _chunks(count: int) -> list[Integers]:
    return list(np.array_split(np.arange(count), -(-count // CHUNK)))


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return units
