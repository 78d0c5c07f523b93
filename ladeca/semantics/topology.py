"""The topology that a vocabulary gives a collection. Its smallest elements, the cells, say all there is to say."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.images import Images
from ladeca.collection.references import Reference
from ladeca.errors import NotFoundError
from ladeca.semantics.extensions import Extensions, extensions
from ladeca.words.expressions import Expression, Name, Operation, written
from ladeca.words.vocabulary import Vocabulary

WORDS_A_PASS = 32


class Granularity(NamedTuple):
    """How finely a vocabulary tells pictures apart, by the sizes of their smallest covers."""

    mean: float
    """The size of the average picture's cell: 1 if every picture is told from every other."""
    median: float
    cells: int
    sizes: list[int]
    shares: list[float]
    """For each of `sizes`, the share of pictures whose cell is no larger. It is the curve to plot."""


@dataclass(frozen=True)
class Cell:
    """The pictures that have exactly the same words."""

    topology: "Topology"
    index: int
    """0 for the coarsest."""

    @property
    def size(self) -> int:
        return int(self.topology.sizes[self.index])

    @property
    def words(self) -> list[str]:
        return [self.topology.names[i] for i in np.flatnonzero(self.topology.signatures[self.index])]

    @property
    def label(self) -> str:
        """Its words, the rarest first, so that the beginning says most."""
        sets = self.topology.sets
        return " & ".join(sorted(self.words, key=lambda name: sets.sizes[sets.index[name]])) or "no word"

    @property
    def images(self) -> Images:
        return self.topology.images.at(self.topology.labels == self.index)

    @property
    def expression(self) -> str:
        """Its words, and as many negated ones as it takes to shut out every other picture. Empty without any words."""
        cells, names = self.topology.cells_of_words, self.topology.names
        own = self.topology.signatures[self.index]
        terms: list[Expression] = [Name(name) for name in self.words]
        rivals = np.bitwise_and.reduce(cells.bits[own], axis=0)
        bits = cells.bits
        while True:
            bits, rivals = bits.compress(rivals != 0, axis=1), rivals[rivals != 0]
            if not (counts := np.bitwise_count(bits & rivals).sum(axis=1) * ~own).any():
                break
            terms.append(Operation("~", (Name(names[counts.argmax()]),)))
            rivals &= ~bits[counts.argmax()]
        if not terms and names:  # no picture has any word
            terms.append(Operation("~", (Name(names[0]),)))
        return written(Operation("&", tuple(terms))) if terms else ""

    def __repr__(self) -> str:
        return f"<Cell of {self.size} images: {self.words}>"


class Topology:
    """Pictures are grouped by the words that they have. Combinations that no picture has never come up."""

    def __init__(self, sets: Extensions, images: Images) -> None:
        self.names = sets.names
        self.images = images
        self.sets = sets
        labels: Integers = np.zeros(sets.size, np.int64)
        for start in range(0, len(self.names), WORDS_A_PASS):
            bits = np.zeros(sets.size, np.uint32)
            for name in self.names[start : start + WORDS_A_PASS]:
                bits += bits
                bits += sets.members(name)
            labels = np.unique(labels << WORDS_A_PASS | bits, return_inverse=True)[1]
        sizes = np.bincount(labels)
        order = np.argsort(-sizes, kind="stable")
        self.sizes = sizes[order]
        """Of the cells, coarsest first."""
        self.labels = np.argsort(order)[labels]
        """The index of each picture's cell."""

    @cached_property
    def signatures(self) -> Mask:
        """Shape (cells, words)."""
        one_of_each = np.zeros(len(self.sizes), np.int64)
        one_of_each[self.labels] = np.arange(len(self.labels))
        rows = [self.sets.members(name)[one_of_each] for name in self.names]
        return np.array(rows, bool).reshape(len(self.names), len(self.sizes)).T

    @cached_property
    def cells_of_words(self) -> Extensions:
        """The same as bits."""
        return Extensions(self.names, self.signatures.T, len(self.sizes))

    @cached_property
    def cells(self) -> list[Cell]:
        """Coarsest first."""
        return [Cell(self, index) for index in range(len(self.sizes))]

    def cover_at(self, position: int) -> Cell:
        """The smallest cover of the picture at that position in the collection."""
        for place in np.flatnonzero(self.images.positions == position):
            return Cell(self, int(self.labels[place]))
        raise NotFoundError("That picture is not among those of this topology.")

    @property
    def granularity(self) -> Granularity:
        if not len(self.labels):
            return Granularity(0.0, 0.0, 0, [], [])
        covers = self.sizes[self.labels]
        sizes, counts = np.unique(covers, return_counts=True)
        shares = np.cumsum(counts) / len(covers)
        return Granularity(
            float(covers.mean()), float(np.median(covers)), len(self.sizes), sizes.tolist(), shares.tolist()
        )


def topology(words: Vocabulary, within: Images | None = None) -> Topology:
    """Of the whole vocabulary, on the collection or `within` some of its pictures."""
    sets, snapshot = extensions(words, within), words.snapshot()
    if within is not None:
        return Topology(sets, within)
    return snapshot.remember(("topology", sets), lambda: Topology(sets, snapshot.images[: sets.size]))


def smallest_cover(words: Vocabulary, picture: Reference) -> Cell:
    """The pictures that no combination of words can tell from this one."""
    return topology(words).cover_at(int(words.art.select(picture).positions[0]))
