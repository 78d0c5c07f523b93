"""Reading one file into all that the store keeps of it. Nothing here touches the store."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ladeca.comparison.registry import descriptors
from ladeca.descriptors.describing import THUMBNAIL_AREA, describe, jpeg, picture_of, reduced, thumbnail_area
from ladeca.geometry import WHOLE, Box
from ladeca.sources.decoding import Page, read_page, read_pages

ID_LENGTH = 20


class Scan(NamedTuple):
    """One picture of a file, described from its pixels."""

    page: int
    width: int
    height: int
    crop: Box | None
    thumbnail: bytes
    rows: dict[str, bytes | None]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def picture_id(digest: str, page: int) -> str:
    return hashlib.sha256(f"{digest}:{page}".encode()).hexdigest()[:ID_LENGTH]


def read_scans(path: Path) -> Iterator[Scan]:
    for page in read_pages(path, area=THUMBNAIL_AREA):
        yield scan_page(page, path)


def scan_page(page: Page, path: Path | None, crop: Box | None = None) -> Scan:
    """Without a `crop`, one is looked for. `path` is where the page can be had sharper, should a crop call for it."""
    from ladeca.sources.margins import find_crop  # OpenCV is slow to import, and only adding needs it

    small = reduced(page.image, THUMBNAIL_AREA)
    crop = crop or find_crop(np.asarray(small))
    if crop and crop != WHOLE:
        area = thumbnail_area(crop)
        enough = page.image.width * page.image.height >= min(area, page.width * page.height)
        small = reduced(page.image if enough or not path else read_page(path, page.number, area=area).image, area)
    else:
        crop = None
    thumbnail = jpeg(small)
    rows = describe(picture_of(thumbnail, crop), descriptors("pixels"))
    return Scan(page.number, page.width, page.height, crop, thumbnail, rows)
