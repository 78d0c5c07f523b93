"""Finding the addresses of pictures in a catalogue."""

import re
from urllib.parse import unquote

from ladeca.sources.catalogue import Catalogue
from ladeca.sources.formats import without_suffix
from ladeca.sources.matching import find_column

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r"[\s|;,]*[\s|;](?=https?://)", re.IGNORECASE)
_PICTURE_HEADING = re.compile(r"image|img|picture|photo|thumb|bild|afbeelding", re.IGNORECASE)
_SMALL_HEADING = re.compile(r"thumb|preview|small|vorschau", re.IGNORECASE)


def addresses_in(cell: str) -> list[str]:
    return list(filter(None, _BETWEEN_ADDRESSES.split(cell)))


def file_name(url: str) -> str:
    return unquote(re.split(r"[?#]", url)[0].rstrip("/").rpartition("/")[2])


def names_a_picture(url: str) -> bool:
    return without_suffix(file_name(url)) != file_name(url)


def address_column(catalogue: Catalogue, key: str | None = None) -> str | None:
    """The column that holds the pictures' addresses, if there is one. Links to a museum's web pages are none."""
    merits = {}
    for column in [find_column(catalogue, key)] if key else catalogue.columns:
        cells = [row[column] for row in catalogue.rows if _ADDRESS.match(row[column])]
        pictures = sum(map(names_a_picture, cells))
        if cells and (key or 2 * pictures > len(cells) or _PICTURE_HEADING.search(column)):
            merits[column] = 2 * pictures > len(cells), not _SMALL_HEADING.search(column), len(cells)
    return max(merits, key=merits.__getitem__, default=None)
