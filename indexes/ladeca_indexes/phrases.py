"""Terms and themes as phrases, which SigLIP can compare with pictures."""

import re
from collections.abc import Sequence

import numpy as np

from ladeca.arrays import Floats
from ladeca.collection.snapshot import Snapshot
from ladeca.descriptors.learned import subject
from ladeca.descriptors.phrases import phrase_vectors
from ladeca.descriptors.siglip.weights import model_is_here
from ladeca.parallel import in_chunks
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
