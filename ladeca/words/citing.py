"""For citing: who says that each member belongs, and dated editions that freeze a word with its members."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Mask
from ladeca.collection.database import timestamp
from ladeca.collection.snapshot import Snapshot
from ladeca.errors import NotFoundError
from ladeca.wording import counted
from ladeca.words.bundles import bundled, unbundled
from ladeca.words.compound import AnyWord
from ladeca.words.shelf import Shelf
from ladeca.words.vocabulary import Vocabulary


class Counts(NamedTuple):
    """A word's members, by who says that they belong. The four add up to all of them."""

    confirmed: int
    catalogued: int
    predicted: int
    unsure: int
    """Predicted members that the user has looked at and could not decide."""

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {kind}" for kind, count in self._asdict().items() if count) or "no members"


def standings(word: AnyWord, snapshot: Snapshot) -> dict[str, Mask]:
    """The members of each standing in `Counts`. A compound's is confirmed if that follows from her judgements alone."""
    confirmed = word.graded(lambda part: part.lesson.judgements(snapshot)) > 0
    known = word.graded(lambda part: part.lesson.verdicts(snapshot)) > 0
    unsure = np.isin(np.arange(len(snapshot)), snapshot.present([i for part in word.simple_parts for i in part.unsure]))
    guessed = (word.scores_in(snapshot) >= 0) & ~known
    return dict(zip(Counts._fields, (confirmed, known & ~confirmed, guessed & ~unsure, guessed & unsure), strict=True))


def counts(words: Vocabulary, expression: str) -> Counts:
    word = words.resolve(expression)
    return Counts(*(int(mask.sum()) for mask in standings(word, words.art.described(word.needs)).values()))


@dataclass(frozen=True)
class Edition:
    """Nothing that happens to the word or the collection afterwards changes it."""

    number: int
    """From 1, for each word."""
    time: str
    note: str
    word: AnyWord = field(repr=False)
    members: dict[str, str] = field(repr=False)
    """Each member's id and standing, best first."""

    @property
    def counts(self) -> Counts:
        standing = list(self.members.values())
        return Counts(*(standing.count(kind) for kind in Counts._fields))

    @property
    def citation(self) -> str:
        members = counted(len(self.members), "picture")
        return f"“{self.word.name}”, edition {self.number} of {self.time[:10]}: {members} ({self.counts})."


def freeze(words: Vocabulary, name: str, note: str = "") -> Edition:
    """Keep a dated edition of a word as it is now."""
    word, database = words[name], words.art.database
    snapshot = words.art.described(word.needs)
    ranked = word.members_in(snapshot)
    standing = np.argmax([mask[ranked.positions] for mask in standings(word, snapshot).values()], axis=0)
    members = {id_: Counts._fields[index] for id_, index in zip(ranked.ids, standing, strict=True)}
    with database.transaction():
        bundle = bundled([word], words.art.companion(Shelf).put)
        now = timestamp()
        database.write(
            "INSERT INTO editions (word, time, note, bundle, members) VALUES (?, ?, ?, ?, ?)",
            *(words.number(name), now, note.strip(), json.dumps(bundle), json.dumps(members)),
        )
        return editions(words, name)[-1]


def editions(words: Vocabulary, name: str) -> list[Edition]:
    """Oldest first."""
    query = "SELECT time, note, bundle, members FROM editions WHERE word = ? ORDER BY number"
    found: list[Edition] = []
    for time, note, bundle, members in words.art.database.read(query, words.number(name)):
        *_, word = unbundled(json.loads(bundle), words.art.companion(Shelf).word).values()
        found.append(Edition(len(found) + 1, time, note, word, json.loads(members)))
    return found


def edition(words: Vocabulary, name: str, number: int) -> Edition:
    kept = editions(words, name)
    if not 1 <= number <= len(kept):
        raise NotFoundError(f"“{name}” has no edition {number}. It has {counted(len(kept), 'edition')}.")
    return kept[number - 1]
