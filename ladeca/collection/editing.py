"""Changes by hand to pictures that are there: cropping and removing."""

from collections.abc import Sequence

from ladeca.collection.adding import store_scans
from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.records import index_records
from ladeca.collection.scans import Scan
from ladeca.collection.shards import touch
from ladeca.errors import LadecaError
from ladeca.geometry import Box

SMALLEST_CROP = 0.01


def checked_crop(box: Box) -> Box:
    box = Box(*(float(edge) for edge in box))
    extents = box.right - box.left, box.bottom - box.top
    if not (all(0 <= edge <= 1 for edge in box) and min(extents) >= SMALLEST_CROP):
        raise LadecaError("A crop must lie inside the scan and span at least a hundredth of it each way.")
    return box


def store_crop(database: Database, number: int, scan: Scan, *, by_user: bool) -> None:
    """The picture gets a new row and a new thumbnail, since those that count never change."""
    with database.transaction():
        database.write(
            """UPDATE pictures SET row = ?, crop = ?, thumbnail_start = ?, thumbnail_size = ?, crop_by_user = ?
            WHERE number = ?""",
            *(*store_scans(database, [scan])[0], by_user, number),
        )
        touch(database, [number])


def unlist(database: Database, numbers: Sequence[int]) -> None:
    """The pictures keep their ids and thumbnails, for the words that have learned from them."""
    with database.transaction():
        database.write(f"DELETE FROM files WHERE picture IN {LISTED}", listing(numbers))
        update = f"UPDATE pictures SET listed = 0, successor = NULL WHERE coalesce(successor, number) IN {LISTED}"
        database.write(update, listing(numbers))
        index_records(database, numbers)
