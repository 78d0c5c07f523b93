"""Looking a collection over for damage: its database, its descriptors, its thumbnails and its words."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ladeca.collection.collection import Collection
from ladeca.collection.columns import read_thumbnail, stored_columns
from ladeca.collection.records import index_records
from ladeca.errors import LadecaError
from ladeca.progress import Progress, silent
from ladeca.wording import counted
from ladeca.words.examples import digest_of
from ladeca.words.vocabulary import Vocabulary

JPEG_ENDS = b"\xff\xd8", b"\xff\xd9"


@dataclass
class Findings:
    damage: list[str] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def passes(self, test: Callable[[], object], subject: str = "") -> bool:
        try:
            test()
        except LadecaError as error:
            self.damage.append(f"{subject}{error}")
            return False
        return True


def check(art: Collection, progress: Progress = silent) -> Findings:
    findings, database = Findings(), art.database
    progress("Checking the database", 0, 0)
    findings.damage += [f"The database: {fault}" for fault in database.column("PRAGMA quick_check") if fault != "ok"]
    for column in stored_columns(database).values():
        findings.passes(column.mapped)
    findings.passes(partial(_check_thumbnails, art, progress))
    if broken := sum(digest_of(_blob(art, digest)) != digest for digest in database.column("SELECT digest FROM blobs")):
        findings.damage.append(f"{counted(broken, 'stored part')} of words no longer read as written.")
    if not findings.damage:
        words = Vocabulary(art)
        for done, name in enumerate(words):
            progress("Checking words", done, len(words))
            findings.passes(partial(words.count, name), f"The word “{name}”: ")
    unindexed = "SELECT number FROM pictures WHERE listed AND number NOT IN (SELECT rowid FROM texts)"
    if numbers := database.column(unindexed):
        index_records(database, numbers)
        findings.repaired.append(f"Put {counted(len(numbers), 'picture')} back into the search index.")
    paths = map(database.full_path, database.column("SELECT DISTINCT path FROM files"))
    if gone := sum(not os.path.lexists(path) for path in paths):
        findings.notes.append(
            f"{counted(gone, 'original')} cannot be found. Only the full-size view needs them. "
            "If they have moved, add their new folder: nothing is described again."
        )
    if art.awaiting_network:
        findings.notes.append(f"The SigLIP model has yet to study {counted(art.awaiting_network, 'picture')}.")
    return findings


def _blob(art: Collection, digest: str) -> bytes:
    return bytes(art.database.value("SELECT data FROM blobs WHERE digest = ?", digest))


def _check_thumbnails(art: Collection, progress: Progress) -> None:
    places = art.database.read("SELECT thumbnail_start, thumbnail_size FROM pictures WHERE listed")
    broken = 0
    for done, place in enumerate(places, 1):
        thumbnail = read_thumbnail(art.database, *place)
        broken += (thumbnail[:2], thumbnail[-2:]) != JPEG_ENDS
        progress("Checking thumbnails", done, len(places))
    if broken:
        raise LadecaError(f"{counted(broken, 'thumbnail')} cannot be read.")
