"""How alike pictures are when no word says in what respect."""

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.registry import descriptors
from ladeca.descriptors import learned
from ladeca.parallel import in_runs

RESPECTS = (learned.subject.key, learned.motifs.key, learned.manner_mean.key)


class Overview:
    """Pictures as points: by subject and manner, or by the crafted descriptors where the network has not been."""

    def __init__(self, snapshot: Snapshot, needed: Integers) -> None:
        """`needed` are the pictures that must have a place. Any other without one lies at the centre."""
        self._table = table = snapshot.table
        seen = table[learned.subject.key].known
        crafted = [descriptor.key for descriptor in descriptors("pixels") if descriptor.linear]
        self._scalings = {}
        for key in RESPECTS if seen[needed].all() and seen.mean() > 0.9 else crafted:
            if len(values := table[key].take(snapshot.sample).values()):
                variance = values.var(axis=0)
                self._scalings[key] = (
                    values.mean(axis=0),
                    np.sqrt((variance + 0.1 * variance.mean() + 1e-8) * len(variance)),
                )

    def points(self, positions: Integers) -> Floats:
        blocks = []
        for key, (mean, spread) in self._scalings.items():
            column = self._table[key].take(positions)
            blocks.append(np.zeros((len(positions), len(mean)), np.float32))
            blocks[-1][column.known] = (column.values() - mean) / spread
        return np.hstack(blocks)

    def cosines(self, point: Floats, part: slice) -> Floats:
        """Of a run of pictures with a point of unit length, without a copy of their descriptors."""
        sums, start = np.zeros((2, part.stop - part.start), np.float32), 0
        for key, (mean, spread) in self._scalings.items():
            self._table[key].take(part).add_products(mean, 1 / spread, point[start : start + len(mean)], sums)
            start += len(mean)
        cosines: Floats = sums[0] / np.sqrt(sums[1] + np.float32(1e-6))
        return cosines


def likeness_to(snapshot: Snapshot, examples: Integers) -> Floats:
    """Each picture's mean cosine with the examples. They themselves come out on top."""
    overview = Overview(snapshot, examples)
    points = overview.points(examples)
    wanted = (points / np.sqrt(np.square(points).sum(axis=1, keepdims=True) + np.float32(1e-6))).mean(axis=0)
    found = in_runs(lambda part: overview.cosines(wanted, part), len(snapshot))
    found[examples] = found.max() + 1e-3
    return found
