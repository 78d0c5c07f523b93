"""Phrases' vectors, kept in the user's cache folder, since each takes the model a twentieth of a second."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from platformdirs import user_cache_path

from ladeca.arrays import Floats
from ladeca.descriptors.learned import phrase_vector
from ladeca.descriptors.siglip.weights import REVISION


def phrase_vectors(phrases: Sequence[str]) -> Floats:
    """Shape (phrases, 768)."""
    path = user_cache_path("ladeca", ensure_exists=True) / f"phrases-{REVISION[:8]}.sqlite"
    vectors = []
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (phrase TEXT PRIMARY KEY, vector BLOB)")
        for phrase in phrases:
            if not (row := cache.execute("SELECT vector FROM vectors WHERE phrase = ?", [phrase]).fetchone()):
                row = (phrase_vector(phrase).astype("<f4").tobytes(),)
                cache.execute("REPLACE INTO vectors VALUES (?, ?)", [phrase, *row])
            vectors.append(np.frombuffer(row[0], "<f4"))
    return np.array(vectors)
