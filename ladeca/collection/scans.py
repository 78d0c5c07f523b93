"""Reading one file into all that the store keeps of it. Nothing here touches the store."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ladeca.descriptors.describing import (
    MOST_ENLARGEMENT,
    THUMBNAIL_AREA,
    describe,
    jpeg,
    picture_of,
    reduced,
    thumbnail_area,
)
from ladeca.descriptors.descriptor import Descriptor
from ladeca.errors import UnreadablePictureError
from ladeca.geometry import WHOLE, Box
from ladeca.sources.decoding import Page, read_page, read_pages

ID_LENGTH = 20
LARGE_FILE = 1_000_000


class Scan(NamedTuple):
    """One picture of a file, described from its pixels."""

    page: int
    width: int
    height: int
    crop: Box | None
    thumbnail: bytes
    rows: dict[str, bytes | None]


class Contents(NamedTuple):
    """What a file held when it was read."""

    stamp: tuple[int, int]
    digest: str
    scans: list[Scan]


def file_stamp(path: str | Path) -> tuple[int, int]:
    """Its size and the time of its last change."""
    try:
        status = Path(path).stat()
    except OSError:
        return -1, -1  # reading it will name the cause
    return status.st_size, status.st_mtime_ns


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def picture_id(digest: str, page: int) -> str:
    return hashlib.sha256(f"{digest}:{page}".encode()).hexdigest()[:ID_LENGTH]


def decoding_area(path: Path) -> int:
    """A large file is decoded once, sharp enough for any crop. A small one is decoded again if a crop needs it."""
    return THUMBNAIL_AREA * (MOST_ENLARGEMENT if file_stamp(path)[0] > LARGE_FILE else 1)


def read_file(
    name: str, wanted: Sequence[Descriptor], known: Callable[[str], object] = lambda digest: False
) -> Contents | str:
    """A file's pictures, or the reason why it has none. One whose digest is `known` is not decoded."""
    path = Path(name)
    try:
        stamp, digest = file_stamp(path), file_digest(path)
        pages = () if known(digest) else read_pages(path, area=decoding_area(path))
        return Contents(stamp, digest, [scan_page(page, path, wanted) for page in pages])
    except UnreadablePictureError as error:
        return str(error)
    except OSError as error:
        return f"it cannot be opened: {error.strerror}"


def describe_contents(contents: Contents | str, wanted: Sequence[Descriptor]) -> Contents | str:
    """What `read_file` would have given, had it been asked for those descriptors."""
    if isinstance(contents, str):
        return contents
    return contents._replace(scans=[_described(scan, wanted) for scan in contents.scans])


def scan_page(page: Page, path: Path | None, wanted: Sequence[Descriptor], crop: Box | None = None) -> Scan:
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
    return _described(Scan(page.number, page.width, page.height, crop, jpeg(small), {}), wanted)


def _described(scan: Scan, wanted: Sequence[Descriptor]) -> Scan:
    return scan._replace(rows=describe(picture_of(scan.thumbnail, scan.crop), wanted)) if wanted else scan
