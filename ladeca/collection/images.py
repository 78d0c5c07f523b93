"""Pictures as the user sees them: one with its record, and a list of any length."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, overload

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.database import LISTED, Database, listing
from ladeca.geometry import Box
from ladeca.sources.records import FOLDER, Record
from ladeca.sources.rights import credits_in, in_brief, rights_in

BATCH = 500


@dataclass(frozen=True)
class Image:
    """One picture of a collection. Two images are equal if their ids are."""

    id: str
    paths: tuple[Path, ...] = field(compare=False)
    page: int = field(compare=False, repr=False)
    width: int = field(compare=False, repr=False)
    height: int = field(compare=False, repr=False)
    crop: Box | None = field(compare=False, repr=False)
    """The part that is described, where that is not the whole scan."""
    crop_by_user: bool = field(compare=False, repr=False)
    record: Record = field(compare=False, repr=False)

    @property
    def path(self) -> Path:
        return self.paths[0]

    @property
    def rows(self) -> list[dict[str, str]]:
        """Every catalogue row of the picture, with the catalogue's own column names."""
        return [dict(row) for row in self.record.rows]

    @property
    def metadata(self) -> dict[str, str]:
        """The first catalogue row."""
        return next(iter(self.rows), {})

    @property
    def title(self) -> str:
        """The catalogue's title, or else the file's name."""
        return self.record.title or printable(self.path.name) + (f", page {self.page + 1}" if self.page else "")

    @property
    def artist(self) -> str:
        return self.record.artist

    @property
    def date(self) -> str:
        """As typed in the catalogue."""
        return self.record.date

    @property
    def years(self) -> tuple[int, int] | None:
        return self.record.years

    @property
    def rights(self) -> str:
        """The licence or rights statement in its record, often as an address. None given does not mean free."""
        return "; ".join(rights_in(self.record.rows))

    @property
    def attribution(self) -> str:
        """The credit that its owner asks for."""
        return "; ".join(credits_in(self.record.rows))

    @property
    def credit(self) -> str:
        """Attribution and rights on one line, to be shown wherever the picture is."""
        return " · ".join(filter(None, [self.attribution, *map(in_brief, rights_in(self.record.rows))]))


def printable(name: str | Path) -> str:
    """A file name as valid Unicode, even if the disk has it in another encoding."""
    return os.fsencode(name).decode("utf-8", "replace")


def crop_of(stored: str | None) -> Box | None:
    return Box(*json.loads(stored)) if stored else None


def read_images(
    database: Database, numbers: Sequence[int], kinship: Mapping[str, Mapping[str, float]] | None = None
) -> list[Image]:
    """The pictures with those numbers in the database, in that order."""
    with database.one_moment():
        pictures = database.read(
            f"SELECT number, id, page, width, height, crop, crop_by_user FROM pictures WHERE number IN {LISTED}",
            listing(numbers),
        )
        files = defaultdict(list)
        for picture, *file in database.read(
            f"""SELECT picture, files.path, folder, rows, key, roles FROM files
            LEFT JOIN records USING (path) LEFT JOIN catalogues ON catalogues.number = catalogue
            WHERE picture IN {LISTED} ORDER BY files.rowid""",
            listing(numbers),
        ):
            files[picture].append(file)
    found = {}
    for number, id_, page, width, height, crop, by_user in pictures:
        paths = tuple(database.full_path(file[0]) for file in files[number]) or (Path(id_),)
        record = _record(files[number], kinship or {})
        found[number] = Image(id_, paths, page, width, height, crop_of(crop), bool(by_user), record)
    return [found[number] for number in numbers]


def _record(files: Sequence[Sequence[Any]], kinship: Mapping[str, Mapping[str, float]]) -> Record:
    rows: list[dict[str, str]] = []
    roles: dict[str, str] = {}
    key = None
    for _, folder, stored, its_key, its_roles in sorted(files, key=lambda file: file[2] is None):
        roles, key = json.loads(its_roles or "{}") | roles, key or its_key
        for row in json.loads(stored or "[{}]"):
            if folder:
                row.setdefault(FOLDER, folder)
            if row and row not in rows:
                rows.append(row)
    return Record(tuple(rows), roles, key, kinship)


class Images(Sequence[Image]):
    """Pictures of a collection in some order. They are read when they are asked for, so it may hold millions."""

    def __init__(self, database: Database, numbers: Integers, positions: Integers) -> None:
        self._database = database
        self._numbers = numbers
        self.positions = positions
        """Where each one stands in the collection's `images`, and so in a word's scores."""

    def at(self, indices: Any) -> "Images":
        """Those picked by an array of indices, a mask or a slice."""
        return Images(self._database, self._numbers, self.positions[indices])

    @property
    def numbers(self) -> list[int]:
        """The pictures' numbers in the database. They mean nothing outside it."""
        numbers: list[int] = self.number_array.tolist()
        return numbers

    @property
    def number_array(self) -> Integers:
        return self._numbers[self.positions]

    @property
    def ids(self) -> list[str]:
        numbers = self.numbers
        found = dict(self._database.read(f"SELECT number, id FROM pictures WHERE number IN {LISTED}", listing(numbers)))
        return [found[number] for number in numbers]

    def __len__(self) -> int:
        return len(self.positions)

    @overload
    def __getitem__(self, index: int) -> Image: ...
    @overload
    def __getitem__(self, index: slice | Integers | Mask | list[int]) -> "Images": ...
    def __getitem__(self, index: Any) -> "Image | Images":
        """As an array is indexed, so that `art.images[scores >= 0]` gives the members."""
        return next(iter(self.at([index]))) if isinstance(index, int | np.integer) else self.at(index)

    def __iter__(self) -> Iterator[Image]:
        for start in range(0, len(self), BATCH):
            yield from read_images(self._database, self[start : start + BATCH].numbers)

    def __contains__(self, image: object) -> bool:
        number = isinstance(image, Image) and self._database.value("SELECT number FROM pictures WHERE id = ?", image.id)
        return bool(number and np.any(self.number_array == number))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} images>"
