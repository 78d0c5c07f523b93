"""Reading a catalogue from a CSV, spreadsheet or JSON file."""

import csv
import datetime
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, zip_longest
from os import PathLike
from statistics import median_low
from typing import Any, NamedTuple

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ladeca.errors import CatalogueError
from ladeca.files import user_path
from ladeca.sources.formats import without_suffix

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE_ROWS = 200

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(r'\s*(\[\s*[{\[\]]|\{\s*["}])')
_SPACE = re.compile(r"\s*")


class Catalogue(NamedTuple):
    """Cells as typed, without their outer spaces. Every row has every column, with "" where it is empty."""

    columns: list[str]
    rows: list[dict[str, str]]


class _UnreadableError(Exception):
    """Its text completes "The catalogue … cannot be read:"."""


def read_catalogue(path: str | PathLike[str]) -> Catalogue:
    """Read a table in any of these forms."""
    path = user_path(path)
    try:
        catalogue = _parse(path.read_bytes(), path.suffix.lower())
    except FileNotFoundError as error:
        raise CatalogueError(f"There is no catalogue at {path}. Check its spelling.") from error
    except OSError as error:
        raise CatalogueError(f"The catalogue {path} cannot be opened: {error.strerror}.") from error
    except _UnreadableError as error:
        raise CatalogueError(f"The catalogue {path} cannot be read: {error}") from error
    if not catalogue.rows:
        raise CatalogueError(f"The catalogue {path} has no rows. It needs column names, then a row for each picture.")
    return catalogue


def _parse(data: bytes, suffix: str) -> Catalogue:
    if data.startswith(_WORKBOOK):
        return _from_grid(_sheet(data))
    # A catalogue full of signs such as © and ½ looks garbled to the library, so it is given no text to judge.
    decoded = from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise _UnreadableError('it is not a CSV, Excel or JSON table. In a spreadsheet, save it as "CSV UTF-8".')
    is_json = suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text)
    return _from_json(text) if is_json else _from_grid(_csv(text))


def _sheet(data: bytes) -> list[list[str]]:
    """The visible sheet with the most cells: the others tend to hold notes and lists of terms."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        is_excel = b"opendocument" not in data[:100]  # calamine gives merged cells only for Excel's formats
        sheets = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=is_excel)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        largest = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        rows = largest.to_python(skip_empty_area=False)
    except (CalamineError, ValueError) as error:
        raise _UnreadableError("it is damaged, locked by a password, or no spreadsheet. Save it as .xlsx.") from error
    grid = [[_as_shown(cell) for cell in row] for row in rows]
    for (top, column), (bottom, _) in largest.merged_cell_ranges if is_excel else ():
        for row in grid[top + 1 : bottom + 1]:  # a cell that is merged downwards holds for each of its rows
            if any(row) and column < len(row):
                row[column] = grid[top][column]
    return [row for row in grid if any(row)]


def _as_shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).strip()


def _csv(text: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="").readlines()
    delimiter = max("\t;,|", key=lambda candidate: _fit(lines, candidate))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    grid, numbers, done = [], [], 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a stray quotation mark would swallow the next rows without a word
                spanned = (re.sub(r'" +', '"', line) for line in lines[done : reader.line_num])
                list(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
            if any(cells := [cell.strip() for cell in row]) and cells[0] != "sep=":
                grid.append(cells)
                numbers.append(done + 1)
            done = reader.line_num
    except csv.Error as error:
        raise _UnreadableError(
            f'a quotation mark (") on line {done + 1} is never closed. Close or remove it.'
        ) from error
    header = _header_row(grid)
    for number, cells in zip(numbers[header:], grid[header:], strict=True):
        if any(cells[len(grid[header]) :]):
            raise _UnreadableError(
                f"line {number} has {len(cells)} cells, but there are {len(grid[header])} column names. "
                f"If a cell there holds a {delimiter!r}, put that cell in quotation marks."
            )
    return grid


def _fit(lines: list[str], delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter splits, and how many into the same number of cells."""
    try:
        rows = list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), SAMPLE_ROWS))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)


def _header_row(grid: list[list[str]]) -> int:
    """The first row that is no title or note. Those fill few cells, or hold a figure or colon above plain names."""
    filled = [[cell for cell in row if cell] for row in grid[:SAMPLE_ROWS]]
    for number, row in enumerate(filled[:-1]):
        below = filled[number + 1 :]
        usual = median_low(map(len, below))
        short = 2 * len(row) <= usual or (len(row) == 1 and len(below[0]) > 1)
        note = len(row) < max(map(len, below)) and re.search(r"\d{4}|:$|^#\s*\w", "\n".join(row), re.MULTILINE)
        if _names_a_picture(row) or not (short or note) or _names_a_picture(below[0]):
            return number
    return 0


def _names_a_picture(row: list[str]) -> bool:
    return any(without_suffix(cell) != cell for cell in row)


def _from_grid(grid: list[list[str]]) -> Catalogue:
    if not grid:
        return Catalogue([], [])
    start = _header_row(grid)
    header = [] if _names_a_picture(grid[start]) else grid[start]
    body = [row for row in grid[start:] if row != header]  # joined exports repeat their header
    places: dict[str, int] = {}
    for place, (typed, _) in enumerate(zip_longest(header, grid[start], fillvalue="")):
        if typed or any(place < len(row) and row[place] for row in body):
            name = stem = " ".join(typed.split()) or f"column {place + 1}"
            copies = 1
            while name in places:
                copies += 1
                name = f"{stem} ({copies})"
            places[name] = place
    rows = [{name: row[place] if place < len(row) else "" for name, place in places.items()} for row in body]
    return Catalogue(list(places), rows)


def _from_json(text: str) -> Catalogue:
    # Numbers stay text, as they were typed.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    values, place = [], 0
    try:
        while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values.append(value)
        records = _records(values[0]) if len(values) == 1 else values
        if not all(isinstance(record, dict) for record in records):
            raise _UnreadableError('it must hold a list of records, such as [{"file": "a.jpg", "title": "Sea"}].')
        rows = [_flat(record) for record in records]
    except json.JSONDecodeError as error:
        raise _UnreadableError(f"its JSON is broken on line {error.lineno} ({error.msg}).") from error
    except RecursionError as error:
        raise _UnreadableError("its JSON is nested too deeply.") from error
    empty = dict.fromkeys((column for row in rows for column in row), "")
    return Catalogue(list(empty), [empty | row for row in rows if any(row.values())])


def _records(value: Any) -> list[Any]:
    """The records of a JSON document: a list, a list under some name, an object keyed by picture, or one record."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if all(isinstance(entry, dict) for entry in value.values()):
        return [{"key": name} | entry for name, entry in value.items()]
    lists = [entry for entry in value.values() if isinstance(entry, list) and entry and isinstance(entry[0], dict)]
    is_record = _names_a_picture([entry for entry in value.values() if isinstance(entry, str)])
    return max(lists, key=len) if lists and not is_record else [value]


def _flat(record: dict[str, Any]) -> dict[str, str]:
    cells = defaultdict(list)
    for column, text in _leaves(record, ""):
        cells[column].append(text)
    return {column: " | ".join(filter(None, texts)) for column, texts in cells.items()}


def _leaves(value: Any, column: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, entry in value.items():
            yield from _leaves(entry, f"{column}.{name.strip()}" if column else name.strip())
    elif isinstance(value, list):
        for entry in value or [None]:
            yield from _leaves(entry, column)
    else:
        yield column, "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)
