"""Words' extensions in a reference set of pictures, as rows of bits, and the set-based relatedness R^S."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ladeca.arrays import Floats, Integers, Mask
from ladeca.collection.images import Images
from ladeca.progress import Progress, silent
from ladeca.words.vocabulary import Vocabulary

Bits = NDArray[np.uint64]
STRETCH = 512  # 64-bit units: so many of every set stay in the processor's cache, and their count fits 16 bits


def packed(members: Mask) -> Bits:
    bits = np.zeros(-(-len(members) // 64) * 8, np.uint8)
    bits[: -(-len(members) // 8)] = np.packbits(members)
    return bits.view(np.uint64)


class Extensions:
    """Named sets among `size` pictures."""

    def __init__(self, names: Sequence[str], members: Iterable[Mask], size: int) -> None:
        self.names = list(names)
        self.size = size
        self.index = {name: index for index, name in enumerate(self.names)}
        self.bits = np.array([packed(mask) for mask in members], np.uint64).reshape(len(names), -(-size // 64))

    def members(self, *names: str) -> Mask:
        """Of any of those sets."""
        union = np.bitwise_or.reduce(self.bits[[self.index[name] for name in names]], axis=0)
        return np.unpackbits(union.view(np.uint8), count=self.size).view(bool)

    def having(self, position: int) -> list[str]:
        """The sets in which that picture is."""
        inside = self.bits.view(np.uint8)[:, position // 8] & (128 >> position % 8)
        return [self.names[index] for index in np.flatnonzero(inside)]

    def times_in(self, names: Sequence[str]) -> Integers:
        """For each picture, in how many of those sets it is."""
        times = np.zeros(self.size, np.int32)
        for name in names:
            times += self.members(name)
        return times

    @cached_property
    def times_in_any(self) -> Integers:
        return self.times_in(self.names)

    def shared_with(self, bits: Bits) -> Integers:
        """How many members each set has in common with another one."""
        shared: Integers = np.bitwise_count(self.bits & bits).sum(axis=1, dtype=np.int64)
        return shared

    @cached_property
    def sizes(self) -> Integers:
        return self.shared_with(packed(np.ones(self.size, bool)))

    @cached_property
    def shared(self) -> Integers:
        """[a, b] is the number of pictures in both a and b."""
        upper = np.zeros((len(self.names), len(self.names)), np.int64)
        for start in range(0, self.bits.shape[1], STRETCH):
            part = self.bits[:, start : start + STRETCH].copy()
            for index, bits in enumerate(part):
                upper[index, index:] += np.bitwise_count(part[index:] & bits).sum(axis=1, dtype=np.uint16)
        return upper + np.triu(upper, 1).T

    @cached_property
    def relatedness(self) -> Floats:
        """[a, b] is R^S(a, b): the share of a's members that are b's too. It is 0 for a set without members."""
        return self.shared / np.maximum(self.sizes, 1)[:, None]

    @cached_property
    def closeness(self) -> Floats:
        """The mean of R^S in both directions."""
        return (self.relatedness + self.relatedness.T) / 2


def extensions(words: Vocabulary, within: Images | None = None, progress: Progress = silent) -> Extensions:
    """Of the whole vocabulary, in the whole collection or `within` some of its pictures."""
    snapshot, names = words.snapshot(progress), list(words)

    def members() -> Iterable[Mask]:
        for done, name in enumerate(names, 1):
            yield words.membership(name, snapshot)
            progress("Applying the words", done, len(names))

    whole = snapshot.remember(("extensions", words.state), lambda: Extensions(names, members(), len(snapshot)))
    if within is None:
        return whole
    return Extensions(whole.names, (whole.members(name)[within.positions] for name in whole.names), len(within))
