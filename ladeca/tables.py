"""Writing a table as CSV or xlsx. Text stays text in a spreadsheet: no cell ever becomes a formula."""

import csv
import io
import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

from ladeca.errors import LadecaError
from ladeca.files import replacing

Cell = str | int | float | None

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def write_table(
    target: str | os.PathLike[str] | IO[bytes],
    columns: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    format: str | None = None,
) -> None:
    """Write to a path, whose extension gives the format unless `format` does, or to an open binary file.

    CSV is UTF-8 with a byte order mark, by which Excel knows it. CSV has no types, so there a text that begins
    like a formula gets an apostrophe before it. In xlsx every text is exactly as given. None and NaN are left empty.
    """
    if isinstance(target, str | os.PathLike):
        with replacing(Path(target)) as file:
            write_table(file, columns, rows, format or Path(target).suffix[1:].lower())
    elif format == "csv":
        _write_csv(target, columns, rows)
    elif format == "xlsx":
        _write_xlsx(target, columns, rows)
    else:
        raise LadecaError("A table is written as CSV or for Excel. End the file's name with .csv or .xlsx.")


def _is_empty(cell: Cell) -> bool:
    return cell == "" if isinstance(cell, str) else cell is None or not math.isfinite(cell)


def _write_csv(file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace", newline="")
    try:
        # Every text is quoted, since a spreadsheet that splits at semicolons would find a formula in "a;=1+1".
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(_inert, columns))
        writer.writerows(map(_inert, row) for row in rows)
    finally:
        text.detach()


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return "'" + cell
    return "" if _is_empty(cell) else cell


def _write_xlsx(file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(columns):
            sheet.set_column(place, place, min(max(len(name) + 2, 14), 40))
            _check(sheet.write_string(0, place, name, bold), 0, name)
        for number, row in enumerate(rows, 1):
            for place, cell in enumerate(row):
                if not _is_empty(cell):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    _check(write(number, place, cell), number, columns[place])


def _check(status: int, row: int, column: str) -> None:
    """XlsxWriter drops what does not fit, and says so only by its return value."""
    if status == -1:
        raise LadecaError("An Excel sheet holds at most 1,048,576 rows and 16,384 columns. Export as CSV instead.")
    if status == -2:
        raise LadecaError(
            f"“{column}” in row {row + 1} is longer than the 32,767 characters of an Excel cell. Export as CSV instead."
        )
