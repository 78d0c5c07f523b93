"""Growing a described collection to any size, in the real store, without describing anything.

Each new picture is a real one whose descriptors are moved a random way towards those of a near neighbour, and
perturbed by the difference between two others, so that neighbourhoods and word sizes stay realistic. It has the real
one's thumbnail and, if asked for, its catalogue row.
"""

import os

import numpy as np

from ladeca.collection.columns import write_column
from ladeca.collection.scans import picture_id
from ladeca.collection.shards import touch
from ladeca.comparison.learned import cosine
from ladeca.comparison.registry import descriptors
from ladeca.descriptors.learned import subject
from ladeca.descriptors.table import Column, compacted
from ladeca.parallel import in_order

NEIGHBOURS = 30
PERTURBATION = 0.4  # gives back the variance that mixing takes away
BATCH, PIECE = 32768, 256


def augment(art, size, *, records=False):
    snapshot, database, rng = art.described(), art.database, np.random.default_rng(0)
    pooled = snapshot.table[subject.key].values()
    pooled -= pooled.mean(axis=0)
    near = min(NEIGHBOURS, len(pooled) // 2)
    neighbours = np.argpartition(-cosine(pooled, pooled), near, axis=1)[:, :near]
    for start in range(len(art), size, BATCH):
        count = min(BATCH, size - start)
        parents = (start + np.arange(count)) % len(snapshot)
        partners = neighbours[parents, rng.integers(near, size=(3, count))]
        shares = rng.uniform(0.1, 0.4, (count, 1)).astype(np.float32)
        with database.transaction():
            rows = database.advance("rows", count) + np.arange(count)
            for descriptor in descriptors("pixels", "network"):
                column = snapshot.table[descriptor.key]
                mixable = descriptor.linear and descriptor.compact and column.known.all()
                write_column(
                    database, rows, _mixed(column, parents, partners, shares) if mixable else column.take(parents)
                )
            _list(art, rows, snapshot.numbers[parents], records)


def _mixed(column, parents, partners, shares):
    real = column.values()

    def mix(piece):
        own, (other, plus, minus) = real[parents[piece]], real[partners[:, piece]]
        values = own + shares[piece] * (other - own) + np.float32(PERTURBATION) * (plus - minus)
        values = values.clip(real.min(), real.max()) if real.shape[1] < 256 else values  # shares stay positive
        return compacted(values)

    pieces = [slice(start, start + PIECE) for start in range(0, len(parents), PIECE)]
    return Column(column.key, np.concatenate(list(in_order(mix, pieces))), np.arange(len(parents)))


def _list(art, rows, parents, records):
    database = art.database
    numbers = database.value("SELECT max(number) FROM pictures") + 1 + np.arange(len(rows))
    database.write("CREATE TEMP TABLE variants (number, parent, row, id, name, path)")
    database.write_many(
        "INSERT INTO variants VALUES (?, ?, ?, ?, ?, ?)",
        (
            (number, parent, row, picture_id(f"variant {row}", 0), f"{row}.jpg", os.fsencode(f"{art.path}/{row}.jpg"))
            for number, parent, row in zip(numbers.tolist(), parents.tolist(), rows.tolist(), strict=True)
        ),
    )
    years = "first_year, last_year" if records else "NULL, NULL"
    database.write(
        f"""INSERT INTO pictures (number, id, digest, row, page, width, height, thumbnail_start, thumbnail_size,
        first_year, last_year) SELECT v.number, v.id, v.id, v.row, 0, width, height, thumbnail_start, thumbnail_size,
        {years} FROM variants v CROSS JOIN pictures p ON p.number = parent"""
    )
    database.write("INSERT INTO files SELECT path, 0, number, name, '', 0, 0 FROM variants")
    if records:
        for statement in (
            """OR IGNORE INTO records SELECT v.path, catalogue, rows
            FROM variants v CROSS JOIN files f ON picture = parent CROSS JOIN records r ON r.path = f.path""",
            "INTO cells SELECT field, value, number FROM variants CROSS JOIN cells ON picture = parent",
            "INTO texts (rowid, text) SELECT number, text FROM variants CROSS JOIN texts ON texts.rowid = parent",
        ):
            database.write(f"INSERT {statement}")
    else:
        database.write("INSERT INTO texts (rowid, text) SELECT number, name FROM variants")
    database.write("DROP TABLE variants")
    touch(database, numbers.tolist())
