"""A copy of a collection that is whole, even if another program is writing meanwhile."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ladeca.collection.collection import Collection, Location
from ladeca.collection.database import FILE
from ladeca.errors import DamageError, LadecaError, StorageError
from ladeca.files import user_path


def back_up(art: Collection, folder: Location) -> None:
    """Copy the collection to a new folder, which appears only once it is complete. Originals are not copied."""
    target = user_path(folder).resolve()
    if os.path.lexists(target) or target.is_relative_to(art.path):
        raise LadecaError(f"Cannot back up to {target}. Name a folder that does not exist yet, outside the collection.")
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
            copy = Path(scratch, "copy")
            copy.mkdir()
            # The database goes first: the other files only grow, so they then hold all that it counts.
            art.database.read("VACUUM INTO CAST(? AS TEXT)", os.fsencode(copy / FILE))
            with closing(sqlite3.connect(copy / FILE)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")  # VACUUM drops it, and readers would block writers
            shutil.copytree(art.path, copy, ignore=shutil.ignore_patterns(f"{FILE}*", ".*"), dirs_exist_ok=True)
            copy.rename(target)
    except DamageError:
        raise
    except (OSError, sqlite3.OperationalError, StorageError) as error:
        raise LadecaError(f"Cannot back up to {target}. Check that its disk is there, and has room.") from error
