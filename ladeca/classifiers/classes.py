"""The classes to tell apart, and which pictures are known to be in each."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers, Mask
from ladeca.collection.collection import Collection
from ladeca.collection.facets import check_field
from ladeca.collection.snapshot import Snapshot
from ladeca.errors import LadecaError, NotFoundError
from ladeca.progress import Progress, silent
from ladeca.wording import counted, did_you_mean, quoted
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

FEWEST_PICTURES = 5  # one for each fold
MOST_CLASSES = 50
UNLABELLED = -1

_THOUSANDS_OR_NOT = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


class Labelled(NamedTuple):
    """What a collection says about its pictures' classes."""

    names: tuple[str, ...]
    """Sorted."""
    targets: Integers
    """For each picture the index of its class, or UNLABELLED."""
    notes: list[str]
    """What was left out, and why."""
    votes: Floats | None = None
    """Shape (pictures, classes), where the classes come from votes."""


@dataclass(frozen=True)
class Classes:
    """Where the classes come from: a `field`, some `words`, or columns of `votes`."""

    field: str = ""
    """Each value of this catalogue column is a class."""
    only: Sequence[str] = ()
    """The values of the field to tell apart. By default, all that have enough pictures."""
    words: Sequence[str] = ()
    """Each word's members are a class. One word alone is told from the other pictures."""
    votes: Mapping[str, Sequence[str]] | None = None
    """For each class, the columns whose numbers add up to its votes. A picture is in the class that has the most."""

    def __post_init__(self) -> None:
        lists = self.only, self.words, *(self.votes.values() if isinstance(self.votes, Mapping) else ())
        if any(isinstance(names, str) for names in lists) or not isinstance(self.votes, Mapping | None):
            raise LadecaError(
                'Give names in lists, as in only=["Baroque", "Rococo"], words=["sea"] or '
                'votes={"glad": ["Awe", "Content"], "grim": ["Fear"]}.'
            )
        if sum(map(bool, (self.field, self.words, self.votes))) != 1:
            raise LadecaError("Say where the classes come from: one catalogue field, some words, or columns of votes.")
        if self.only and not self.field:
            raise LadecaError("Classes can be picked only from the values of a catalogue field.")
        if self.votes and len(self.votes) < 2:
            raise LadecaError("Votes need at least two columns, one for each class.")

    @property
    def title(self) -> str:
        return self.field or " / ".join(self.words or self.votes or ())

    def columns(self, art: Collection) -> list[str]:
        """The catalogue's columns from which the classes are taken, directly or through a word."""
        words = Vocabulary(art)
        rules = [word.lesson.rule for name in self.words if isinstance(word := words[name], Word)]
        counted_in = [column for columns in (self.votes or {}).values() for column in columns]
        return [*filter(None, [self.field]), *counted_in, *(rule.field for rule in rules if rule)]

    def catalogued(self, snapshot: Snapshot) -> Mask:
        """For each picture, whether the field is filled, be it with a class or with another value."""
        return snapshot.having(self.field)

    def labelled(self, art: Collection, progress: Progress = silent) -> Labelled:
        """Pictures that are in several classes at once are left out, and so are classes that are too small."""
        if self.field:
            return self._from_field(art)
        if self.votes:
            return _from_votes(art, self.votes)
        return _from_words(art, list(dict.fromkeys(self.words)), progress)

    def _from_field(self, art: Collection) -> Labelled:
        counts, notes = dict(art.field_values(self.field, limit=None)), list[str]()
        for value in self.only:
            if value not in counts:
                raise NotFoundError(f"No picture has “{value}” as its “{self.field}”.{did_you_mean(value, counts)}")
        names = list(dict.fromkeys(self.only)) or _common_values(counts, notes)
        notes += _spellings(names)
        snapshot = art.snapshot()
        members = {name: np.flatnonzero(snapshot.having(self.field, [name])) for name in names}
        return _settled(members, len(snapshot), notes, "with several of these values", all_needed=bool(self.only))


def _common_values(counts: Mapping[str, int], notes: list[str]) -> list[str]:
    """The values that can be classes. `counts` has the commonest first."""
    rare = {value: count for value, count in counts.items() if count < FEWEST_PICTURES}
    common = [value for value in counts if value not in rare]
    if rare and len(common) < 2:
        raise too_few(rare)
    if rare:
        notes.append(_left_out(rare))
    if len(common) > MOST_CLASSES:
        notes.append(f"Of the {len(common):,} classes, only the {MOST_CLASSES} commonest are used.")
    return common[:MOST_CLASSES]


def _spellings(names: Iterable[str]) -> list[str]:
    """Notes on classes that differ only in capitals, spaces or hyphens."""
    alike = defaultdict(list)
    for name in names:
        alike[re.sub(r"(?<=\w)[\s-]+", "", name.casefold())].append(name)
    advice = "count as different classes. If they are one, spell them alike in the catalogue."
    return [f"{quoted(spellings)} {advice}" for spellings in alike.values() if len(spellings) > 1]


def _left_out(names: Iterable[str]) -> str:
    return f"Left out, with fewer than {FEWEST_PICTURES} pictures: {quoted(names)}."


def _from_words(art: Collection, names: list[str], progress: Progress) -> Labelled:
    words = Vocabulary(art)
    snapshot = art.described([descriptor for name in names for descriptor in words[name].needs], progress)
    members = {name: words.membership(name, snapshot) for name in names}
    if len(names) == 1:
        members[f"not {names[0]}"] = ~members[names[0]]
    notes = [
        "The classes are your words' members, predicted ones too, so the accuracy measures agreement with the words."
    ]
    positions = {name: np.flatnonzero(belongs) for name, belongs in members.items()}
    return _settled(positions, len(snapshot), notes, "in several of these words", all_needed=True)


def _from_votes(art: Collection, votes: Mapping[str, Sequence[str]]) -> Labelled:
    snapshot = art.snapshot()
    totals = np.array([sum(_counts(art, snapshot, column) for column in columns) for columns in votes.values()])
    leading = np.isclose(totals, totals.max(axis=0)) & (totals > 0)
    members = {name: np.flatnonzero(leads) for name, leads in zip(votes, leading, strict=True)}
    labelled = _settled(members, len(snapshot), [], "with tied votes", all_needed=False)
    return labelled._replace(votes=totals[[list(votes).index(name) for name in labelled.names]].T)


def _counts(art: Collection, snapshot: Snapshot, column: str) -> Floats:
    """Each picture's votes in one column. An empty cell is no vote."""
    check_field(art.database, column)
    cells = art.database.read("SELECT picture, value FROM cells WHERE field = ?", column)
    counts = np.zeros(len(snapshot) + 1)  # the last takes pictures that are newer than the snapshot
    np.add.at(counts, snapshot.positions([picture for picture, _ in cells]), [_number(v, column) for _, v in cells])
    return counts[:-1]


def _number(cell: str, column: str) -> float:
    if _THOUSANDS_OR_NOT.fullmatch(cell):
        raise LadecaError(
            f"The column “{column}” holds “{cell}”, whose comma may mark thousands or decimals. "
            "Write thousands without a mark, and decimals with a point."
        )
    try:
        if 0 <= (number := float(cell.replace(",", "."))) < math.inf:
            return number
    except ValueError:
        pass
    raise LadecaError(f"The column “{column}” cannot be read as votes: it holds “{cell[:60]}”, which is no count.")


def _settled(members: Mapping[str, Integers], size: int, notes: list[str], torn: str, *, all_needed: bool) -> Labelled:
    if len(members) > MOST_CLASSES:
        raise LadecaError(f"A classifier can tell at most {MOST_CLASSES} classes apart. Choose fewer.")
    claims = np.bincount(np.concatenate(list(members.values())), minlength=size)
    own = {name: positions[claims[positions] == 1] for name, positions in members.items()}
    if several := int((claims > 1).sum()):
        notes.append(f"Left out: {counted(several, 'picture')} {torn}.")
    small = [name for name, positions in own.items() if len(positions) < FEWEST_PICTURES]
    if small and (all_needed or len(own) - len(small) < 2):
        raise too_few({name: len(own[name]) for name in small}, f"pictures {torn}" if several else "")
    if len(own) < 2:
        raise LadecaError(f"There is only the class {quoted(own)}. A classifier needs at least two to tell apart.")
    if small:
        notes.append(_left_out(small))
    names, targets = tuple(sorted(own.keys() - small)), np.full(size, UNLABELLED)
    for index, name in enumerate(names):
        targets[own[name]] = index
    return Labelled(names, targets, notes)


def too_few(counts: Mapping[str, int], not_counted: str = "") -> LadecaError:
    """The error for classes that cannot be learned and tested."""
    listed = ", ".join(f"“{name}” has {count}" for name, count in list(counts.items())[:4])
    more = f", and {counted(len(counts) - 4, 'more class', 'more classes')} as few" if len(counts) > 4 else ""
    aside = f" ({not_counted} do not count)" if not_counted else ""
    return LadecaError(
        f"Too few pictures: {listed}{more}{aside}. To be learned and tested, a class needs at least "
        f"{FEWEST_PICTURES}, and 20 or more are better. Label more pictures, or choose other classes."
    )
