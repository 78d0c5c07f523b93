"""A picture's leading lines: their direction, length, curvature and place."""

from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import soft_histogram
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.tracing import traced_lines

COUNT = 16
ZONES, DIRECTIONS, GRADES = 3, 4, 3

# The columns of a line element.
WEIGHT, POINTS, MIDDLE, LENGTH, DIRECTION, BOW = 0, slice(1, 7), slice(3, 5), 7, slice(8, 10), slice(10, 12)
COLUMNS = 12


class Shapes(NamedTuple):
    """The lines of one picture, measured in its true proportions."""

    length: Floats
    """From end to end through the middle, in sides of a square with the picture's area."""
    direction: Floats
    """Of the chord, in half turns anticlockwise from level."""
    bow: Floats
    """Rightwards and upwards from the chord to the middle, in chords. A half circle's is 0.5 long."""


def shapes(picture: Picture) -> Shapes:
    """Measure the traced lines."""
    stretch = picture.aspect**0.5
    points = picture.shared(traced_lines)[:, 1:]
    start, middle, end = (points[:, 0::2] * stretch - 1j * points[:, 1::2] / stretch).T
    chord = end - start
    bow = 1j * ((middle - start) / chord).imag * chord / np.abs(chord)
    length = np.abs(middle - start) + np.abs(end - middle)
    return Shapes(length, np.angle(chord) / np.pi % 1, np.column_stack([bow.real, bow.imag]))


@descriptor(compact=True)
def line_elements(picture: Picture) -> Floats | None:
    """The 16 longest and clearest lines, as rows padded with zeros. None if the picture has no line.

    A direction is held as the cosine and sine of its double, so that 1 and 179 degrees are close. Those and the
    bow are centred on 0.5.
    """
    lines = picture.shared(traced_lines)
    if not len(lines):
        return None
    length, direction, bow = picture.shared(shapes)
    weights = length * np.sqrt(lines[:, 0])
    doubled = np.column_stack([np.cos(2 * np.pi * direction), np.sin(2 * np.pi * direction)])
    elements = np.column_stack([weights / weights.max(), lines[:, 1:], length / 1.5, 0.5 + doubled / 2, 0.5 + bow])
    rows = np.zeros((COUNT, COLUMNS), np.float32)
    rows[: len(lines)] = elements[np.argsort(-weights, kind="stable")[:COUNT]]
    return np.clip(rows, 0, 1).ravel()


@descriptor(compact=True, linear=True)
def line_zones(picture: Picture) -> Floats:
    """The root length of line in 3 x 3 zones, divided by direction (4), by length (3) and by curvature (3)."""
    points = picture.shared(traced_lines)[:, 1:]
    length, direction, bow = picture.shared(shapes)
    x, y = (np.clip(points[:, axis::2] * ZONES - 0.5, 0, ZONES - 1) for axis in (0, 1))
    parts = np.outer(length, [0.25, 0.5, 0.25])  # a line counts at its start, its middle and its end
    kinds = (
        (direction * DIRECTIONS, DIRECTIONS),
        (np.clip(np.log2(length / 0.1), 0, GRADES - 1), GRADES),
        (np.clip(np.hypot(*bow.T) / 0.08, 0, GRADES - 1), GRADES),
    )
    sums = [soft_histogram([y, x, kind.repeat(3)], (ZONES, ZONES, bins), parts) for kind, bins in kinds]
    roots: Floats = np.sqrt(np.dstack(sums) / 2)
    return roots.ravel()
