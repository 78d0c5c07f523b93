"""Terms and themes as phrases, which SigLIP can compare with pictures."""

import re
from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Floats, Integers, sampled
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.learned import subject
from ladeca.descriptors.phrases import phrase_vectors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.parallel import in_chunks
from ladeca.semantics.clustering import MOST_CLUSTERED, Points
from ladeca.semantics.naming import THEMES
from ladeca_indexes.thesauri.thesaurus import Term

ART_THEMES = [theme.strip() for theme in THEMES.split(",")]
CHUNK = 4096
# ICONCLASS files these themes under labels that share no word with them, so no search would lead there.
NOTATIONS = {
    "portraits of men": ("61B11", "61B2"),
    "portraits of women": ("61BB11", "61BB2"),
    "portraits of children": ("61B11", "61B2"),
    "full-length portraits": ("61B11", "61B2"),
    "group portraits": ("61B",),
    "biblical scenes": ("7",),
    "mythological scenes": ("92",),
    "town views": ("25I1",),
    "winter landscapes": ("26D",),
    "peasants at work": ("47I1",),
    "pencil sketches": ("48C524",),
    "ink drawings": ("48C52",),
    "calligraphy": ("49L7",),
    "abstract compositions": ("0",),
    "geometric shapes": ("0",),
}


def phrase_for(term: Term) -> str:
    """A label without its editorial asides, in the lower case in which the model was trained."""
    return " ".join(re.sub(r"\((?:with |\+)[^)]*\)|[()~]", " ", term.label.partition(";")[0]).lower().split())


def leanings(snapshot: Snapshot, phrases: Sequence[str]) -> Points:
    """Rows of how much better each phrase suits a picture than the others do, in deviations.

    All are zero unless the model is here and has described every picture.
    """
    column = snapshot.table[subject.key]
    if not (column.known.all() and model_is_here()):
        return lambda positions: np.zeros((len(positions), len(phrases)), np.float32)

    def fitted() -> Points:
        vectors = phrase_vectors(phrases)

        def likeness(positions: Integers) -> Floats:
            return in_chunks(lambda part: vectors @ column.take(part).values().T, positions, CHUNK).T

        usual = likeness(sampled(snapshot.images.positions, MOST_CLUSTERED))
        mean, spread = usual.mean(axis=0), usual.std(axis=0) + np.float32(1e-6)

        def centred(positions: Integers) -> Floats:
            standard: Floats = (likeness(positions) - mean) / spread
            standard -= standard.mean(axis=1, keepdims=True)
            return standard

        return centred

    return snapshot.remember(("leanings", *phrases), fitted)
