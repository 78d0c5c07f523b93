"""Descriptors that are computed when needed and never stored: records change, and derived ones are cheap."""

import numpy as np

from ladeca.collection.database import Database
from ladeca.collection.images import BATCH, Images, read_images
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.describing import describe
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import Column, Table
from ladeca.parallel import in_chunks

CHUNK = 1024


def is_computed(key: str) -> bool:
    return any(descriptor.key == key for descriptor in descriptors("record", "derived"))


def lazy_needs(key: str) -> list[Descriptor]:
    return [need for derived in descriptors("derived") if derived.key == key for need in derived.needs if need.lazy]


def computed_columns(key: str, database: Database, images: Images, table: Table) -> dict[str, Column]:
    """That column of some pictures, and those that come with it. `table` has their other descriptors."""
    if not images:
        return {key: Column.unknown(key, 0)}
    if derived := {descriptor.key: descriptor for descriptor in descriptors("derived")}.get(key):
        values = in_chunks(lambda part: np.asarray(derived(table.take(part))).T, np.arange(len(table)), CHUNK)
        return {key: Column.of_values(key, values.T)}
    wanted, kinship = descriptors("record"), database.setting("kinship", {})
    described = [
        describe(image.record, wanted)
        for start in range(0, len(images), BATCH)
        for image in read_images(database, images[start : start + BATCH].numbers, kinship)
    ]
    return {d.key: Column.of(d.key, [rows[d.key] for rows in described]) for d in wanted}
