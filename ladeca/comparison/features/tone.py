"""Likeness in light and dark."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.measures import concordance, nearness, shift
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import tone
from ladeca.descriptors.planes import centres


@comparison_function(tone.brightness_histogram, pairwise=True)
def brightness(prototypes: Floats, others: Floats) -> Floats:
    """The same amounts of dark, middle and light tones."""
    return shift(prototypes, others, 0.2)


@comparison_function(tone.contrasts, pairwise=True)
def contrast(prototypes: Floats, others: Floats) -> Floats:
    """An equally wide range from dark to light."""
    return nearness(prototypes[:, tone.RANGE], others[:, tone.RANGE], 0.15)


@comparison_function(tone.contrasts, pairwise=True)
def local_contrast(prototypes: Floats, others: Floats) -> Floats:
    """Equally strong steps of tone between neighbouring marks and forms."""
    return nearness(prototypes[:, tone.LOCAL_CONTRAST], others[:, tone.LOCAL_CONTRAST], 0.1)


@comparison_function(tone.contrasts, pairwise=True)
def edge_sharpness(prototypes: Floats, others: Floats) -> Floats:
    """Equally hard or soft edges: linear or painterly."""
    return shift(prototypes[:, tone.SHARPNESS], others[:, tone.SHARPNESS], 0.06)


@comparison_function(tone.light_grid, pairwise=True)
def light_layout(prototypes: Floats, others: Floats) -> Floats:
    """The lighter and the darker masses lie in the same places."""
    return concordance(prototypes, others)


@comparison_function(tone.light_grid, pairwise=True)
def fall_of_light(prototypes: Floats, others: Floats) -> Floats:
    """The picture brightens towards the same side, and as steeply."""
    return nearness(_tilt(prototypes), _tilt(others), 0.2)


def _tilt(grids: Floats) -> Floats:
    """The least-squares rise in lightness from left to right, and from top to bottom."""
    cells = grids.reshape(-1, tone.LAYOUT, tone.LAYOUT)
    ramp = centres(tone.LAYOUT) - 0.5
    ramp /= np.square(ramp).sum()
    return np.column_stack([(cells.mean(axis=axis) * ramp).sum(axis=1) for axis in (1, 2)])
