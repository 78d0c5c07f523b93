"""Phrases' vectors, kept in the user's cache folder, since each takes the model a twentieth of a second."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from platformdirs import user_cache_path

from ladeca.arrays import Floats
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.learned import phrase_vector, subject
from ladeca.descriptors.siglip.weights import REVISION, model_is_here
from ladeca.parallel import in_chunks
from ladeca.semantics.naming import THEMES
from ladeca_indexes.thesauri.thesaurus import Term

ART_THEMES = [theme.strip() for theme in THEMES.split(",")]
CHUNK = 4096


def phrase_for(term: Term) -> str:
    """A label without its editorial asides, in the lower case in which the model was trained."""
    return " ".join(re.sub(r"\((?:with |\+)[^)]*\)|[()~]", " ", term.label.partition(";")[0]).lower().split())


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


def leanings(snapshot: Snapshot, phrases: Sequence[str]) -> Floats:
    """Shape (pictures, phrases): how much better each phrase suits a picture than the others do, in deviations.

    All are zero unless the model is here and has described every picture.
    """

    def compute() -> Floats:
        column, vectors = snapshot.table[subject.key], phrase_vectors(phrases)
        likeness = in_chunks(lambda part: vectors @ column.take(part).values().T, snapshot.images.positions, CHUNK).T
        likeness = (likeness - likeness.mean(axis=0)) / (likeness.std(axis=0) + np.float32(1e-6))
        centred: Floats = likeness - likeness.mean(axis=1, keepdims=True)
        return centred

    if not (snapshot.table[subject.key].known.all() and model_is_here()):
        return np.zeros((len(snapshot), len(phrases)), np.float32)
    return snapshot.remember(("leanings", *phrases), compute)
