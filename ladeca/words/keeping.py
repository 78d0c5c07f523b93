"""The words that are kept in a collection, each with a history that can be undone."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from typing import NamedTuple, TypeVar

from ladeca.collection.collection import Collection
from ladeca.collection.database import timestamp
from ladeca.errors import LadecaError, NotFoundError
from ladeca.wording import did_you_mean, quoted
from ladeca.words import expressions
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.history import Step, summary_of
from ladeca.words.members import forget_scores
from ladeca.words.names import checked_name, normal_name
from ladeca.words.shelf import Shelf
from ladeca.words.word import Word

W = TypeVar("W", bound=AnyWord)
DEEPEST_COMPOUND = 50
_TOO_DEEP = f"Compounds can be built on each other at most {DEEPEST_COMPOUND} deep."


class _Entry(NamedTuple):
    number: int
    step: int
    manifest: str
    formula: str | None
    """A compound's expression, with words' numbers for their names, so that renaming a part cannot break it."""


class KeptWords(MutableMapping[str, AnyWord]):
    """The part of a `Vocabulary` that saves, renames, deletes and undoes. It scores no picture."""

    def __init__(self, art: Collection) -> None:
        self.art = art
        self._database = art.database
        self._shelf = art.companion(Shelf)

    def _entries(self, condition: str = "1", *parameters: object) -> dict[str, _Entry]:
        rows = self._database.read(
            f"""SELECT name, words.number, step, manifest, formula FROM words
            JOIN steps ON word = words.number AND steps.number = step
            WHERE NOT deleted AND {condition} ORDER BY words.number""",
            *parameters,
        )
        return {name: _Entry(*entry) for name, *entry in rows}

    def _entry(self, name: str) -> _Entry:
        for entry in self._entries("name = ?", normal_name(name)).values():
            return entry
        raise NotFoundError(f"There is no word “{normal_name(name)}”.{did_you_mean(name, self)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._entries("name = ?", normal_name(name)))

    def __getitem__(self, name: str) -> AnyWord:
        with self._database.one_moment():
            return self._load(normal_name(name), self._entry(name), {}, ())

    def _load(self, name: str, entry: _Entry, loaded: dict[str, AnyWord], above: tuple[str, ...]) -> AnyWord:
        if name in above:
            circle = " → ".join(f"“{step}”" for step in (*above[above.index(name) :], name))
            raise LadecaError(f"A word cannot be a part of itself: {circle}.")
        if entry.formula is None:
            return self._shelf.word(name, entry.manifest)
        if len(above) >= DEEPEST_COMPOUND:
            raise LadecaError(_TOO_DEEP)
        if name not in loaded:
            tree = expressions.renamed(expressions.parse(entry.formula), self._name_of)
            names = dict.fromkeys(part.name for part in expressions.names_in(tree))
            parts = {part: self._load(part, self._entry(part), loaded, (*above, name)) for part in names}
            details = self._shelf.outline(entry.manifest)
            loaded[name] = Compound(name, tree, parts, details["description"], details["representative"])
        return loaded[name]

    def _name_of(self, number: str) -> str:
        ((name, deleted),) = self._database.read("SELECT name, deleted FROM words WHERE number = ?", int(number))
        if deleted:
            raise LadecaError(f"That needs the word “{name}”, which has been deleted. Restore it first.")
        return str(name)

    def numbers(self) -> dict[str, int]:
        """Each word's number in the database. Whatever is kept about a word goes by it, and so survives renaming."""
        return {name: entry.number for name, entry in self._entries().items()}

    def simple_names(self) -> list[str]:
        return list(self._entries("formula IS NULL"))

    def number(self, name: str) -> int:
        return self._entry(name).number

    @property
    def state(self) -> tuple[object, ...]:
        """Differs whenever any word does."""
        return tuple(self._entries().items())

    def version(self, name: str) -> str:
        """Differs whenever that word does."""
        return " ".join(map(str, self._entry(name)))

    def simple(self, name: str) -> Word:
        """The word of that name, which must have examples of its own."""
        word = self[name]
        if isinstance(word, Compound):
            raise LadecaError(
                f"“{word.name}” is a compound, {word.expression}, and has no examples of its own. "
                "Correct its parts, or convert it to a simple word."
            )
        return word

    def __setitem__(self, name: str, word: AnyWord) -> None:
        name = checked_name(name)
        if not isinstance(word, AnyWord):
            raise LadecaError(f"A vocabulary holds words, and {word!r} is none. `ladeca.form` makes one.")
        with self._database.transaction():
            if isinstance(word, Word):
                manifest, formula = self._shelf.put(word), None
            else:
                details = {"description": word.description, "representative": word.chosen_representative}
                manifest = self._shelf.put_outline(details)
                formula = expressions.written(expressions.renamed(word.tree, lambda n: str(self._entry(n).number)))
            entry = self._entries("name = ?", name).get(name)
            if entry and (entry.manifest, entry.formula) == (manifest, formula):
                return
            summary, step = summary_of(self[name] if entry else None, word), entry.step + 1 if entry else 1
            new = "INSERT INTO words (name, step) VALUES (?, 0) RETURNING number"
            number = entry.number if entry else self._database.write(new, name)
            self._database.write("DELETE FROM steps WHERE word = ? AND number >= ?", number, step)
            now = timestamp()
            self._database.write(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)", number, step, now, summary, manifest, formula
            )
            self._go_to(number, step)

    def _go_to(self, number: int, step: int) -> None:
        self._database.write("UPDATE words SET step = ? WHERE number = ?", step, number)
        self._check_compounds()

    def _check_compounds(self) -> None:
        """Raises, and so takes back the change, if a compound now lacks a part or is its own."""
        loaded: dict[str, AnyWord] = {}
        for name, entry in self._entries("formula IS NOT NULL").items():
            word = self._load(name, entry, loaded, ())
            if isinstance(word, Compound) and word.depth > DEEPEST_COMPOUND:
                raise LadecaError(_TOO_DEEP)

    def add(self, word: W) -> W:
        """Keep a new word under its own name, which must be free."""
        with self._database.transaction():
            self._check_free(word.name)
            self[word.name] = word
        return word

    def _check_free(self, name: str) -> None:
        if name in self:
            raise LadecaError(f"There is a word “{normal_name(name)}” already. Choose another name.")

    def free_name(self, name: str, reserved: Iterable[str] = ()) -> str:
        """That name, or if it is taken, the same with the lowest free number after it."""
        name, taken = normal_name(name), {*self, *reserved}
        return next(n for n in (name, *(f"{name} {i}" for i in range(2, len(taken) + 3))) if n not in taken)

    def update_word(self, name: str, change: Callable[[Word], W]) -> W:
        """Save `change(word)`. If someone else saves the word meanwhile, the change is made again on their version."""
        return self.revise(name, lambda _: change(self.simple(name)))

    def revise(self, name: str, change: Callable[[AnyWord], W]) -> W:
        """The same for a word of any kind."""
        while True:
            entry = self._entry(name)
            changed = change(self[name])
            with self._database.transaction():
                if self._entry(name) == entry:
                    self[name] = changed
                    return changed

    def set_details(self, name: str, *, description: str | None = None, representative: str | None = None) -> None:
        """Change the description of a word of any kind, or the picture that stands for it."""
        picture = self.art.image(representative) if representative else None
        with self._database.transaction():
            self[name] = self[name].with_details(description=description, representative=picture)

    def rename(self, old: str, new: str) -> None:
        """Compounds that use the word follow it."""
        with self._database.transaction():
            number, new = self._entry(old).number, checked_name(new)
            if new != normal_name(old):
                self._check_free(new)
                self._database.write("UPDATE words SET name = ? WHERE number = ?", new, number)

    def __delitem__(self, name: str) -> None:
        with self._database.transaction():
            number = self._entry(name).number
            if users := self.compounds_using(name):
                raise LadecaError(f"“{name}” is a part of {quoted(users)}. Change, convert or delete that first.")
            latest = self._database.value("SELECT max(deleted) + 1 FROM words")
            self._database.write("UPDATE words SET deleted = ? WHERE number = ?", latest, number)
            forget_scores(self._database, number)

    def compounds_using(self, name: str) -> list[str]:
        number = str(self._entry(name).number)
        return [
            user
            for user, entry in self._entries("formula IS NOT NULL").items()
            if any(part.name == number for part in expressions.names_in(expressions.parse(entry.formula or "")))
        ]

    def deleted(self) -> list[str]:
        """The names of deleted words, the latest first."""
        return self._database.column("SELECT name FROM words WHERE deleted GROUP BY name ORDER BY max(deleted) DESC")

    def restore(self, name: str) -> str:
        """Bring back the word that was last deleted under that name. Returns its name, numbered if that was taken."""
        with self._database.transaction():
            query = "SELECT number FROM words WHERE name = ? AND deleted ORDER BY deleted DESC"
            if not (number := self._database.value(query, normal_name(name))):
                raise NotFoundError(f"No word “{name}” has been deleted.{did_you_mean(name, self.deleted())}")
            name = self.free_name(normal_name(name))
            self._database.write("UPDATE words SET deleted = 0, name = ? WHERE number = ?", name, number)
            self._check_compounds()
        return name

    def history(self, name: str) -> list[Step]:
        """Oldest first. Steps after the current one have been undone, and last until the word is changed again."""
        entry = self._entry(name)
        query = "SELECT number, time, summary FROM steps WHERE word = ? ORDER BY number"
        return [Step(n, time, text, n == entry.step) for n, time, text in self._database.read(query, entry.number)]

    def undo(self, name: str, seen: str | None = None) -> AnyWord:
        """seen: the `version` that the user has before her. She never undoes a step that she has not seen."""
        return self._move(name, -1, seen, f"There is nothing to undo: “{name}” is as it was first formed.")

    def redo(self, name: str, seen: str | None = None) -> AnyWord:
        return self._move(name, 1, seen, f"There is nothing to redo for “{name}”.")

    def _move(self, name: str, by: int, seen: str | None, otherwise: str) -> AnyWord:
        with self._database.transaction():
            entry = self._entry(name)
            if seen not in (None, self.version(name)):
                raise LadecaError(f"“{name}” has changed since it was shown, perhaps in another tab. Look at it first.")
            if not 1 <= entry.step + by <= len(self.history(name)):
                raise LadecaError(otherwise)
            self._go_to(entry.number, entry.step + by)
            return self[name]
