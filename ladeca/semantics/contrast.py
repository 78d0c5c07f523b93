"""One vocabulary on two collections, or two parts of one: what each has more of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from ladeca.collection.collection import Collection
from ladeca.collection.images import Images
from ladeca.collection.snapshot import Snapshot
from ladeca.comparison.learned import cosine
from ladeca.comparison.registry import descriptors
from ladeca.descriptors import learned
from ladeca.descriptors.descriptor import Descriptor
from ladeca.errors import LadecaError
from ladeca.parallel import one_thread
from ladeca.progress import Progress, silent
from ladeca.wording import counted, quoted
from ladeca.words.compound import AnyWord
from ladeca.words.examples import Example
from ladeca.words.space import space_of
from ladeca.words.vocabulary import Vocabulary

SAMPLE = 300
STRANGE = 0.1
"""A picture is strange if it is further from the basis set than all but this share of the set's own pictures."""
TOO_STRANGE = 0.35


class Side(NamedTuple):
    art: Collection
    within: Images | None = None
    """Only these of its pictures."""
    label: str = ""
    untouched: bool = False
    """Nothing is stored in its collection: words do without the descriptors that it lacks."""

    @property
    def images(self) -> Images:
        return self.art.images if self.within is None else self.within

    @property
    def name(self) -> str:
        return self.label or self.art.name

    def snapshot(self, needs: Iterable[Descriptor] = ()) -> Snapshot:
        return self.art.snapshot() if self.untouched else self.art.described(needs)

    def members(self, word: AnyWord) -> Images:
        """Best first."""
        return self.ranked(word, self.snapshot(word.needs))

    def ranked(self, word: AnyWord, snapshot: Snapshot) -> Images:
        members = word.members_in(snapshot)
        return members if self.within is None else members.at(np.isin(members.positions, self.within.positions))


@dataclass(frozen=True)
class Difference:
    word: str
    counts: tuple[int, int]
    shares: tuple[float, float]
    unlike_basis: tuple[bool, bool]
    """Whether a side is so unlike the pictures among which the word was formed that its count is doubtful."""
    _rankings: Sequence[Callable[[], Images]] = field(repr=False, compare=False)

    @cached_property
    def members(self) -> tuple[Images, Images]:
        """On each side, best first. They are ranked only when they are looked at."""
        return self._rankings[0](), self._rankings[1]()


class Contrast(NamedTuple):
    differences: list[Difference]
    """The largest difference in share first."""
    warnings: list[str]


def contrast(
    words: Mapping[str, AnyWord], first: Side | Collection, second: Side | Collection, progress: Progress = silent
) -> Contrast:
    sides = [side if isinstance(side, Side) else Side(side) for side in (first, second)]
    for side in sides:
        if not len(side.images):
            raise LadecaError(f"There are no pictures in “{side.name}” to compare.")
    known: dict[tuple[tuple[Example, ...], int], bool] = {}

    def unlike(basis: tuple[Example, ...], index: int) -> bool:
        if (basis, index) not in known:
            known[basis, index] = strangeness(basis, sides[index]) > TOO_STRANGE
        return known[basis, index]

    def doubtful(word: AnyWord, index: int) -> bool:
        return any(unlike(part.lesson.basis, index) for part in word.simple_parts)

    inside = [None if side.within is None else np.sort(side.within.positions) for side in sides]

    def members(word: AnyWord, index: int, snapshot: Snapshot) -> int:
        if isinstance(words, Vocabulary) and sides[index].art is words.art and not sides[index].untouched:
            belongs = words.membership(word.name, snapshot)
        else:
            belongs = word.scores_in(snapshot) >= 0
        return int(np.count_nonzero(belongs if inside[index] is None else belongs[inside[index]]))

    differences: list[Difference] = []
    for word in words.values():
        progress("Applying the words", len(differences), len(words))
        snapshots = [side.snapshot(word.needs) for side in sides]
        a, b = (members(word, index, snapshot) for index, snapshot in enumerate(snapshots))
        shares = a / len(sides[0].images), b / len(sides[1].images)
        rankings = [partial(side.ranked, word, snapshot) for side, snapshot in zip(sides, snapshots, strict=True)]
        differences.append(Difference(word.name, (a, b), shares, (doubtful(word, 0), doubtful(word, 1)), rankings))
    warnings = [
        f"The pictures of “{side.name}” are unlike those among which {count} of the {len(differences)} words were "
        "formed. Look at what those words find there before you trust their counts."
        for index, side in enumerate(sides)
        if (count := sum(difference.unlike_basis[index] for difference in differences))
    ]
    by_network = any(part.uses_network for word in words.values() for part in word.simple_parts)
    for side in sides:
        unseen = side.snapshot().undescribed(learned.subject)[side.images.positions].sum()
        if by_network and unseen:
            warnings.append(
                f"The SigLIP model has yet to study {counted(int(unseen), 'picture')} of “{side.name}”, "
                "so the counts there are rough, and will change."
            )
        lacking = [
            name for name, word in words.items() if any(side.snapshot().undescribed(d).any() for d in word.needs)
        ]
        if side.untouched and lacking:
            warnings.append(
                f"“{side.name}” has not been measured by the extra functions of {quoted(lacking)}, "
                "so those counts do without them."
            )
    return Contrast(sorted(differences, key=lambda d: -abs(d.shares[0] - d.shares[1])), warnings)


@one_thread
def strangeness(basis: tuple[Example, ...], side: Side) -> float:
    """The share of a side's pictures that have no near neighbour in a basis set. For more of the same it is STRANGE."""
    positions = np.sort(side.images.positions)
    pictures = side.snapshot().table.take(positions[:: -(-len(positions) // SAMPLE)])
    seen = pictures[learned.subject.key].known.all() and all(learned.subject.key in example.rows for example in basis)
    space = space_of(basis, tuple((d.key, 1.0) for d in descriptors("network" if seen else "pixels") if d.linear))
    if len(basis) < 2:
        return 1.0
    among_themselves = np.sort(cosine(space.basis, space.basis), axis=1)[:, -2]
    nearest = cosine(space.features(pictures), space.basis).max(axis=1)
    return float((nearest < np.quantile(among_themselves, STRANGE)).mean())
