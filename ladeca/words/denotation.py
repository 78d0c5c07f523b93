"""What every kind of word can do: say which pictures of a collection belong to it."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Self

import numpy as np

from ladeca.arrays import Floats, Mask, best_first
from ladeca.collection.collection import Collection
from ladeca.collection.images import Image, Images
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.descriptor import Descriptor

CLOSEST = 100


class Denotation(ABC):
    """The base of frozen dataclasses with these fields."""

    name: str
    description: str
    chosen_representative: str | None

    @property
    @abstractmethod
    def needs(self) -> list[Descriptor]:
        """The descriptors of its extra functions, which a collection may have to compute first."""

    @abstractmethod
    def scores_in(self, snapshot: Snapshot) -> Floats:
        """As `scores`, for one revision of a collection. The array may be shared, so it is read-only."""

    def scores(self, art: Collection) -> Floats:
        """A score in [-1, 1] for each of `art.images`. It is above zero for members, and never zero."""
        return self.scores_in(art.described(self.needs)).copy()

    def members(self, art: Collection) -> Images:
        """The pictures that belong, best first."""
        return self.members_in(art.described(self.needs))

    def members_in(self, snapshot: Snapshot) -> Images:
        scores = self.scores_in(snapshot)
        return _ranked(snapshot, scores, scores >= 0)

    def others(self, art: Collection) -> Images:
        """The pictures that do not belong, the most closely related first."""
        snapshot = art.described(self.needs)
        scores = self.scores_in(snapshot)
        return _ranked(snapshot, scores, scores < 0)

    def closest(self, art: Collection, count: int = CLOSEST) -> Images:
        """The most closely related pictures, whether they belong or not."""
        return self.closest_in(art.described(self.needs), count)

    def closest_in(self, snapshot: Snapshot, count: int) -> Images:
        scores = self.scores_in(snapshot)
        least = np.partition(scores, -count)[-count] if 0 < count < len(scores) else -1
        return _ranked(snapshot, scores, scores >= least)[:count]

    def with_details(self, *, description: str | None = None, representative: Image | str | None = None) -> Self:
        """The same word with another description, or another picture (an image or an id) to stand for it."""
        chosen = representative.id if isinstance(representative, Image) else representative
        return replace(  # type: ignore[type-var]
            self,
            description=self.description if description is None else description.strip(),
            chosen_representative=chosen or self.chosen_representative,
        )


def _ranked(snapshot: Snapshot, scores: Floats, side: Mask) -> Images:
    return snapshot.images.at(best_first(scores, np.flatnonzero(side)))
