"""Looking up pictures by what a catalogue calls them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ladeca.sources.formats import without_suffix

_SIDE = re.compile(r"(.+?)(?:[ _.-]+\(?(?:recto|verso|front|back|r|v)\)?|(?<=\d)(?:recto|verso|r|v))")
_UNFIT_FOR_FILES = re.compile(r"[ /:_]+")
_PADDED_NUMBER = re.compile(r"0[0-9]+(?:\.[0-9]+)?|[0-9]+\.[0-9]*0")


class Fit(IntEnum):
    """How a key fits a file's name. Where keys compete for a picture, the greater fit wins."""

    SIDE = 1
    """`12` for `12_verso.jpg`."""
    STEM = 2
    """`12` or `12.tif` for `12.jpg`."""
    NAME = 3


_BY_STEM = Fit.STEM, Fit.SIDE


class Hit(NamedTuple):
    """The pictures that fit a key best."""

    pictures: list[int]
    fit: Fit
    depth: int
    """The number of the key's folders, from the last, that the pictures share."""
    rest: str
    """The key's other folders."""


def spelled(name: str) -> str:
    """A path without the differences of case, accent encoding and slashes that systems make."""
    return (name if name.isascii() else unicodedata.normalize("NFC", name)).casefold().replace("\\", "/")


class Names:
    """An index of paths. A look-up takes constant time, even where every folder has its `001.jpg`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.folders: list[str] = []
        self._by_fit: dict[Fit, dict[str, list[int]]] = {fit: defaultdict(list) for fit in Fit}
        self._by_folder: dict[tuple[int, int], dict[str, list[int]]] = {}
        self._by_number: dict[str, list[int]] = defaultdict(list)
        by_name, by_stem, by_side = (self._by_fit[fit] for fit in (Fit.NAME, Fit.STEM, Fit.SIDE))
        folders: dict[str, str] = {}
        for number, path in enumerate(paths):
            folder, _, name = spelled(os.fspath(path)).rpartition("/")
            self.folders.append(folders.setdefault(folder, folder))
            stem = without_suffix(name)
            if stem != name:
                by_name[name].append(number)
            by_stem[stem].append(number)
            if side := _SIDE.fullmatch(stem):
                by_side[side[1]].append(number)
            if _PADDED_NUMBER.fullmatch(stem):
                self._by_number[f"{Decimal(stem).normalize():f}"].append(number)

    def padded(self, key: str) -> list[int]:
        """The pictures whose name a spreadsheet would shorten to this key: 007 to 7, and 1966.70 to 1966.7."""
        return self._by_number.get(key, [])

    def find(self, key: str) -> list[Hit]:
        """Usually one hit or none; two where a key fits both a picture and its verso."""
        if "://" in key:
            key = unquote(re.split(r"[?#]", key)[0])
        key = spelled(key)
        folder, _, name = key.rpartition("/")
        stem = without_suffix(name)
        if named := self._by_fit[Fit.NAME].get(name):
            return [self._narrow(named, Fit.NAME, folder)]
        if stem == name and (" " in key or ":" in key or folder):
            # An inventory number such as 1922/45 cannot be a file's name as it stands.
            for mark in "_-.":
                if found := self._by_fit[Fit.STEM].get(_UNFIT_FOR_FILES.sub(mark, key)):
                    return [Hit(found, Fit.STEM, 0, "")]
        hits = [self._narrow(found, fit, folder) for fit in _BY_STEM if (found := self._by_fit[fit].get(stem))]
        return [hit for hit in hits if hit.depth or not hit.rest or stem != name]

    def _narrow(self, pictures: list[int], fit: Fit, folder: str) -> Hit:
        parts = [part for part in folder.split("/") if part not in ("", ".", "..")] if folder else []
        depth = 0
        while parts and (inside := self._split(pictures, depth).get(parts[-1])):
            pictures, depth = inside, depth + 1
            parts.pop()
        return Hit(pictures, fit, depth, "/".join(parts))

    def _split(self, pictures: list[int], depth: int) -> dict[str, list[int]]:
        """The pictures by the name of the folder that is `depth` above their own."""
        if len(pictures) == 1:
            return {self.above(pictures[0], depth).rpartition("/")[2]: pictures}
        known = id(pictures), depth  # every such list lives as long as the index
        if known not in self._by_folder:
            groups = self._by_folder[known] = defaultdict(list)
            for picture in pictures:
                groups[self.above(picture, depth).rpartition("/")[2]].append(picture)
        return self._by_folder[known]

    def above(self, picture: int, depth: int) -> str:
        """A picture's folder without its last `depth` levels."""
        return self.folders[picture].rsplit("/", depth)[0]
