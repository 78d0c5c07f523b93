"""A vocabulary as one file: a zip of JSON, plain arrays and thumbnails. Opening one runs no code."""

import json
import os
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, NamedTuple

from ladeca.collection.targets import check_target
from ladeca.errors import LadecaError
from ladeca.files import replacing, user_path
from ladeca.semantics import arrangement, fields
from ladeca.semantics.statements import USER, state, statements
from ladeca.sources.archives import OversizedError, check_sizes
from ladeca.words import expressions, packing
from ladeca.words.bundles import bundled, unbundled
from ladeca.words.compound import AnyWord, Compound
from ladeca.words.examples import digest_of
from ladeca.words.inspection import check_word
from ladeca.words.vocabulary import Vocabulary
from ladeca.words.word import Word

FORMAT = 1
EXTENSION = ".ladeca-words"
INDEX = "vocabulary.json"
MOST_BYTES = 4_000_000_000
LARGEST_PART = 200_000_000
MOST_WORDS = 20_000

File = str | os.PathLike[str] | IO[bytes]


def export_vocabulary(words: Vocabulary, file: File, names: Iterable[str] | None = None) -> list[str]:
    """Write all words, or those named and their parts, with their relations, fields and places. Returns the names.

    The file holds thumbnails of the words' examples, but no path, no history and no catalogue text.
    """
    if isinstance(file, str | os.PathLike):
        check_target(words.art.database, file)
        with replacing(Path(file)) as opened:
            return export_vocabulary(words, opened, names)
    with zipfile.ZipFile(file, "w") as archive:
        written: set[str] = set()

        def put(word: Word) -> str:
            manifest = packing.json_blob(packing.outline(word))
            parts = {f"blobs/{digest}": data for digest, data in (*packing.blobs(word), manifest)}
            parts |= {f"thumbnails/{example.id}.jpg": example.thumbnail for example in word.lesson.examples}
            for name in parts.keys() - written:
                archive.writestr(name, parts[name]())
            written.update(parts)
            return manifest[0]

        bundle = bundled((words[name] for name in (words if names is None else names)), put)
        chosen = [entry["name"] for entry in bundle]
        places = arrangement.places_by_user(words)
        index = {
            "format": FORMAT,
            "words": bundle,
            "statements": [s for s in statements(words) if {s.first, s.second} <= set(chosen)],
            "fields": {
                name: [word for word in members if word in chosen]
                for name, members in fields.user_fields(words).items()
            },
            "places": {name: places[name] for name in chosen if name in places},
        }
        archive.writestr(INDEX, json.dumps(index))
        try:
            _check_limits(archive.infolist(), len(chosen))
        except OversizedError as error:
            raise LadecaError(f"No LadeCA could open that file: {error} Export fewer words at a time.") from error
    return chosen


def _check_limits(members: Sequence[zipfile.ZipInfo], words: int = 0) -> None:
    check_sizes(members, MOST_BYTES)
    if any(member.file_size > LARGEST_PART for member in members):
        raise OversizedError(f"a part of it is larger than {LARGEST_PART // 10**6} MB.")
    if words > MOST_WORDS:
        raise OversizedError(f"it has more than {MOST_WORDS:,} words.")


class Imported(NamedTuple):
    added: list[str]
    unchanged: list[str]
    """Words that the vocabulary had already, exactly so."""
    renamed: dict[str, str]
    """Words whose name was taken by another, and the name that each got. They are among `added`."""


class _Archive:
    """The parts of a vocabulary file, in memory, each checked against its name."""

    def __init__(self, file: File) -> None:
        with zipfile.ZipFile(user_path(file) if isinstance(file, str | os.PathLike) else file) as archive:
            _check_limits(archive.infolist())
            self.index: dict[str, Any] = json.loads(_unpacked(archive, INDEX))
            if self.index["format"] > FORMAT:
                raise LadecaError("This vocabulary was saved by a newer LadeCA. Update LadeCA to open it.")
            _check_limits((), len(self.index["words"]))
            self._parts = {name: _unpacked(archive, name) for name in archive.namelist()}

    def blob(self, digest: str) -> bytes:
        data = self._parts[f"blobs/{digest}"]
        if digest_of(data) != digest:
            raise ValueError("a part does not match its hash")
        return data

    def thumbnail(self, id_: str) -> bytes:
        return self._parts[f"thumbnails/{id_}.jpg"]


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)  # without a size, it would unpack up to 1 GB at once


def import_vocabulary(words: Vocabulary, file: File) -> Imported:
    """Add the words of a file, all or none. No word that is here already is changed."""
    try:
        archive = _Archive(file)
        unpacker = packing.Unpacker(archive)
        found = unbundled(
            archive.index["words"], lambda name, key: check_word(unpacker.word(name, json.loads(archive.blob(key))))
        )
        with words.art.database.transaction():
            return _merge(words, found, archive.index)
    except OSError as error:
        raise LadecaError(f"The vocabulary file cannot be read: {error.strerror or error}.") from error
    except OversizedError as error:
        raise LadecaError(f"The vocabulary file cannot be read: {error}") from error
    except MemoryError:
        raise LadecaError("The vocabulary file is too large for this computer's memory. Nothing was changed.") from None
    except LadecaError:
        raise
    except Exception as error:  # a stranger's data can go wrong in as many ways as there are readers of it
        raise LadecaError("This is not a LadeCA vocabulary file, or it is damaged. Nothing was changed.") from error


def _merge(words: Vocabulary, found: dict[str, AnyWord], index: dict[str, Any]) -> Imported:
    here, names, result = list(words), dict[str, str](), Imported([], [], {})
    was_empty = not here
    for name, word in found.items():
        if isinstance(word, Compound):
            tree = expressions.renamed(word.tree, names.__getitem__)
            parts = {names[part]: words[names[part]] for part in word.parts}
            picture = str(word.chosen_representative) if word.chosen_representative else None
            word = Compound(name, tree, parts, word.description.strip(), picture)
        # An earlier import may have numbered it. A name that the file itself uses means another word.
        numbered = re.compile(rf"{re.escape(name)} [0-9]+").fullmatch
        earlier = [other for other in here if other == name or (numbered(other) and other not in found)]
        if same := next((other for other in earlier if _content(words[other]) == _content(word)), None):
            names[name] = same
            result.unchanged.append(same)
            continue
        free = words.free_name(name, found) if name in words else name
        names[name] = words.add(replace(word, name=free)).name
        result.added.append(names[name])
        result.renamed.update({name: names[name]} if names[name] != name else {})
    for first, kind, second, note, source in index["statements"]:
        if {names[first], names[second]} & set(result.added):
            state(words, names[first], kind, names[second], note, str(source) or USER)
    for name, members in index["fields"].items():
        if members and name not in fields.user_fields(words):
            fields.keep_field(words, name, [names[member] for member in members])
    if was_empty and index["places"]:
        arrangement.keep_places(words, {names[name]: (row, column) for name, (row, column) in index["places"].items()})
    return result


def _content(word: AnyWord) -> object:
    return (word.expression, word.description) if isinstance(word, Compound) else json.dumps(packing.outline(word))
