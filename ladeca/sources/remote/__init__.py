"""Pictures from elsewhere: IIIF, museums' searches, and catalogues of addresses."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ladeca.files import user_path

Location = str | os.PathLike[str]

_REMOTE = re.compile(r"https?://|(?:cleveland|met|chicago):", re.IGNORECASE)
_LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson")


def sorted_out(places: Sequence[Location]) -> tuple[list[Location], list[str | Path]]:
    """The places that hold pictures, and those that say where pictures can be fetched.

    Among folders and pictures a table is passed over: `ladeca add scans/*` must not start a download.
    """
    local: list[Location] = []
    remote: list[str | Path] = []
    for place in places:
        if isinstance(place, str) and _REMOTE.match(place.strip()) and not os.path.lexists(place):
            remote.append(place.strip())
        else:
            local.append(place)
    paths = [user_path(place) for place in local]
    if all(path.suffix.lower() in _LIST_SUFFIXES and path.is_file() for path in paths):
        return [], [*remote, *(path.resolve() for path in paths)]
    return local, remote
