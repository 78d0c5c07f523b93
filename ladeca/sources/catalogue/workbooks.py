"""Excel's and OpenDocument's spreadsheets."""

import datetime
import io
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ladeca.sources.archives import check_sizes
from ladeca.sources.catalogue.table import MOST_CELLS, Catalogue, Grid, UnreadableError, from_grid
from ladeca.wording import quoted

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
MOST_BYTES = 4_000_000_000


def from_workbook(data: bytes) -> Catalogue:
    """The visible sheet with the most cells: the others tend to hold notes and lists of terms."""
    try:
        sheets = _sheets(data)
        name = max(sheets, key=lambda name: sum(map(len, sheets[name])))
    except (CalamineError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        if "limit exceeded" in str(error):  # calamine's limit is the same as ours
            raise UnreadableError(
                f"a sheet spans more than {MOST_CELLS:,} cells. Look for a stray cell far from the table (Ctrl+End)."
            ) from error
        raise UnreadableError("it is damaged, locked by a password, or no spreadsheet. Save it as .xlsx.") from error
    others = [other for other, grid in sheets.items() if other != name and len(grid) > 1]
    note = f"Of the workbook's sheets only the largest, “{name}”, was read, and not {quoted(others)}."
    return from_grid(sheets[name])._replace(notes=(note,) if others else ())


def _sheets(data: bytes) -> dict[str, Grid]:
    if data.startswith(_ZIP):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_sizes(archive.infolist(), MOST_BYTES)
            if archive.testzip():  # calamine would unpack a member beyond its stated size
                raise zipfile.BadZipFile
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    merges = b"opendocument" not in data[:100]  # calamine gives merged cells only for Excel's formats
    return {
        sheet.name: _grid(book.get_sheet_by_name(sheet.name, load_merged_cells=merges), merges)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }


def _grid(sheet: CalamineSheet, merges: bool) -> Grid:
    if sheet.start is None:
        return []
    margin = [""] * sheet.start[1]  # the rows begin with the sheet's first, but the columns with the first in use
    rows = {
        number: margin + [_as_shown(cell) for cell in row]
        for number, row in enumerate(sheet.iter_rows())
        if row.count("") < len(row)
    }
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        if column < len(rows.get(top, ())):  # a cell that is merged downwards holds for each of its rows
            for row in filter(None, map(rows.get, range(top + 1, min(bottom, sheet.total_height) + 1))):
                row[column] = rows[top][column]
    return [row for row in rows.values() if any(row)]


def _as_shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).strip()
