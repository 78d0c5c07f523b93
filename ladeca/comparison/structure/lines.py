"""Likeness in line and hatching."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.matching import Matching
from ladeca.comparison.measures import concordance, nearness
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import hatching, lines
from ladeca.geometry import Line


def _line(element: Floats) -> Line:
    return Line(*((x, y) for x, y in element[lines.POINTS].reshape(3, 2).tolist()))


def _direction(found: Floats, degrees: float) -> Floats:
    """Scaled so that a turn by so many degrees is a distance of 1."""
    return found[..., lines.DIRECTION] / float(np.sin(np.radians(degrees)))


def _length(found: Floats, ratio: float) -> Floats:
    """Scaled so that a line so many times as long is at a distance of 1."""
    steps: Floats = np.log(found[..., lines.LENGTH] + 0.01) / float(np.log(ratio))
    return steps


def _rank(found: Floats) -> Floats:
    """How much of the picture's line outweighs each line. Or any one line could stand in for all the others."""
    weights = found[..., lines.WEIGHT]
    before: Floats = (weights.cumsum(axis=1) - weights / 2) / weights.sum(axis=1, keepdims=True)
    return before


_DIRECTIONS = Matching(lines.COUNT, lambda found: np.dstack([_direction(found, 12), _rank(found) / 0.6]))
_LENGTHS = Matching(lines.COUNT, lambda found: np.dstack([_length(found, 1.3), _rank(found) / 0.2]))
_CURVES = Matching(lines.COUNT, lambda found: np.dstack([found[..., lines.BOW] / 0.05, _length(found, 3)]))
_PLACES = Matching(
    lines.COUNT, lambda found: np.dstack([found[..., lines.MIDDLE] / 0.4, _direction(found, 45), _length(found, 4)])
)


@comparison_function(lines.line_elements, group="structure", matches=_DIRECTIONS.drawn(_line), pairwise=True)
def direction_of_lines(prototypes: Floats, others: Floats) -> Floats:
    """The leading lines have counterparts that run the same way, wherever they lie."""
    return _DIRECTIONS(prototypes, others)


@comparison_function(lines.line_elements, group="structure", matches=_LENGTHS.drawn(_line), pairwise=True)
def length_of_lines(prototypes: Floats, others: Floats) -> Floats:
    """The leading lines are equally long and sweeping, or short and broken."""
    return _LENGTHS(prototypes, others)


@comparison_function(lines.line_elements, group="structure", matches=_CURVES.drawn(_line), pairwise=True)
def curvature_of_lines(prototypes: Floats, others: Floats) -> Floats:
    """The leading lines have counterparts that are as straight, or that bend the same way."""
    return _CURVES(prototypes, others)


@comparison_function(lines.line_elements, group="structure", matches=_PLACES.drawn(_line), pairwise=True)
def place_of_lines(prototypes: Floats, others: Floats) -> Floats:
    """The leading lines have counterparts in the same places, running the same way."""
    return _PLACES(prototypes, others)


@comparison_function(lines.line_zones, group="structure", pairwise=True)
def web_of_lines(prototypes: Floats, others: Floats) -> Floats:
    """The same parts of the picture hold the same kinds of line."""
    return concordance(prototypes, others)


@comparison_function(hatching.stroke_fields, group="structure", pairwise=True)
def amount_of_hatching(prototypes: Floats, others: Floats) -> Floats:
    """Fine parallel strokes cover as much of the picture."""
    return nearness(np.sort(prototypes[:, hatching.COVER]), np.sort(others[:, hatching.COVER]), 0.12)


@comparison_function(hatching.stroke_fields, group="structure", pairwise=True)
def slant_of_hatching(prototypes: Floats, others: Floats) -> Floats:
    """Fine parallel strokes slant the same way."""
    return concordance(prototypes[:, hatching.SLANT], others[:, hatching.SLANT])
