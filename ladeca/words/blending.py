"""How far a word goes by the crafted descriptors: each word learns that from its own examples.

Most subjects and manners are better off without them, but ideas of palette, composition and line need them.
"""

import numpy as np

from ladeca.arrays import Floats
from ladeca.words.anchor import Anchor
from ladeca.words.anchoring import Fit

SHARES = np.linspace(0, 1, 11)
OFFSETS = np.linspace(-1, 1, 21)
RELUCTANCE = 4.0  # the loss that going wholly by the crafted descriptors must save


def blended(full: Fit, crafted: Fit) -> Fit:
    """The mix of two anchors, fitted to the same rows, that does best on the examples that each has not seen."""
    mixes = np.outer(1 - SHARES, full.held_out) + np.outer(SHARES, crafted.held_out)
    # Each mix is judged at its best threshold, since it is its order of the pictures that matters.
    shortfalls = np.maximum(1 - full.labels * (mixes + OFFSETS[:, None, None]), 0)
    losses = (np.square(shortfalls) @ np.minimum(full.weights, crafted.weights).clip(max=1)).min(axis=0)
    best = int(np.argmin(losses + RELUCTANCE * SHARES))
    if not best:
        return full
    share = float(SHARES[best])

    def mix(one: dict[str, float], other: dict[str, float]) -> dict[str, float]:
        return {key: (1 - share) * one.get(key, 0) + share * other.get(key, 0) for key in one | other}

    first, second = full.anchor, crafted.anchor
    weights: dict[str, Floats] = {}
    for key, own in first.weights.items():
        other = second.weights.get(key, np.zeros_like(own))
        weights[key] = own + np.float32(share) * (other - own)  # the terms' hashes are the same in both, and stay
    centres = mix(dict(first.centres), dict(second.centres))
    bias = (1 - share) * first.bias + share * second.bias
    without_record = (1 - share) * first.without_record + share * second.without_record
    anchor = Anchor(weights, {key: centres[key] for key in weights}, bias, without_record)
    influence = mix(full.influence, crafted.influence)
    return full._replace(anchor=anchor, held_out=mixes[best], influence=influence, crafted_share=share)
