"""Where a file may be written for the user: never over what the collection is made from."""

import os
from pathlib import Path

from ladeca.collection.database import Database
from ladeca.collection.images import printable
from ladeca.collection.records import catalogue_files
from ladeca.collection.text import path_part
from ladeca.errors import LadecaError
from ladeca.files import user_path


def check_target(database: Database, target: str | os.PathLike[str]) -> None:
    path = user_path(target).resolve()
    if any(_same(folder, database.folder) for folder in (path, *path.parents)):
        raise LadecaError("That is inside the collection's own folder. Export to another place.")
    namesakes = map(database.full_path, database.column("SELECT path FROM files WHERE name = ?", _name(path)))
    for kind, originals in (("catalogue", catalogue_files(database)), ("picture", namesakes)):
        if any(_same(path, original) for original in originals):
            raise LadecaError(
                f"{path} is a {kind} of this collection, and LadeCA never changes it. Choose another name."
            )


def _name(path: Path) -> str:
    return path_part(printable(path.name))


def _same(path: Path, other: Path) -> bool:
    """On macOS, paths that differ in their capitals or in how an accent is stored lead to one file."""
    try:
        return _name(path) == _name(other) and path.samefile(other)
    except OSError:
        return False
