"""Finding the picture that a user means by an image, an id, a path or the end of a path."""

import os
import re
from pathlib import Path

from ladeca.collection.database import Database
from ladeca.collection.images import Image, printable
from ladeca.collection.text import path_part
from ladeca.errors import LadecaError, NotFoundError
from ladeca.files import user_path

Reference = Image | str | os.PathLike[str]


def number_of(database: Database, reference: Reference) -> int:
    """The picture's number in the database. A file of several pages stands for its first."""
    if not isinstance(reference, Image | str | os.PathLike):
        raise LadecaError(f"{reference!r} is no picture. Give an image, its id or its path.")
    text = reference.id if isinstance(reference, Image) else os.fspath(reference)
    by_id = """SELECT number FROM pictures
        WHERE listed AND number = (SELECT coalesce(successor, number) FROM pictures WHERE id = ?)"""
    if number := database.value(by_id, printable(text)):
        return int(number)
    if database.value("SELECT number FROM pictures WHERE id = ?", printable(text)):
        which = f"“{printable(reference.path)}”" if isinstance(reference, Image) else "That picture"
        raise NotFoundError(f"{which} has been removed from the collection. Adding its file again brings it back.")
    parts = _parts(text)
    named = database.read("SELECT path, picture FROM files WHERE name = ? AND page = 0", parts[-1] if parts else "")
    candidates = {database.full_path(path): number for path, number in named}
    if candidates and (exact := candidates.get(user_path(text).resolve())):
        return int(exact)
    fitting = {path: number for path, number in candidates.items() if _parts(str(path))[-len(parts) :] == parts}
    to_the_letter = {path: number for path, number in fitting.items() if path.name == Path(text).name}
    fitting = to_the_letter or fitting
    if len(set(fitting.values())) > 1:
        paths = ", ".join(printable(path) for path in list(fitting)[:4])
        raise LadecaError(f"“{printable(text)}” fits several pictures: {paths}. Give more of its path.")
    if not fitting:
        shown = printable(reference.path if isinstance(reference, Image) else text)
        raise NotFoundError(f"The collection has no picture “{shown}”.")
    return int(next(iter(fitting.values())))


def _parts(path: str) -> list[str]:
    return [path_part(part) for part in re.split(r"[/\\]", printable(path)) if part not in ("", ".")]
