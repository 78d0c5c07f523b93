"""A thesaurus in an SQLite file, which is written once and then only read."""

import json
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ladeca.collection.text import searchable, text_query
from ladeca.errors import LadecaError
from ladeca.files import unchanging_sqlite
from ladeca_indexes.thesauri.thesaurus import ENGLISH, Term, Thesaurus

SCHEMA = """
CREATE TABLE about (name TEXT, notice TEXT, languages TEXT);
CREATE TABLE terms (
    number INTEGER PRIMARY KEY, uri TEXT UNIQUE, code TEXT, labels TEXT, notes TEXT, assignable INTEGER, depth INTEGER
);
CREATE INDEX terms_by_code ON terms (code);
CREATE TABLE parents (child INTEGER, parent INTEGER);
CREATE INDEX parents_by_child ON parents (child);
CREATE INDEX parents_by_parent ON parents (parent);
CREATE TABLE successors (uri TEXT PRIMARY KEY, successor TEXT);
CREATE TABLE labels (number INTEGER PRIMARY KEY, term INTEGER, language TEXT, hash INTEGER);
CREATE INDEX labels_by_hash ON labels (hash);
CREATE VIRTUAL TABLE texts USING fts5 (label, keywords, content = '', tokenize = 'porter unicode61');
"""
RANKED = 400
KEYWORD_WEIGHT = 0.4
DEPTH_PENALTY = 0.08  # of two terms that match equally well, she more often means the general one
OTHER_LANGUAGE = 0.7
SHORTEST_BEGINNING = 3


@dataclass
class Concept:
    """A term as it is read from a source. Labels, notes and keywords go by language."""

    code: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    synonyms: list[tuple[str, str]] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    keywords: dict[str, str] = field(default_factory=dict)
    parents: list[str] = field(default_factory=list)
    assignable: bool = True
    successor: str | None = None
    """Of an obsolete term, the one that has taken its place."""


def _hash(label: str) -> int:
    plain = " ".join(searchable(label).split()).encode(errors="replace")
    return int.from_bytes(blake2b(plain, digest_size=8).digest(), "big", signed=True)


def _depths(concepts: Mapping[str, Concept]) -> dict[str, int]:
    """Along the main parents. A cycle has no top, so one of its terms is given the depth 0 and serves as that."""
    depths: dict[str, int] = {}
    for start in concepts:
        path: dict[str, None] = {}
        uri: str | None = start
        while uri is not None and uri not in depths and uri not in path:
            path[uri] = None
            uri = next((parent for parent in concepts[uri].parents if parent in concepts), None)
        depths |= {below: depth for depth, below in enumerate(reversed(path), depths.get(uri or "", -1) + 1)}
    return depths


def store(path: Path, name: str, notice: str, concepts: Mapping[str, Concept]) -> None:
    """Write a thesaurus. An earlier one at that path stays until the new one is whole."""
    unfinished = path.with_name(f".{path.stem}.{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(unfinished)) as database:
            database.executescript(SCHEMA)
            with database:
                _fill(database, name, notice, concepts)
        unfinished.replace(path)
    except (OSError, sqlite3.OperationalError) as error:
        raise LadecaError(f"Cannot keep {name} in {path.parent}: {error}.") from error
    finally:
        unfinished.unlink(missing_ok=True)


def _fill(database: sqlite3.Connection, name: str, notice: str, concepts: Mapping[str, Concept]) -> None:
    current = {uri: concept for uri, concept in concepts.items() if not concept.successor}
    numbers, depths = {uri: number for number, uri in enumerate(current)}, _depths(current)
    languages = sorted({language for concept in current.values() for language in concept.labels} - {""})
    database.execute("INSERT INTO about VALUES (?, ?, ?)", (name, notice, json.dumps(languages)))
    successors = [(uri, concept.successor) for uri, concept in concepts.items() if concept.successor]
    database.executemany("INSERT INTO successors VALUES (?, ?)", successors)
    for uri, concept in current.items():
        number, texts = numbers[uri], (json.dumps(t, ensure_ascii=False) for t in (concept.labels, concept.notes))
        row = number, uri, concept.code, *texts, concept.assignable, depths[uri]
        database.execute("INSERT INTO terms VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        above = [(number, numbers[p]) for p in dict.fromkeys(concept.parents) if p in numbers and p != uri]
        database.executemany("INSERT INTO parents VALUES (?, ?)", above)
        for language, label in dict.fromkeys([*concept.labels.items(), *concept.synonyms]):
            added = database.execute("INSERT INTO labels VALUES (NULL, ?, ?, ?)", (number, language, _hash(label)))
            words = added.lastrowid, searchable(label), searchable(concept.keywords.get(language, ""))
            database.execute("INSERT INTO texts (rowid, label, keywords) VALUES (?, ?, ?)", words)
    database.execute("INSERT INTO texts (texts) VALUES ('optimize')")


def in_language(texts: Mapping[str, str], language: str) -> str:
    """The text in that language or a variety of it; else in English; else any."""
    for wanted in (language.lower(), ENGLISH):
        for tag in sorted(texts):
            if wanted in (tag, tag.partition("-")[0]):
                return texts[tag]
    return next(iter(texts.values()), "")


def _ask(path: Path, query: str, *parameters: Any) -> list[Any]:
    """A connection for each query costs little, needs no lock, and never holds a file that is to be replaced."""
    plain = [p.encode(errors="replace").decode() if isinstance(p, str) else p for p in parameters]
    try:
        with closing(sqlite3.connect(unchanging_sqlite(path), uri=True)) as database:
            return database.execute(query, plain).fetchall()
    except sqlite3.DatabaseError as error:
        raise LadecaError(f"Cannot read the thesaurus {path}: {error}. Delete it and load it again.") from error


@lru_cache(maxsize=100_000)
def _look_up(path: Path, _written: int, query: str, *parameters: Any) -> list[Any]:
    """An index looks all its terms up again after each step."""
    return _ask(path, query, *parameters)


class StoredThesaurus(Thesaurus):
    def __init__(self, path: Path) -> None:
        self.path, self._written = path.absolute(), path.stat().st_mtime_ns
        self.name, self.notice = self._read("SELECT name, notice FROM about")[0]

    def _read(self, query: str, *parameters: Any) -> list[Any]:
        return _look_up(self.path, self._written, query, *parameters)

    def _column(self, query: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self._read(query, *parameters)]

    @cached_property
    def languages(self) -> list[str]:
        return list(json.loads(self._column("SELECT languages FROM about")[0]))

    def __len__(self) -> int:
        return int(self._column("SELECT count(*) FROM terms")[0])

    def term(self, uri: str, language: str = ENGLISH) -> Term | None:
        for row in self._read("SELECT uri, code, labels, notes, assignable FROM terms WHERE uri = ?", uri):
            return self._term(row, language)
        return None

    def _term(self, row: tuple[Any, ...], language: str) -> Term:
        uri, code, labels, notes, assignable = row
        label, note = (in_language(json.loads(texts), language) for texts in (labels, notes))
        return Term(uri, self.name, code, label or code or uri, note, bool(assignable))

    def cited(self, text: str) -> list[str]:
        return self._column(
            """SELECT uri FROM terms WHERE uri = ?1 OR (code = ?1 AND code != '')
            OR uri = (SELECT successor FROM successors WHERE uri = ?1)""",
            text.strip(),
        )

    def labelled(self, label: str) -> list[str]:
        query = "SELECT DISTINCT uri FROM labels JOIN terms ON terms.number = term WHERE hash = ? AND assignable"
        return self._column(query, _hash(label))

    def search(self, text: str, language: str = ENGLISH, limit: int = 20) -> list[Term]:
        found = [term for uri in self.cited(text) if (term := self.term(uri, language))]
        for beginnings in (False, True):
            if len(found) < limit and not (beginnings and min(map(len, text.split()), default=0) < SHORTEST_BEGINNING):
                found += [term for term in self._matches(text, beginnings, language, limit) if term not in found]
        return found[:limit]

    def _matches(self, text: str, beginnings: bool, language: str, limit: int) -> list[Term]:
        if not (query := text_query(text, beginnings=beginnings)):
            return []
        rows = _ask(
            self.path,
            f"""SELECT uri, code, terms.labels, notes, assignable FROM (
                SELECT rowid AS label, bm25(texts, 1, {KEYWORD_WEIGHT}) AS fit FROM texts WHERE texts MATCH ?
                ORDER BY fit LIMIT {RANKED}
            ) JOIN labels ON labels.number = label JOIN terms ON terms.number = term WHERE assignable GROUP BY term
            ORDER BY max(hash = ?) DESC,
                min(fit * iif(language = ?, 1, {OTHER_LANGUAGE})) / (1 + {DEPTH_PENALTY} * depth), term LIMIT ?""",
            *(query, _hash(text), language, limit),
        )
        return [self._term(row, language) for row in rows]

    def parents(self, uri: str) -> list[str]:
        return self._column(
            """SELECT above.uri FROM terms JOIN parents ON child = terms.number
            JOIN terms above ON above.number = parent WHERE terms.uri = ? ORDER BY parents.rowid""",
            uri,
        )

    def children(self, uri: str | None) -> list[str]:
        if uri is None:
            return self._column("SELECT uri FROM terms WHERE depth = 0 ORDER BY number")
        return self._column(
            """SELECT below.uri FROM terms JOIN parents ON parent = terms.number
            JOIN terms below ON below.number = child WHERE terms.uri = ? ORDER BY child""",
            uri,
        )
