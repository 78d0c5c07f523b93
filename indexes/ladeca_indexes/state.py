"""What an index says at one moment: which pictures have which term, and on whose word."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.collection import Collection
from ladeca.collection.facets import values_of
from ladeca.collection.snapshot import Snapshot
from ladeca.semantics.extensions import Extensions
from ladeca.semantics.topology import Topology
from ladeca_indexes.journal import Journal
from ladeca_indexes.thesauri.temporary import Temporary
from ladeca_indexes.thesauri.thesauri import Thesauri

T = TypeVar("T")

CATALOGUE, USER, WORD = SOURCES = ("catalogue", "user", "word")
REJECTED, WITHDRAWN = "rejected", "withdrawn"

# The kinds of facts in the journal.
MARKS, UNSURE, FIELDS, TEMPORARY, CATEGORIES = "marks", "unsure", "fields", "temporary", "categories"

NOWHERE = np.empty(0, np.int64)


class Mark(NamedTuple):
    """The same thing said of some pictures and one term."""

    standing: str
    """One of the `SOURCES`, or REJECTED by the user, or WITHDRAWN where a guess has been taken back."""
    word: str
    time: str
    positions: Integers
    word_number: int = 0
    """It stays the same when the word is renamed."""


class State:
    """The catalogue is read as it is now. Whatever the journal says of a picture and a term goes before it."""

    def __init__(self, art: Collection, snapshot: Snapshot, journal: Journal) -> None:
        self.snapshot = snapshot
        self.thesauri = Thesauri(art.path, Temporary(journal.latest(TEMPORARY)))
        self.fields: dict[str, dict[str, list[str]]] = {}
        """For each field that holds terms, the terms that each of its values stands for."""
        said: dict[str, list[Mark]] = defaultdict(list)
        for field, thesaurus in journal.latest(FIELDS).items():
            self.fields[field] = read_values(art, self.thesauri, field, thesaurus)
            for uri, values in self.values_by_term(field).items():
                said[uri].append(Mark(CATALOGUE, "", "", np.flatnonzero(snapshot.having(field, values))))
        self._catalogued = {uri: np.concatenate([mark.positions for mark in marks]) for uri, marks in said.items()}
        for uri, mark, time in journal.facts(MARKS):
            positions = snapshot.present(mark["pictures"])
            said[uri].append(Mark(mark["standing"], mark["word"], time, positions, mark.get("word number", 0)))
        self.marks = {uri: _latest(marks, self._catalogued.get(uri, NOWHERE)) for uri, marks in said.items()}
        self._unsure = [(uri, snapshot.present(ids)) for uri, ids, _ in journal.facts(UNSURE)]
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept until the index or the collection changes."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(T, self._remembered[key])

    def values_by_term(self, field: str) -> dict[str, list[str]]:
        values = defaultdict(list)
        for value, uris in self.fields[field].items():
            for uri in uris:
                values[uri].append(value)
        return values

    def mask(self, positions: Iterable[Integers]) -> Mask:
        mask = np.zeros(len(self.snapshot), bool)
        for some in positions:
            mask[some] = True
        return mask

    def marked(self, uris: Iterable[str], *standings: str) -> Mask:
        """The pictures that have one of those standings with one of those very terms."""
        return self.mask(m.positions for uri in uris for m in self.marks.get(uri, ()) if m.standing in standings)

    def withdrawable(self, uri: str) -> Mask:
        """The guesses that can be taken back. One that has come back in the catalogue stays until she rejects it."""
        return self.marked([uri], WORD) & ~self.mask([self._catalogued.get(uri, NOWHERE)])

    @cached_property
    def used(self) -> list[str]:
        """The terms that some picture has."""
        return [uri for uri, marks in self.marks.items() if any(mark.standing in SOURCES for mark in marks)]

    @cached_property
    def below(self) -> dict[str, list[str]]:
        """For each used term and each of their ancestors, the used terms that it covers."""
        below = defaultdict(list)
        for uri in self.used:
            for above in self.thesauri.lineage(uri):
                below[above].append(uri)
        return dict(below)

    def members(self, uri: str, sources: Iterable[str] = SOURCES) -> Mask:
        """A picture with a term belongs to all of the term's ancestors too."""
        return self.marked(self.below.get(uri, ()), *sources)

    def barred(self, uri: str) -> Mask:
        """The pictures for which the user has rejected a term or one of its ancestors."""
        return self.marked(self.thesauri.lineage(uri), REJECTED)

    def settled(self, uri: str) -> Mask:
        """The pictures about which she is not to be asked again."""
        unsure = self.mask(positions for other, positions in self._unsure if other == uri)
        return unsure | self.barred(uri) | self.members(uri, [USER])

    @cached_property
    def topology(self) -> Topology:
        """Of the terms, with their ancestors. An ancestor that covers the same terms as another adds nothing."""
        uris = [*self.used, *{tuple(used): uri for uri, used in self.below.items() if len(used) > 1}.values()]
        uris = list(dict.fromkeys(uris))
        return Topology(Extensions(uris, map(self.members, uris), len(self.snapshot)), self.snapshot.images)


def read_values(art: Collection, thesauri: Thesauri, field: str, thesaurus: str) -> dict[str, list[str]]:
    """Each value of a field with its terms, or none. A label counts only in a named thesaurus, and if unambiguous."""
    keepers = [each for each in thesauri.all() if thesaurus in ("", each.name)]
    terms = {}
    for value in values_of(art.database, field):
        terms[value] = next(filter(None, (each.cited(value) for each in keepers)), [])
        if thesaurus and keepers and not terms[value] and len(labelled := keepers[0].labelled(value)) == 1:
            terms[value] = labelled
    return terms


def _without(positions: Integers, others: Integers) -> Integers:
    return positions[np.isin(positions, others, invert=True, kind="table")]


def _latest(marks: list[Mark], catalogued: Integers) -> list[Mark]:
    """Each picture stays only in the last mark that names it, but no guess goes before a verdict of the user's.

    The catalogue may have a term only because a guess was exported. Withdrawing that guess would make it pass for
    confirmed, so it stays a guess.
    """
    kept: list[Mark] = []
    decided = withdrawn = NOWHERE
    # A later guess was worked out while she gave her verdict in another tab.
    verdicts_last = sorted(marks, key=lambda mark: mark.standing in (USER, REJECTED))
    for mark in reversed(verdicts_last):
        positions = np.sort(_without(mark.positions, decided))
        positions = positions[np.diff(positions, prepend=-1) > 0]  # two old ids may lead to one picture
        if mark.standing == WITHDRAWN:
            withdrawn = np.concatenate([withdrawn, _without(positions, catalogued)])
            continue
        if mark.standing == WORD:
            positions = _without(positions, withdrawn)
        if len(positions):
            kept.append(mark._replace(positions=positions))
            decided = np.concatenate([decided, positions])
    return kept[::-1]
