"""What the catalogue says about one picture."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ladeca.sources.artists import read_kinship
from ladeca.sources.dates import LATEST_YEAR, Years, parse_years
from ladeca.sources.headings import ROLES, usual_role
from ladeca.sources.roles import guess_roles

__all__ = ["FOLDER", "ROLES", "Record", "guess_roles", "read_kinship"]

FOLDER = "folder"

_OUTSIDE_BRACKETS = r"(?![^(]*\))"
_BETWEEN_ARTISTS = re.compile(rf"[|;\n]{_OUTSIDE_BRACKETS}")
_BETWEEN_TAGS = [re.compile(f"{mark}{_OUTSIDE_BRACKETS}") for mark in (r"[;\n]", r"(?:(?<!\d),|,(?!\d))")]
_TAG_WORDS = 4
_LONGEST_LIST = 2_000


@dataclass(frozen=True)
class Record:
    """A picture's rows of the catalogue. It may have none, or several."""

    rows: tuple[Mapping[str, str], ...]
    roles: Mapping[str, str]
    """The column for each of the `ROLES` that the catalogue has."""
    key: str | None = None
    """The column that names the file."""
    kinship: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        """Those of all its rows."""
        return list(dict.fromkeys(column for row in self.rows for column in row))

    @property
    def title(self) -> str:
        """The first title, or ""."""
        return self.first("title")

    @cached_property
    def artists(self) -> list[str]:
        """Each as typed, after its qualifier if the catalogue has a column for that."""
        names = []
        for row in self.rows:
            artists = _BETWEEN_ARTISTS.split(self._cell(row, "artist"))
            qualifiers = _BETWEEN_ARTISTS.split(self._cell(row, "qualifier")) + [""] * len(artists)
            names += [
                f"{a.strip()} {b.strip()}".strip() for a, b in zip(qualifiers, artists, strict=False) if b.strip()
            ]
        return list(dict.fromkeys(names))

    @property
    def artist(self) -> str:
        """All the artists on one line, or ""."""
        return "; ".join(self.artists)

    @property
    def date(self) -> str:
        """The first date as typed, or ""."""
        return self.first("date")

    @cached_property
    def years(self) -> Years | None:
        """The museum's own first and last year where it gives them, else what the date says."""
        for row in self.rows:
            written = parse_years(self._cell(row, "date"))
            begin, end = _year(self._cell(row, "begin")), _year(self._cell(row, "end"))
            # 0 to 0 stands for "unknown", and some museums write years BC without a sign.
            if begin is not None and end is not None and begin <= end and (begin or end):
                return written if written and written[1] < 0 < begin else (begin, end)
            if years := written or parse_years(self._cell(row, "begin")):
                return years
        return None

    def first(self, role: str) -> str:
        """The first cell that is not empty in the column with this role."""
        return next(filter(None, (self._cell(row, role) for row in self.rows)), "")

    def values(self, column: str) -> list[str]:
        """The different values in a column. Tags are split; names, titles and sentences are not."""
        role = next((role for role, name in self.roles.items() if name == column), None)
        if role == "artist":
            return list(self.artists)
        if role is None and (usual := usual_role(column)):
            role = usual[0]
        cells = [cell for row in self.rows if (cell := row.get(column))]
        if role not in ("title", "date", "size") and column not in (self.key, FOLDER):
            cells = [value for cell in cells for value in _split(cell, role)]
        return list(dict.fromkeys(cells))

    def _cell(self, row: Mapping[str, str], role: str) -> str:
        return row.get(self.roles[role], "") if role in self.roles else ""


def _year(text: str) -> int | None:
    found = re.fullmatch(r"(-?[0-9]{1,6})(?:\.0|-\d\d-\d\d.*)?", text)
    return int(found[1]) if found and int(found[1]) <= LATEST_YEAR else None


@lru_cache(maxsize=65536)
def _split(cell: str, role: str | None) -> tuple[str, ...]:
    """The strongest mark in a cell is its separator, so "ships, sailing; sea" holds two tags."""
    if "|" in cell:
        return _pieces(cell.split("|"))
    if len(cell) > _LONGEST_LIST:
        return (cell,)
    for separator in _BETWEEN_TAGS[: 1 if role == "artist" else 2]:
        pieces = _pieces(separator.split(cell))
        if len(pieces) > 1:
            by_comma = separator is _BETWEEN_TAGS[1]
            return pieces if role in ("keywords", "artist") or _are_tags(cell, pieces, by_comma) else (cell,)
    return (cell,)


def _pieces(parts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, parts)))


def _are_tags(cell: str, pieces: tuple[str, ...], by_comma: bool) -> bool:
    """Unlike a sentence, "Smith, John" or "Gift of the artist, 1966"."""
    if cell.endswith((".", "!", "?")) or any(len(piece.split()) > _TAG_WORDS for piece in pieces):
        return False
    if not by_comma or ", " not in cell:
        return True
    return all(piece[0].islower() for piece in pieces[1:]) or (
        len(pieces) > 2 and all(piece.isalpha() for piece in pieces)
    )
