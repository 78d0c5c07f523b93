"""CSV, with any of the usual separators."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from statistics import mode

from ladeca.sources.catalogue.table import (
    SAMPLE_ROWS,
    Catalogue,
    Grid,
    UnreadableError,
    check_size,
    from_grid,
    header_row,
)

DELIMITERS = "\t;,|"

_ANNOUNCED = re.compile(r'"?sep=(.)"?[\t;,|]*\s*', re.IGNORECASE)  # Excel's first line
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports keep Excel from making 7 of 007


def from_csv(text: str) -> Catalogue:
    check_size(rows=max(map(text.count, "\n\r")), cells=max(map(text.count, DELIMITERS)))
    lines = io.StringIO(text, newline="").readlines()
    if lines and (announced := _ANNOUNCED.fullmatch(lines[0])) and announced[1] not in '"\r ':
        delimiter, lines[0] = announced[1], "\n"
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(lines, candidate))
    grid, numbers = _rows(lines, delimiter)
    start = header_row(grid)
    _check_widths(grid[start:], numbers[start:], lines, delimiter)
    lines.clear()  # as large as the file
    return from_grid(grid)


def _check_widths(grid: Grid, numbers: list[int], lines: list[str], delimiter: str) -> None:
    if not grid:
        return
    names, usual = len(grid[0]), mode(map(len, grid))
    for number, cells in zip(numbers, grid, strict=True):
        # An empty cell too many may be a stray comma, but not after "Gogh, Vincent van".
        shifted = len(cells) > max(names, usual) and _spaced(lines[number], delimiter)
        if any(cells[names:]) or (shifted and not _spaced(lines[numbers[0]], delimiter)):
            raise UnreadableError(
                f"line {number + 1} has {len(cells)} cells, but there are {names} column names. "
                f"If a cell there holds a {delimiter!r}, put that cell in quotation marks."
            )


def _fit(lines: list[str], delimiter: str) -> tuple[float, float]:
    """The share of the first rows that this delimiter splits, and that it splits into the same number of cells.

    Shares, since a wrong delimiter makes several rows of one whose cells have several lines.
    """
    try:
        rows = list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), SAMPLE_ROWS))
    except csv.Error:
        rows = [line.split(delimiter) for line in lines[:SAMPLE_ROWS]]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count = sum(map(bool, rows)) or 1
    return widths.total() / count, max(widths.values(), default=0) / count


def _spaced(line: str, delimiter: str) -> bool:
    return bool(re.search(rf"{re.escape(delimiter)} +\w", re.sub(r'"[^"]*"', '""', line)))


def _rows(lines: list[str], delimiter: str) -> tuple[Grid, list[int]]:
    """The rows that are not empty, and the line on which each begins, from 0."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    grid, numbers, done = [], [], 0
    try:
        for row in reader:
            spanned = lines[done : reader.line_num]
            if '"' in spanned[0] and not _well_quoted(spanned, delimiter):
                row = _as_typed(spanned, delimiter, done + 1)
            cells = [cell.strip() for cell in row]
            if '="' in spanned[0]:
                cells = [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in cells]
            if any(cells):
                grid.append(cells)
                numbers.append(done)
            done = reader.line_num
    except csv.Error as error:
        raise UnreadableError(
            f"a cell on line {done + 1} has more than {csv.field_size_limit():,} characters. "
            'Perhaps a quotation mark (") there is never closed.'
        ) from error
    return grid, numbers


def _well_quoted(lines: list[str], delimiter: str) -> bool:
    """Left to itself, the reader drops a stray quotation mark, or lets it swallow the next rows."""
    tight = (re.sub(r'" +', '"', line) if '" ' in line else line for line in lines)
    try:
        list(csv.reader(tight, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _as_typed(lines: list[str], delimiter: str, number: int) -> list[str]:
    """Many programs write tabs between cells and quote nothing, so that a title may begin with a quotation mark."""
    if len(lines) == 1 and delimiter == "\t":
        return lines[0].split(delimiter)
    raise UnreadableError(
        f'a quotation mark (") on line {number} is never closed, or closes in the middle of a cell. '
        'Write such a cell as """Sea"" at night", or remove the marks.'
    )
