"""Likeness in what catches the eye."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.matching import Matching
from ladeca.comparison.measures import nearness
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import fixations
from ladeca.geometry import Region


def _region(fixation: Floats) -> Region:
    x, y = fixation[fixations.PLACE].tolist()
    return Region(x, y, float(fixation[fixations.RADIUS]))


def _constellation(found: Floats) -> Floats:
    """Each fixation's place within the group, whatever the group's own place and size."""
    # Weights fall off towards the border, so in full they would tie the figure to its place.
    weights, places = np.sqrt(found[..., :1].clip(0)), found[..., fixations.PLACE]
    shares = weights / weights.sum(axis=1, keepdims=True)
    offsets = places - (shares * places).sum(axis=1, keepdims=True)
    size = np.sqrt((shares * offsets**2).sum(axis=2, keepdims=True).sum(axis=1, keepdims=True))
    scaled: Floats = offsets / (0.55 * size + 0.01)
    return scaled


_PLAIN_DIFFERENCE: Floats = np.array([0.3, 0.15, 0.15, 0.3], np.float32)
_LOOKS = Matching(fixations.COUNT, lambda found: found[..., fixations.LOOK] / _PLAIN_DIFFERENCE)
_FORMS = Matching(
    fixations.COUNT, lambda found: np.dstack([found[..., fixations.PATTERN] / 0.7, found[..., fixations.GRAIN] / 0.7])
)
_PLACES = Matching(
    fixations.COUNT, lambda found: np.dstack([found[..., fixations.PLACE] / 0.2, found[..., fixations.RADIUS] / 0.2])
)
_CONSTELLATIONS = Matching(fixations.COUNT, _constellation)


@comparison_function(fixations.fixations, group="structure", matches=_LOOKS.drawn(_region), pairwise=True)
def look_of_focal_points(prototypes: Floats, others: Floats) -> Floats:
    """The spots that catch the eye have the same colour and finish, wherever they lie."""
    return _LOOKS(prototypes, others)


@comparison_function(fixations.fixations, group="structure", matches=_FORMS.drawn(_region), pairwise=True)
def form_of_focal_points(prototypes: Floats, others: Floats) -> Floats:
    """The spots that catch the eye have the same pattern of light and shade, wherever they lie."""
    return _FORMS(prototypes, others)


@comparison_function(fixations.fixations, group="structure", matches=_PLACES.drawn(_region), pairwise=True)
def place_of_focal_points(prototypes: Floats, others: Floats) -> Floats:
    """The eye is caught at the same places."""
    return _PLACES(prototypes, others)


@comparison_function(fixations.fixations, group="structure", matches=_CONSTELLATIONS.drawn(_region), pairwise=True)
def constellation_of_focal_points(prototypes: Floats, others: Floats) -> Floats:
    """The spots that catch the eye form the same figure, even if it is moved or scaled."""
    return _CONSTELLATIONS(prototypes, others)


@comparison_function(fixations.gaze, group="structure", pairwise=True)
def spread_of_attention(prototypes: Floats, others: Floats) -> Floats:
    """Attention is spread over the picture in the same way."""
    return nearness(prototypes, others, 0.1)
