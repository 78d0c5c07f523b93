"""Deciding which rows of a catalogue belong to which pictures."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from ladeca.errors import CatalogueError, NoMatchError
from ladeca.sources.catalogue import Catalogue
from ladeca.sources.formats import without_suffix
from ladeca.sources.names import Hit, Names, spelled
from ladeca.wording import quoted

RIVAL_SHARE = 0.8
"""A column that fits this share of the pictures that the best one fits is a serious candidate too."""
SAMPLE_ROWS = 5_000

_NUMBER_OR_DATE = re.compile(
    r"\d+\.0|\d[.,]\d+e\+\d+|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?(?:-|\. )\w{3}|[a-z]{3}[ -]\d\d",
    re.IGNORECASE,
)


class Matching(NamedTuple):
    """Rows are numbered from 0, in the catalogue's order."""

    key: str
    """The column that names the pictures."""
    rows: dict[Path, list[int]]
    """Only pictures that have a row."""
    unmatched: list[int]
    """Rows that name no picture. Those with an ambiguous key are not among them."""
    ambiguous: list[tuple[str, list[Path]]]
    """Keys that might be given to the wrong picture and so were given to none, with up to 20 of those pictures."""
    notes: list[str]
    """Why rows and pictures that are left over may have missed each other."""


class _Column(NamedTuple):
    """What one column would make of the pictures, which are numbered too."""

    name: str
    rows: dict[int, list[int]]
    ambiguous: dict[str, list[int]]
    doubtful_rows: list[int]
    pictures: int
    """How many it fits, ambiguously or not."""
    names_files: bool


def match_rows(
    catalogue: Catalogue,
    paths: Sequence[Path],
    *,
    key: str | None = None,
    base: Path | None = None,
    earlier: Container[Path] = (),
) -> Matching:
    """Match by the column `key`, or else by the one that fits the pictures. `base` is the catalogue's folder.

    earlier: the files that had their rows from this catalogue before. They keep a key that fits other folders too.
    """
    matcher = _Matcher(catalogue, paths, base, earlier)
    candidates = matcher.candidates() if key is None else [find_column(catalogue, key)]
    best, *others = sorted(
        map(matcher.match, candidates), key=lambda column: (-column.pictures, not column.names_files)
    )
    if not best.pictures:
        raise NoMatchError(_nothing_matches(matcher, candidates))
    rows, ambiguous, doubtful = best.rows, best.ambiguous, best.doubtful_rows
    for other in others:
        if other.names_files and best.names_files and rows.keys().isdisjoint(other.rows):  # recto and verso
            rows, ambiguous, doubtful = rows | other.rows, ambiguous | other.ambiguous, doubtful + other.doubtful_rows
        elif other.pictures >= RIVAL_SHARE * best.pictures and _disagree(best, other):
            raise CatalogueError(
                f"Two columns of the catalogue name the pictures, and they disagree: {best.name!r} fits "
                f"{best.pictures:,} of them and {other.name!r} fits {other.pictures:,}. "
                f'Say which is meant, with --key "{best.name}" or --key "{other.name}".'
            )
    placed = set(doubtful).union(*rows.values())
    unmatched = [number for number in range(len(catalogue.rows)) if number not in placed]
    left_over = [path for picture, path in enumerate(paths) if picture not in rows]
    return Matching(
        best.name,
        {paths[picture]: numbers for picture, numbers in rows.items()},
        unmatched,
        [(name, [paths[picture] for picture in pictures[:20]]) for name, pictures in ambiguous.items()],
        matcher.causes(best.name, [catalogue.rows[number][best.name] for number in unmatched], left_over),
    )


def find_column(catalogue: Catalogue, name: str) -> str:
    """The column that the user means by this name."""
    for column in sorted(catalogue.columns, key=lambda column: column != name):
        if spelled(column) == spelled(name.strip()):
            return column
    raise CatalogueError(f"The catalogue has no column {name!r}. Its columns are: {', '.join(catalogue.columns)}.")


def _disagree(best: _Column, other: _Column) -> bool:
    shared = best.rows.keys() & other.rows.keys()
    if not shared:
        return bool(best.rows and other.rows)
    return any(set(best.rows[picture]).isdisjoint(other.rows[picture]) for picture in shared)


class _Matcher:
    def __init__(
        self, catalogue: Catalogue, paths: Sequence[Path], base: Path | None, earlier: Container[Path]
    ) -> None:
        self.catalogue, self.paths, self.names = catalogue, paths, Names(paths)
        self.base, self.earlier = base.resolve() if base else None, earlier

    def causes(self, column: str, keys: list[str], files: list[Path]) -> list[str]:
        """Of keys without a file and files without a key."""
        notes = []
        if files and (shown := list(islice(filter(None, keys), 3))):
            names = [path.name.encode(errors="replace").decode() for path in files[:3]]
            notes.append(
                f"Among the rows without a picture: {quoted(key[-60:] for key in shown)}. "
                f"Among the files without a row: {quoted(names)}."
            )
        if column in (path.stem for path in files):
            notes.append(f"“{column}” was taken for a column's name. If it is a picture's, add a first row of names.")
        return notes + self.spoiled(keys) if files else notes

    def spoiled(self, keys: Iterable[str]) -> list[str]:
        odd = (key for key in keys if self.names.padded(key) or _NUMBER_OR_DATE.fullmatch(key))
        return [
            f"A spreadsheet may have turned keys into numbers or dates, such as “{key}”. Format that column as text, "
            "or give the files' names with their extension."
            for key in islice(odd, 1)
        ]

    def candidates(self) -> list[str]:
        """In a long catalogue, a sample of the rows rules out most columns."""
        columns, rows, _ = self.catalogue
        if len(rows) <= 2 * SAMPLE_ROWS:
            return columns
        sample = rows[:: len(rows) // SAMPLE_ROWS]
        fits = {name: sum(bool(self.names.find(key)) for key in {row[name] for row in sample}) for name in columns}
        most = max(fits.values())
        return [name for name in columns if fits[name] >= most / 100] if most >= 100 else columns

    def match(self, column: str) -> _Column:
        rows_of: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(self.catalogue.rows):
            if row[column]:
                rows_of[row[column]].append(number)
        hits = self._without_strays([(cell, key, hit) for cell in rows_of for key, hit in self._look_up(cell)])

        ambiguous: dict[str, list[int]] = {}
        claims: dict[int, list[tuple[str, Hit]]] = defaultdict(list)
        named = set[int]().union(*{id(hit.pictures): hit.pictures for _, _, hit in hits}.values())
        for cell, key, hit in hits:
            # The row of 1966.70 may have become 1966.7, which is another work.
            if orphans := [picture for picture in self.names.padded(key) if picture not in named]:
                ambiguous[cell] = hit.pictures + orphans
            elif (pictures := self._settle(key, hit)) is None:
                ambiguous[cell] = hit.pictures
            else:
                for picture in pictures:
                    claims[picture].append((cell, hit))

        rows: dict[int, list[int]] = {}
        for picture, rivals in claims.items():
            if len(rivals) > 1:
                strongest = max(_strength(hit) for _, hit in rivals)
                rivals = [(cell, hit) for cell, hit in rivals if _strength(hit) == strongest]
                if len({hit.rest for _, hit in rivals}) > 1:  # a/1.jpg and b/1.jpg, for a picture in neither folder
                    ambiguous |= {cell: [picture] for cell, _ in rivals}
                    continue
            rows[picture] = sorted({number for cell, _ in rivals for number in rows_of[cell]})
        in_doubt = {id(pictures): pictures for pictures in ambiguous.values()}
        doubtful_rows = [number for cell in ambiguous for number in rows_of[cell]]
        names_files = any(without_suffix(key) != key for _, key, _ in hits)
        return _Column(column, rows, ambiguous, doubtful_rows, len(set(rows).union(*in_doubt.values())), names_files)

    def _look_up(self, cell: str) -> list[tuple[str, Hit]]:
        """A cell names one picture, or several with |, ; or a comma between them."""
        if "|" in cell or ";" in cell or "," in cell or "\n" in cell:
            whole = self.names.find(cell)
            if whole and not whole[0].rest:
                return [(cell, hit) for hit in whole]
            for separator in (r"[|;\n]", ","):
                keys = [key.strip() for key in re.split(separator, cell)]
                if len(keys) > 1 and (found := [(key, hit) for key in keys for hit in self.names.find(key)]):
                    return found
        hits = self.names.find(cell)
        if not hits and self.base and without_suffix(cell) != cell and os.path.islink(link := f"{self.base}/{cell}"):  # noqa: PTH114
            hits = [hit for hit in self.names.find(os.path.realpath(link)) if not hit.rest]
        return [(cell, hit) for hit in hits]

    def _without_strays(self, hits: list[tuple[str, str, Hit]]) -> list[tuple[str, str, Hit]]:
        """Where the keys' folders do match the disk's, `b/1.jpg` is not `a/1.jpg`.

        A key whose own folder differs still counts if other keys show that this folder was moved or renamed.
        """
        moves = {(hit.rest, self.names.above(hit.pictures[0], hit.depth)) for _, _, hit in hits if hit.depth}
        kept = []
        for cell, key, hit in hits:
            if hit.rest and not hit.depth and moves:
                moved = [number for number in hit.pictures if (hit.rest, self.names.folders[number]) in moves]
                if not moved:
                    continue
                hit = Hit(moved if len(moved) < len(hit.pictures) else hit.pictures, hit.fit, 1, hit.rest)
            kept.append((cell, key, hit))
        return kept

    def _settle(self, key: str, hit: Hit) -> list[int] | None:
        """The pictures that a key means, or None if they lie in several folders and nothing decides."""
        pictures = hit.pictures
        if len(pictures) == 1:
            return pictures
        if self._scattered(pictures) and self.earlier:
            pictures = [picture for picture in pictures if self.paths[picture] in self.earlier] or pictures
        if self._scattered(pictures):
            if not (self.base and re.search(r"[/\\]", key)):
                return None
            beside = os.path.normpath(f"{self.base}/{spelled(key)}")
            exact = [found for found in self.names.find(beside) if found.fit == hit.fit and not found.rest]
            return exact[0].pictures if exact else None
        name = unicodedata.normalize("NFC", re.split(r"[/\\]", key)[-1])  # A.jpg and a.jpg may lie side by side
        same_case = [picture for picture in pictures if name in (self.paths[picture].name, self.paths[picture].stem)]
        return same_case or pictures

    def _scattered(self, pictures: list[int]) -> bool:
        return any(self.names.folders[picture] != self.names.folders[pictures[0]] for picture in pictures)


def _strength(hit: Hit) -> tuple[int, bool, int]:
    return hit.fit, not hit.rest, hit.depth if hit.rest else 0


def _nothing_matches(matcher: _Matcher, columns: list[str]) -> str:
    catalogue, paths = matcher.catalogue, matcher.paths

    def first_keys(column: str) -> list[str]:
        return list(islice(filter(None, (row[column] for row in catalogue.rows)), 5))

    def promise(column: str) -> tuple[bool, bool]:
        named = re.search(r"file|image|datei|bild|inv|\bid\b", column, re.IGNORECASE)
        return any(without_suffix(key) != key for key in first_keys(column)), bool(named)

    column = max(columns, key=promise)
    left = [f"column {column!r}", *(key[-60:] for key in first_keys(column))]
    right = ["picture files", *(path.name for path in paths[:5])]
    table = "\n".join(f"  {key:{max(map(len, left))}}   {name}" for key, name in zip_longest(left, right, fillvalue=""))
    advice = ["One column must hold each picture's file name, with or without its extension."]
    advice += [*matcher.spoiled(first_keys(column)), *catalogue.notes]
    return f"No row of the catalogue names any of the pictures. Compare:\n{table}\n{' '.join(advice)}"
