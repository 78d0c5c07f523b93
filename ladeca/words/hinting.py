"""What a phrase says of a picture, as a prior for a word's anchor."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors import learned
from ladeca.words.anchor import Anchor
from ladeca.words.space import Space

PHRASE_WEIGHT = 0.2
ECHO = 0.5
LEAST_SPREAD = 0.01  # so that a phrase does not shout among a few pictures that it fits equally


def phrase_direction(phrase: str) -> Floats:
    """The mean of two wordings, less some of what any caption of a picture has in common."""
    wordings = (learned.phrase_vector(phrase) + learned.phrase_vector(f"this is an artwork: {phrase}.")) / 2
    return wordings - np.float32(0.5) * learned.phrase_vector("a painting")


def phrase_hint(space: Space, phrase: Floats) -> Anchor:
    """A picture's likeness to the phrase, standardised on the basis set.

    A phrase speaks only of the subject. The basis set's best matches show how it looks in the other descriptors, and
    that echo is added.
    """
    key = learned.subject.key
    likeness = space.table[key].dot(phrase)
    scale = 1 / max(float(likeness.std()), LEAST_SPREAD)
    direct = (likeness - likeness.mean()) * scale
    matches = np.maximum(direct - 1, 0)
    flat = space.metric.regression(matches - matches.mean())
    echo = space.basis @ flat
    loudness = ECHO / max(float(echo.std()), LEAST_SPREAD)
    weight = PHRASE_WEIGHT / max(float((direct + loudness * echo).std()), 1)
    weights, centres = space.by_descriptor(flat * np.float32(weight * loudness))
    weights[key] = weights.get(key, 0) + phrase * np.float32(weight * scale)
    centres[key] = centres.get(key, 0) + float(likeness.mean()) * weight * scale
    return Anchor(weights, centres, 0.0)
