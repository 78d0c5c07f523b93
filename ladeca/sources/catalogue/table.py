"""From rows of cells to a catalogue: finding the header and naming the columns."""

import csv
import re
from collections import Counter
from itertools import zip_longest
from statistics import median_low
from typing import NamedTuple

from ladeca.sources.formats import without_suffix
from ladeca.sources.headings import usual_role

MOST_ROWS = 10_000_000
MOST_COLUMNS = 16_384
MOST_CELLS = 100_000_000
SAMPLE_ROWS = 200

Grid = list[list[str]]
"""Without empty rows."""


class Catalogue(NamedTuple):
    """Cells as typed, without their outer spaces. Every row has every column, with "" where it is empty."""

    columns: list[str]
    rows: list[dict[str, str]]
    notes: tuple[str, ...] = ()
    """Where the file left a choice: what was chosen, for the user to check."""


class UnreadableError(Exception):
    """Its text completes "The catalogue … cannot be read:"."""


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    for amount, most, unit in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (max(cells, rows * columns), MOST_CELLS, "cells"),
    ):
        if amount > most:
            raise UnreadableError(f"it has more than {most:,} {unit}. Split it, or leave out what you do not need.")


def header_row(grid: Grid) -> int:
    """The first row that is no title or note. Those fill few cells, or hold a figure or colon above plain names."""
    filled = [[cell for cell in row if cell] for row in grid[:SAMPLE_ROWS]]
    for number, row in enumerate(filled[:-1]):
        below = filled[number + 1 :]
        if names_a_picture(row) or names_a_picture(below[0]) or _usual_headings(row) >= 2:
            return number
        usual = median_low(map(len, below))
        short = 2 * len(row) <= usual or (len(row) == 1 and len(below[0]) > 1)
        note = len(row) < max(map(len, below)) and re.search(r"\d{4}|:$|^#\s*\w", "\n".join(row), re.MULTILINE)
        if not (short or note or _names_groups(row, below)):
            return number
    return 0


def _names_groups(row: list[str], below: Grid) -> bool:
    """Whether the header has two rows, of which this is the upper."""
    names, *body = below
    fuller = len(names) > len(row) and not re.search(r"\d", "".join(names)) and any(map(names_a_picture, body[:1]))
    return not _usual_headings(row) and (fuller or _usual_headings(names) >= 2)


def _usual_headings(row: list[str]) -> int:
    return len({usual[0] for cell in row if len(cell) < 100 and not cell.endswith(":") and (usual := usual_role(cell))})


def names_a_picture(row: list[str]) -> bool:
    return any(without_suffix(cell) != cell for cell in row)


def from_grid(grid: Grid) -> Catalogue:
    if not grid:
        return Catalogue([], [])
    check_size(len(grid), max(map(len, grid)))
    start = header_row(grid)
    _check_layout(grid[start:])
    header = [] if names_a_picture(grid[start]) else grid[start]
    body = [row for row in grid[start:] if row != header]  # joined exports repeat their header
    places: dict[str, int] = {}
    copies: Counter[str] = Counter()
    for place, (typed, _) in enumerate(zip_longest(header, grid[start], fillvalue="")):
        if typed or any(place < len(row) and row[place] for row in body):
            name = stem = " ".join(typed.split()) or f"column {place + 1}"
            while name in places:
                copies[stem] += 1
                name = f"{stem} ({copies[stem] + 1})"
            places[name] = place
    rows = [{name: row[place] if place < len(row) else "" for name, place in places.items()} for row in body]
    return Catalogue(list(places), rows)


def _check_layout(grid: Grid) -> None:
    """Either of these would match the pictures well enough, and give them nonsense."""
    header, below = grid[0], grid[1:SAMPLE_ROWS]
    names = [name for name in header if name]
    in_a_row = len(names) > 2 and all(names_a_picture([name]) for name in names[1:])
    if in_a_row and below and not any(map(names_a_picture, [names[:1], *below])):
        raise UnreadableError(
            "it has a column for each picture, and needs a row for each. In a spreadsheet, copy it and paste it "
            "with “Transpose”."
        )
    suspects, fewest = ([header], 2) if len(names) == 1 else (grid, max(len(header), 3))
    for first, *others in suspects:
        if not any(others) and any(_width(first, mark) >= fewest for mark in ",;\t"):
            raise UnreadableError(
                f"the cell “{first[:60]}” holds a whole row. A spreadsheet has opened this table with the wrong "
                "separator and saved it so. Give LadeCA the file as it was before."
            )


def _width(line: str, delimiter: str) -> int:
    """The number of cells, if a program has joined them: people put a space after a comma. A list of files is one."""
    cells = next(csv.reader([" ".join(line[:10_000].splitlines())], delimiter=delimiter))
    is_list = all(names_a_picture([cell]) for cell in cells)
    return 1 if is_list else sum(not cell.startswith(" ") for cell in cells)
