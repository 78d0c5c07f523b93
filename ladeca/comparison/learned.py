"""Likeness as SigLIP sees it, from its first layers (the surface) to its last (the subject)."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import learned
from ladeca.descriptors.descriptor import Descriptor


def cosine(prototypes: Floats, others: Floats) -> Floats:
    """The cosine of the angle between standardised vectors. Two vectors that are both zero are the same."""
    squares = np.einsum("pd,pd->p", prototypes, prototypes), np.einsum("nd,nd->n", others, others)
    tiny = np.float32(1e-6)
    angles: Floats = (prototypes @ others.T + tiny) / np.sqrt(np.outer(squares[0] + tiny, squares[1] + tiny))
    return angles


def _register(name: str, block: Descriptor, description: str) -> None:
    def compare(prototypes: Floats, others: Floats) -> Floats:
        return cosine(prototypes, others)

    compare.__name__, compare.__doc__ = name, description
    comparison_function(block, group="learned", pairwise=True, standardised=True)(compare)


_register("subject", learned.subject, "What the picture shows, taken as a whole.")
_register("motifs", learned.motifs, "The things in the picture, each counted by the room that it takes.")
_register("forms", learned.form_mean, "The prevailing shapes of figures and things.")
_register("variety_of_forms", learned.form_spread, "How the shapes differ from one part of the picture to another.")
_register("manner", learned.manner_mean, "The prevailing handling: modelling, contours and brushwork.")
_register("variety_of_manner", learned.manner_spread, "How the handling differs from one part to another.")
_register("surface", learned.surface_mean, "The prevailing grain and tint of the surface.")
_register("variety_of_surface", learned.surface_spread, "How the surface differs from one part to another.")
