"""Damage to the files beside the database. Thumbnails come from originals, and descriptors from thumbnails."""

from contextlib import suppress

import numpy as np

from ladeca.collection import checksums
from ladeca.collection.adding import commit_as_they_come
from ladeca.collection.collection import Collection
from ladeca.collection.columns import forget_rows, read_thumbnail, stored_columns, write_thumbnails
from ladeca.collection.filling import fill_in
from ladeca.collection.images import Image, printable
from ladeca.collection.originals import read_original
from ladeca.collection.scans import scan_page
from ladeca.collection.shards import touch
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.errors import DamageError
from ladeca.geometry import WHOLE
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca.upkeep.findings import Findings
from ladeca.wording import counted, quoted


def check_thumbnails(art: Collection, findings: Findings, progress: Progress) -> None:
    database, lost = art.database, list[str]()

    def commit(batch: list[tuple[Image, bytes | None]]) -> None:
        made = {image: thumbnail for image, thumbnail in batch if thumbnail}
        lost.extend(printable(image.path) for image, thumbnail in batch if not thumbnail)
        if made:
            with database.transaction():
                places = zip(write_thumbnails(database, list(made.values())), made.items(), strict=True)
                database.write_many(
                    "UPDATE pictures SET thumbnail_start = ?, thumbnail_size = ? WHERE id = ?",
                    [(start, len(thumbnail), image.id) for start, (image, thumbnail) in places],
                )

    broken = art.select(_broken_thumbnails(art, progress))
    made_again = in_order(lambda image: (image, _from_original(art, image)), broken)
    commit_as_they_come(made_again, len(broken), commit, "Making thumbnails again", progress)
    if len(broken) > len(lost):
        findings.repaired.append(f"Made {counted(len(broken) - len(lost), 'thumbnail')} again from the originals.")
    if lost:
        findings.damage.append(
            f"Of {counted(len(lost), 'picture')}, the thumbnail is damaged and the original cannot be found: "
            f"{quoted(lost)}. Bring back or relink the originals and check again, or remove those pictures."
        )


def _broken_thumbnails(art: Collection, progress: Progress) -> list[str]:
    places, broken = art.database.read("SELECT id, thumbnail_start, thumbnail_size FROM pictures WHERE listed"), []
    for done, (id_, start, size) in enumerate(places, 1):
        try:
            read_thumbnail(art.database, start, size)
        except DamageError:
            broken.append(id_)
        progress("Checking thumbnails", done, len(places))
    return broken


def _from_original(art: Collection, image: Image) -> bytes | None:
    original = read_original(art.database, image)
    return scan_page(*original, (), image.crop or WHOLE).thumbnail if original else None


def check_descriptors(art: Collection, findings: Findings, progress: Progress) -> None:
    database, columns = art.database, stored_columns(art.database)
    numbers, rows = np.array(database.read("SELECT number, row FROM pictures"), int).reshape(-1, 2).T
    affected = np.zeros(len(rows), bool)
    for done, (key, column) in enumerate(columns.items()):
        progress("Checking descriptors", done, len(columns))
        if stretches := list(checksums.damaged(database, column.path)):
            with database.transaction():
                for start, stop in stretches:
                    checksums.forget(database, column.path, stop)
                    forget_rows(database, key, start // column.width, stop // column.width)
                    affected |= (start <= rows * column.width) & (rows * column.width < stop)
                touch(database, numbers[affected].tolist())
    with suppress(DamageError):  # a thumbnail that is lost has been reported
        snapshot = art.described(progress=progress)
        if len(positions := np.flatnonzero(np.isin(snapshot.numbers, numbers[affected]))):
            # The costly ones follow when a word needs them. A collection without the network's stays without.
            network = [d for d in descriptors("network") if d.key in columns and model_is_here()]
            fill_in(database, snapshot, network, progress, only=positions)
            findings.repaired.append(f"Described {counted(len(positions), 'picture')} again, from the thumbnails.")
