"""Saved words' scores and members, kept in the collection by shard, so that a picture is scored once by each word."""

from collections.abc import Callable

import numpy as np

from ladeca.arrays import Floats, Mask
from ladeca.collection.database import LISTED, Database, listing
from ladeca.collection.shards import Shard
from ladeca.collection.snapshot import Snapshot
from ladeca.errors import StorageError

Scorer = Callable[[Snapshot], Floats]
SCORE = np.dtype("<f4")


def kept_scores(snapshot: Snapshot, made_from: str, score: Scorer) -> Floats:
    """`score(snapshot)`, computed only for the shards for which nothing is kept under that digest."""
    kept, stale = _read(snapshot, "scores", made_from)
    if not kept:
        return score(snapshot)
    if stale:
        part = snapshot.part(stale)
        kept |= {shard: s.astype(SCORE).tobytes() for shard, s in zip(stale, part.by_shard(score(part)), strict=True)}
    return np.frombuffer(b"".join(kept[shard] for shard in snapshot.shards), SCORE)


def kept_members(snapshot: Snapshot, word: int, made_from: str, score: Scorer) -> Mask:
    """Whether each picture belongs to the word with that number. What had to be scored for it is kept from now on."""
    kept, stale = _read(snapshot, "members", made_from)
    if stale:
        part = snapshot.part(stale)
        scores = dict(zip(stale, part.by_shard(score(part)), strict=True))
        kept |= {shard: np.packbits(own >= 0).tobytes() for shard, own in scores.items()}
        floats = {shard: own.astype(SCORE).tobytes() for shard, own in scores.items()}
        try:
            with snapshot.database.transaction():
                for table, data in (("members", kept), ("scores", floats)):
                    rows = [(word, shard.number, shard.revision, made_from, data[shard]) for shard in stale]
                    snapshot.database.write_many(f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?)", rows)
        except StorageError:  # a read-only collection does without
            if snapshot.database.in_transaction:
                raise
    masks = [np.unpackbits(np.frombuffer(kept[shard], np.uint8), count=len(shard.numbers)) for shard in snapshot.shards]
    return np.concatenate([np.empty(0, np.uint8), *masks]).view(bool)


def _read(snapshot: Snapshot, table: str, made_from: str) -> tuple[dict[Shard, bytes], list[Shard]]:
    """What is kept for the shards as they are now, and the shards that have nothing."""
    query = f"SELECT shard, revision, data FROM {table} WHERE made_from = ? AND shard IN {LISTED}"
    rows = snapshot.database.read(query, made_from, listing(shard.number for shard in snapshot.shards))
    found = {(number, revision): data for number, revision, data in rows}
    kept = {shard: found[stamp] for shard in snapshot.shards if (stamp := (shard.number, shard.revision)) in found}
    return kept, [shard for shard in snapshot.shards if shard not in kept]


def forget_scores(database: Database, word: int) -> None:
    for table in ("members", "scores"):
        database.write(f"DELETE FROM {table} WHERE word = ?", word)
