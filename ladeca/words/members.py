"""What is kept of a saved word's scores, so that it is scored once for each revision of the collection."""

from typing import NamedTuple

import numpy as np

from ladeca.arrays import Integers, Mask
from ladeca.collection.database import Database
from ladeca.collection.snapshot import Snapshot
from ladeca.errors import StorageError
from ladeca.words.denotation import CLOSEST
from ladeca.words.word import Word


class Members(NamedTuple):
    mask: Mask
    closest: Integers
    """The positions of the most closely related pictures, best first."""


def kept_members(database: Database, snapshot: Snapshot, number: int, manifest: str, word: Word) -> Members:
    made_from = " ".join([manifest, str(snapshot.revision), *word.learned.missing_functions])
    kept = database.read("SELECT bits, closest FROM members WHERE word = ? AND made_from = ?", number, made_from)
    if not kept:
        closest = word.closest_in(snapshot, CLOSEST).positions.astype("<i4")
        kept = [(np.packbits(word.scores_in(snapshot) >= 0).tobytes(), closest.tobytes())]
        try:
            database.write("REPLACE INTO members VALUES (?, ?, ?, ?)", number, made_from, *kept[0])
        except StorageError:  # a read-only collection does without
            if database.in_transaction:
                raise
    bits, positions = kept[0]
    mask = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(snapshot)).view(bool)
    return Members(mask, np.frombuffer(positions, "<i4"))
