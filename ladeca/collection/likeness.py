"""How alike pictures are when no word says in what respect."""

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.learned import cosine
from ladeca.comparison.registry import descriptors
from ladeca.descriptors import learned
from ladeca.parallel import in_chunks

CHUNK = 4096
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


def likeness_to(snapshot: Snapshot, examples: Integers) -> Floats:
    """Each picture's mean cosine with the examples. They themselves come out on top."""
    overview = Overview(snapshot, examples)
    wanted = overview.points(examples)
    found = in_chunks(lambda part: cosine(wanted, overview.points(part)).mean(axis=0), np.arange(len(snapshot)), CHUNK)
    found[examples] = found.max() + 1e-3
    return found
