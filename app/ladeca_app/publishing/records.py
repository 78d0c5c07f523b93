"""What a published site says about a picture. Nothing of it comes from the picture's file or folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ladeca import Collection, Image
from ladeca.sources.formats import PICTURE_SUFFIXES
from ladeca.sources.records import FOLDER
from ladeca_app.web.wording import heading

USUAL_SIDE = 1200
_ADDRESS = re.compile(r"https?://\S+")
_PATH = re.compile(r"(?:^|[\s(\"'])(?:file:/|[a-z]:[\\/]|\\\\\w|~?/[^\s/]+/)", re.IGNORECASE)
_FILE_NAME = re.compile(rf"\S\.(?:{'|'.join(sorted(s.lstrip('.') for s in PICTURE_SUFFIXES))})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    title: str = "An atlas of pictures"
    words: Sequence[str] = ()
    """All of them, if none is named."""
    fields: Sequence[str] | None = None
    """The catalogue's columns to show. By default the title, the artist and the date."""
    side: int = USUAL_SIDE
    """The longer side of the large pictures, in pixels. With 0 there are only thumbnails."""


def _local(text: str) -> bool:
    """Whether a cell names a file or a folder, as catalogues often do in a column of any name."""
    text = _ADDRESS.sub("", text)
    return bool(_PATH.search(text) or _FILE_NAME.search(text))


def publishable_fields(art: Collection) -> list[str]:
    """The catalogue's columns, but for those that name files and folders."""
    cells = art.database.read("SELECT field, min(value), max(value) FROM cells GROUP BY field")
    return [field for field, *ends in cells if field != FOLDER and not all(_local(str(end)) for end in ends)]


def usual_fields(art: Collection) -> list[str]:
    offered = publishable_fields(art)
    return [name for role in ("title", "artist", "date") for name in art.columns_for(role) if name in offered]


def shown(image: Image, role: str, text: str, fields: Sequence[str]) -> str:
    """The text that a picture has for a role, if its column is published."""
    return text if image.record.roles.get(role) in fields and not _local(text) else ""


def entry(image: Image, fields: Sequence[str]) -> dict[str, Any]:
    """An item for the picture surface, with its record. Rights and attribution always go along."""
    cells = [(heading(name), row.get(name, "")) for row in image.rows for name in fields]
    cells += [("Attribution", image.attribution), ("Rights", image.rights)]
    byline = shown(image, "artist", image.artist, fields), shown(image, "date", image.date, fields)
    return {
        "id": image.id,
        "aspect": round(image.width / image.height, 3),
        "title": shown(image, "title", image.record.title, fields),
        "byline": ", ".join(filter(None, byline)),
        "credit": "" if _local(image.credit) else image.credit,
        "record": [cell for cell in dict.fromkeys(cells) if cell[1].strip() and not _local(cell[1])],
    }
