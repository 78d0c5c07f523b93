"""Likeness in colour."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.matching import Matching
from ladeca.comparison.measures import concordance, nearness, overlap, shift
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import colour

_PLAIN_DIFFERENCE: Floats = np.array([0.25, 0.12, 0.12], np.float32)
_PALETTES = Matching(colour.PALETTE, lambda colours: colours[..., 1:] / _PLAIN_DIFFERENCE)


@comparison_function(colour.colour_histogram, pairwise=True)
def colours(prototypes: Floats, others: Floats) -> Floats:
    """The same colours, in the same amounts."""
    return overlap(prototypes, others)


@comparison_function(colour.hue_histogram, pairwise=True)
def hues(prototypes: Floats, others: Floats) -> Floats:
    """The same parts of the colour wheel, however light or dark."""
    return overlap(prototypes, others)


@comparison_function(colour.chroma_histogram, pairwise=True)
def saturation(prototypes: Floats, others: Floats) -> Floats:
    """Equally muted or vivid colour."""
    return shift(prototypes, others, 0.1)


@comparison_function(colour.main_colours, pairwise=True)
def palette(prototypes: Floats, others: Floats) -> Floats:
    """Each main colour of one picture has a counterpart in the other."""
    return _PALETTES(prototypes, others)


@comparison_function(colour.colour_roles, pairwise=True)
def shadow_colour(prototypes: Floats, others: Floats) -> Floats:
    """The same colour in the darkest parts."""
    return nearness(prototypes[:, colour.SHADOW], others[:, colour.SHADOW], 0.08)


@comparison_function(colour.colour_roles, pairwise=True)
def middle_tone_tint(prototypes: Floats, others: Floats) -> Floats:
    """The middle tones lean to the same colour, however light they are."""
    return nearness(prototypes[:, colour.MIDDLE_TONE][:, 1:], others[:, colour.MIDDLE_TONE][:, 1:], 0.08)


@comparison_function(colour.colour_roles, pairwise=True)
def highlight_colour(prototypes: Floats, others: Floats) -> Floats:
    """The same colour in the lightest parts."""
    return nearness(prototypes[:, colour.HIGHLIGHT], others[:, colour.HIGHLIGHT], 0.1)


@comparison_function(colour.colour_roles, pairwise=True)
def accent_colour(prototypes: Floats, others: Floats) -> Floats:
    """The same colour in the most vivid touches."""
    return nearness(prototypes[:, colour.ACCENT], others[:, colour.ACCENT], 0.15)


@comparison_function(colour.colour_roles, pairwise=True)
def colour_contrast(prototypes: Floats, others: Floats) -> Floats:
    """Red is set against green, and yellow against blue, equally strongly."""
    return nearness(prototypes[:, colour.COLOUR_CONTRASTS], others[:, colour.COLOUR_CONTRASTS], 0.1)


@comparison_function(colour.colour_grid, pairwise=True)
def colour_layout(prototypes: Floats, others: Floats) -> Floats:
    """The same tints in the same places."""
    return nearness(prototypes, others, 0.08)


@comparison_function(colour.colour_grid, pairwise=True)
def warm_and_cool_layout(prototypes: Floats, others: Floats) -> Floats:
    """The warmer and the cooler parts lie in the same places."""
    return concordance(_warmth(prototypes), _warmth(others))


def _warmth(grids: Floats) -> Floats:
    """Red and yellow together: the axis from blue-green to orange."""
    return grids[:, 0::2] + grids[:, 1::2]
