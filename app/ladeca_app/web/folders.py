"""What the folder picker shows of this computer's folders."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from ladeca.sources.formats import PICTURE_SUFFIXES

CATALOGUE_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson"}


@dataclass(frozen=True)
class Folder:
    path: Path
    folders: list[Path] = field(default_factory=list)
    tables: list[Path] = field(default_factory=list)
    pictures: int = 0
    trouble: str | None = None


def look_into(typed: str | None) -> Folder:
    """The folder at a path as she typed or pasted it, or else her home folder."""
    path = Path(os.path.abspath(os.path.expanduser((typed or "").strip().strip('"') or "~")))  # noqa: PTH100, PTH111
    try:
        with os.scandir(path) as entries:
            listed = {path / entry.name: entry.is_dir() for entry in entries if not entry.name.startswith(".")}
    except PermissionError:
        return Folder(path, trouble="LadeCA is not allowed to look into this folder.")
    except (OSError, ValueError):
        return Folder(path, trouble="There is no such folder.")
    names = sorted(listed, key=lambda entry: entry.name.casefold())
    files = [entry for entry in names if not listed[entry]]
    return Folder(
        path,
        folders=[entry for entry in names if listed[entry]],
        tables=[entry for entry in files if entry.suffix.lower() in CATALOGUE_SUFFIXES],
        pictures=sum(entry.suffix[1:].lower() in PICTURE_SUFFIXES for entry in files),
    )
