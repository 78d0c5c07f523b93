"""Paths as the user types them, and writing a file for her."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import quote

from ladeca.errors import LadecaError


def user_path(typed: str | os.PathLike[str]) -> Path:
    """With "~" as the home folder. `Path.expanduser` would raise on a name such as "~scan.jpg"."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def unchanging_sqlite(path: os.PathLike[str]) -> str:
    """SQLite's address for a file that nobody writes to. `as_uri` would make a host of a Windows network drive."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=ro&immutable=1"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole."""
    unfinished = user_path(path).parent / f".{secrets.token_hex(6)}.part"
    try:
        with unfinished.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(user_path(path))
    except OSError as error:
        in_use = isinstance(error, PermissionError) and os.path.isfile(user_path(path))  # noqa: PTH113
        advice = " If another program has it open, close it there." if in_use else ""
        raise LadecaError(f"Cannot write {path}: {error.strerror}.{advice}") from error
    finally:
        unfinished.unlink(missing_ok=True)
