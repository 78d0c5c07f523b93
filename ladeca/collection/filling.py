"""The second stage of adding: descriptors that pictures still lack are computed from their thumbnails."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.adding import commit_as_they_come
from ladeca.collection.columns import read_thumbnail, write_rows
from ladeca.collection.database import Database
from ladeca.collection.images import crop_of
from ladeca.collection.shards import touch
from ladeca.collection.snapshot import Snapshot
from ladeca.collection.workers import HERE, Workers
from ladeca.descriptors.describing import describe, picture_of
from ladeca.descriptors.descriptor import Descriptor
from ladeca.geometry import Box
from ladeca.progress import Progress

_Finished = tuple[int, int, dict[str, bytes | None]]
"""A picture's number, its row, and the descriptors for that row."""


class _Unfinished(NamedTuple):
    number: int
    row: int
    thumbnail: bytes
    crop: Box | None
    lacks: list[bool]
    """One for each descriptor that is wanted."""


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
    workers: Workers = HERE,
) -> None:
    """Describe the pictures that lack any of `wanted`: all of them, or `only` those at some positions."""
    missing = lacking(snapshot, wanted)
    if not (missing if only is None else missing[only]).any():
        return
    wanted = [descriptor for descriptor in wanted if snapshot.undescribed(descriptor).any()]
    # A word fills in its lazy descriptors for all pictures before it scores any. So a few of them, as for a
    # classifier's sample, change no kept score, though they may lie in every shard.
    unread = only is not None and all(descriptor.lazy for descriptor in wanted)
    if only is None:
        # Words learn against the sample, so they gain from the network as soon as it is done.
        only = np.concatenate([np.sort(snapshot.sample), np.setdiff1d(np.flatnonzero(missing), snapshot.sample)])
    undescribed = [snapshot.undescribed(descriptor) for descriptor in wanted]

    def unfinished(position: int) -> _Unfinished:
        ((number, row, crop, start, size),) = database.read(
            "SELECT number, row, crop, thumbnail_start, thumbnail_size FROM pictures WHERE number = ?",
            int(snapshot.numbers[position]),
        )
        lacks = [bool(mask[position]) for mask in undescribed]
        return _Unfinished(number, row, read_thumbnail(database, start, size), crop_of(crop), lacks)

    def commit(batch: list[_Finished]) -> None:
        with database.transaction():
            write_rows(database, {row: described for _, row, described in batch})
            if unread:
                database.advance("revision")
            else:
                touch(database, [number for number, _, _ in batch])

    positions = only[missing[only]]
    results = workers.map(_finish, map(unfinished, positions), wanted, progress)
    commit_as_they_come(results, len(positions), commit, "Studying pictures", progress)


def _finish(picture: _Unfinished, wanted: Sequence[Descriptor]) -> _Finished:
    number, row, thumbnail, crop, lacks = picture
    return number, row, describe(picture_of(thumbnail, crop), compress(wanted, lacks))
