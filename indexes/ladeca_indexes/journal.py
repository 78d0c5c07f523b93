"""The steps by which an index came to be. Nothing is overwritten, so each can be undone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ladeca.collection.database import timestamp
from ladeca.errors import LadecaError
from ladeca.words.history import Step
from ladeca.words.vocabulary import Vocabulary

FORMED = "formed"


class Fact(NamedTuple):
    key: str
    value: Any
    time: str


class Journal:
    def __init__(self, words: Vocabulary) -> None:
        self._words, self._database = words, words.art.database

    @property
    def head(self) -> int:
        """The latest step that counts. Numbers are never used twice, so it stands for the whole state."""
        return int(self._database.value("SELECT max(number) FROM index_steps WHERE NOT undone") or 0)

    @contextmanager
    def step(self, summary: str) -> Iterator[None]:
        """What is noted inside is saved, and undone, as one. Steps that had been undone are then gone."""
        with self._database.transaction():
            self._database.write("DELETE FROM index_facts WHERE step > ?", self.head)
            self._database.write("DELETE FROM index_steps WHERE undone")
            now = timestamp()
            self._database.write("INSERT INTO index_steps (time, summary) VALUES (?, ?)", now, summary)
            yield

    def note(self, kind: str, key: object, value: Any) -> None:
        self._database.write(
            "INSERT INTO index_facts VALUES (?, ?, ?, ?)", self.head, kind, str(key), json.dumps(value)
        )

    def note_formed(self, word: str) -> None:
        """Undoing the step will delete that word, and redoing it will restore it."""
        self.note(FORMED, self._words.number(word), True)

    def formed(self, word: str) -> bool:
        """Whether one of the steps formed that word."""
        return str(self._words.number(word)) in self.latest(FORMED)

    def facts(self, kind: str) -> list[Fact]:
        """Oldest first."""
        rows = self._database.read(
            """SELECT key, json, time FROM index_facts JOIN index_steps ON number = step
            WHERE kind = ? AND NOT undone ORDER BY step, index_facts.rowid""",
            kind,
        )
        return [Fact(key, json.loads(value), time) for key, value, time in rows]

    def latest(self, kind: str) -> dict[str, Any]:
        """The value that each key has now. Noting None removes a key."""
        values = {fact.key: fact.value for fact in self.facts(kind)}
        return {key: value for key, value in values.items() if value is not None}

    def history(self) -> list[Step]:
        """Oldest first. Steps after the current one have been undone."""
        head, rows = self.head, self._database.read("SELECT number, time, summary FROM index_steps ORDER BY number")
        return [Step(place, time, text, number == head) for place, (number, time, text) in enumerate(rows, 1)]

    def undo(self, seen: int | None = None) -> str:
        """Take back the latest step, and return its summary. `seen` is the `head` that the user has before her."""
        with self._database.transaction():
            self._check_seen(seen)
            if not (step := self.head):
                raise LadecaError("There is nothing to undo in the index.")
            for name in self._formed(step, deleted=False):
                del self._words[name]
            return self._mark(step, undone=True)

    def redo(self, seen: int | None = None) -> str:
        with self._database.transaction():
            self._check_seen(seen)
            if not (step := self._database.value("SELECT min(number) FROM index_steps WHERE undone")):
                raise LadecaError("There is nothing to redo in the index.")
            for name in self._formed(step, deleted=True):
                self._words.restore(name)
            return self._mark(step, undone=False)

    def _check_seen(self, seen: int | None) -> None:
        if seen not in (None, self.head):
            raise LadecaError("The index has changed since it was shown, perhaps in another tab. Look at it first.")

    def _mark(self, step: int, *, undone: bool) -> str:
        return str(
            self._database.write("UPDATE index_steps SET undone = ? WHERE number = ? RETURNING summary", undone, step)
        )

    def _formed(self, step: int, *, deleted: bool) -> list[str]:
        return self._database.column(
            """SELECT name FROM index_facts JOIN words ON number = CAST(key AS INTEGER)
            WHERE kind = ? AND index_facts.step = ? AND (deleted > 0) = ?""",
            *(FORMED, step, deleted),
        )
