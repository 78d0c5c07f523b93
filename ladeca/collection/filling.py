"""The second stage of adding: descriptors that pictures still lack are computed from their thumbnails."""

from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.adding import work_and_commit
from ladeca.collection.columns import read_thumbnail, write_rows
from ladeca.collection.database import Database
from ladeca.collection.images import crop_of
from ladeca.collection.shards import touch
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.describing import describe, picture_of
from ladeca.descriptors.descriptor import Descriptor
from ladeca.progress import Progress


def lacking(snapshot: Snapshot, wanted: Sequence[Descriptor]) -> Mask:
    """The pictures that lack any of those descriptors."""

    def find() -> Mask:
        found = np.zeros(len(snapshot), bool)
        for descriptor in wanted:
            found |= snapshot.undescribed(descriptor)
        return found

    return snapshot.remember(("lacking", *(descriptor.key for descriptor in wanted)), find)


def fill_in(
    database: Database,
    snapshot: Snapshot,
    wanted: Sequence[Descriptor],
    progress: Progress,
    only: Integers | None = None,
) -> None:
    """Describe the pictures that lack any of `wanted`: all of them, or `only` those at some positions."""
    missing = lacking(snapshot, wanted)
    if not (missing if only is None else missing[only]).any():
        return
    if only is None:
        # Words learn against the sample, so they gain from the network as soon as it is done.
        only = np.concatenate([np.sort(snapshot.sample), np.setdiff1d(np.flatnonzero(missing), snapshot.sample)])
    for prepare in dict.fromkeys(d.prepare for d in wanted if d.prepare and snapshot.undescribed(d).any()):
        prepare(progress)

    def work(position: int) -> tuple[int, int, dict[str, bytes | None]]:
        ((number, row, crop, start, size),) = database.read(
            "SELECT number, row, crop, thumbnail_start, thumbnail_size FROM pictures WHERE number = ?",
            int(snapshot.numbers[position]),
        )
        picture = picture_of(read_thumbnail(database, start, size), crop_of(crop))
        return number, row, describe(picture, [d for d in wanted if snapshot.undescribed(d)[position]])

    def commit(batch: list[tuple[int, int, dict[str, bytes | None]]]) -> None:
        with database.transaction():
            write_rows(database, {row: described for _, row, described in batch})
            touch(database, [number for number, _, _ in batch])

    work_and_commit(only[missing[only]].tolist(), work, commit, "Studying pictures", progress)
