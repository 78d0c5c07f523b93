"""Growing a described collection to any size, in the real store, without describing anything.

Each new picture is a real one with its descriptors moved a random way towards those of a near neighbour, so that
neighbourhoods and word sizes stay realistic. It shows the real one's thumbnail, and has no catalogue row.
"""

import os

import numpy as np

from ladeca.collection.columns import write_rows
from ladeca.collection.scans import picture_id
from ladeca.comparison.learned import cosine
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.learned import subject
from ladeca.descriptors.table import encode

NEIGHBOURS = 30
BATCH = 4000


def augment(art, size):
    snapshot, database, rng = art.described(), art.database, np.random.default_rng(0)
    pooled = snapshot.table[subject.key].values()
    pooled -= pooled.mean(axis=0)
    neighbours = np.argpartition(-cosine(pooled, pooled), NEIGHBOURS, axis=1)[:, :NEIGHBOURS]
    for start in range(len(art), size, BATCH):
        count = min(BATCH, size - start)
        parents = (start + np.arange(count)) % len(snapshot)
        partners = neighbours[parents, rng.integers(NEIGHBOURS, size=count)]
        shares = rng.uniform(0.1, 0.4, (count, 1)).astype(np.float32)
        columns = {
            d.key: _mixed(d, snapshot.table, parents, partners, shares) for d in descriptors("pixels", "network")
        }
        with database.transaction():
            first = database.advance("rows", count)
            write_rows(database, {first + i: {key: rows[i] for key, rows in columns.items()} for i in range(count)})
            for row, parent in enumerate(snapshot.numbers[parents].tolist(), first):
                number = database.write(
                    """INSERT INTO pictures (id, digest, row, page, width, height, thumbnail_start, thumbnail_size,
                    first_year, last_year) SELECT ?, ?, ?, 0, width, height, thumbnail_start, thumbnail_size,
                    first_year, last_year FROM pictures WHERE number = ? RETURNING number""",
                    *(picture_id(f"variant {row}", 0), f"variant {row}", row, parent),
                )
                name = f"variant-{row}.jpg"
                database.write(
                    "INSERT INTO files VALUES (?, 0, ?, ?, '', 0, 0)", os.fsencode(art.path / name), number, name
                )


def _mixed(descriptor, table, parents, partners, shares):
    column = table[descriptor.key]
    if not (descriptor.linear and column.known.all()):
        return column.take(parents).encoded()
    own, other = column.take(parents).values(), column.take(partners).values()
    return [encode(descriptor, values) for values in own + shares * (other - own)]
