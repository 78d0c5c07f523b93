"""Words in a collection's database: their blobs, and the thumbnails of examples from elsewhere."""

import json
from collections.abc import Iterable
from typing import Any

from ladeca.collection.collection import Collection
from ladeca.collection.database import LISTED, listing
from ladeca.errors import DamageError
from ladeca.recent import Recent
from ladeca.words import packing
from ladeca.words.examples import digest_of
from ladeca.words.word import Word

KEPT_WORDS = 2000


class Shelf:
    """A manifest is the digest of a word's outline. Of each word, the one that was used last stays in memory."""

    def __init__(self, art: Collection) -> None:
        self._art = art
        self._database = art.database
        self._unpacker = packing.Unpacker(self)
        self._words = Recent[tuple[str, Word]](KEPT_WORDS)

    def blob(self, digest: str) -> bytes:
        data = self._database.value("SELECT CAST(data AS BLOB) FROM blobs WHERE digest = ?", digest)
        if data is None or digest_of(data) != digest:
            raise DamageError(f"A part of a word or a classifier in {self._art.path} is missing or damaged.")
        return bytes(data)

    def thumbnail(self, id_: str) -> bytes:
        return self._art.thumbnail(id_)

    def outline(self, manifest: str) -> dict[str, Any]:
        outline: dict[str, Any] = json.loads(self.blob(manifest))
        return outline

    def word(self, name: str, manifest: str) -> Word:
        kept = self._words.get(name)
        word = kept[1] if kept and kept[0] == manifest else self._unpacker.word(name, self.outline(manifest))
        self._words.put(name, (manifest, word))
        return word

    def put(self, word: Word) -> str:
        """Store a word, and return its manifest."""
        with self._database.transaction():
            self._put_blobs(packing.blobs(word))
            thumbnails = {example.id: example.thumbnail for example in word.lesson.examples}
            for table in ("pictures", "guests"):
                for id_ in self._database.column(f"SELECT id FROM {table} WHERE id IN {LISTED}", listing(thumbnails)):
                    del thumbnails[id_]
            self._database.write_many("INSERT INTO guests VALUES (?, ?)", [(i, get()) for i, get in thumbnails.items()])
            manifest = self.put_outline(packing.outline(word))
        self._words.put(word.name, (manifest, word))
        return manifest

    def put_outline(self, outline: dict[str, Any]) -> str:
        with self._database.transaction():
            json.dumps(outline, ensure_ascii=False).encode()  # refuses a broken character, as importing would
            return self.put_blob(packing.json_blob(outline))

    def put_blob(self, blob: packing.Blob) -> str:
        self._put_blobs([blob])
        return blob[0]

    def _put_blobs(self, blobs: Iterable[packing.Blob]) -> None:
        wanted = dict(blobs)
        stored = set(self._database.column(f"SELECT digest FROM blobs WHERE digest IN {LISTED}", listing(wanted)))
        new = [(digest, data()) for digest, data in wanted.items() if digest not in stored]
        self._database.write_many("INSERT OR IGNORE INTO blobs VALUES (?, ?)", new)
