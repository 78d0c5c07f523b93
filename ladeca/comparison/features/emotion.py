"""Likeness in the twelve groups of features by which emotion has been studied in paintings."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.measures import concordance, nearness
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import affect, kinds, people, symmetry


@comparison_function(affect.mean_colour, pairwise=True)
def emotional_tone(prototypes: Floats, others: Floats) -> Floats:
    """Equally pleasing, arousing and dominant, as far as saturation and brightness make a picture so."""
    return nearness(affect.feelings(prototypes), affect.feelings(others), 0.08)


@comparison_function(affect.mean_colour, pairwise=True)
def prevailing_hue(prototypes: Floats, others: Floats) -> Floats:
    """The same hue prevails, and equally strongly."""
    return nearness(prototypes[:, affect.HUES], others[:, affect.HUES], 0.15)


@comparison_function(affect.colour_concentration, pairwise=True)
def colourfulness(prototypes: Floats, others: Floats) -> Floats:
    """The colours range equally widely, or keep equally close to one."""
    return nearness(prototypes, others, 0.05)


@comparison_function(affect.channel_textures, pairwise=True)
def texture_of_colour(prototypes: Floats, others: Floats) -> Floats:
    """Hue, saturation and brightness each change as restlessly from place to place."""
    return nearness(prototypes, others, 0.08)


@comparison_function(affect.line_slopes, pairwise=True)
def static_and_dynamic_lines(prototypes: Floats, others: Floats) -> Floats:
    """The same balance of calm lines, level or upright, and slanting ones."""
    return nearness(prototypes, others, 0.12)


@comparison_function(affect.inner_rectangle, pairwise=True)
def rule_of_thirds(prototypes: Floats, others: Floats) -> Floats:
    """The middle one of nine equal parts has the same colour, and as much of the detail."""
    return nearness(prototypes, others, 0.1)


@comparison_function(people.face_and_skin_areas, pairwise=True)
def faces_and_skin(prototypes: Floats, others: Floats) -> Floats:
    """As many faces look out, they are as large, and as much has the colour of skin."""
    return nearness(prototypes, others, 0.15)


@comparison_function(people.figure_boxes, pairwise=True)
def standing_figures(prototypes: Floats, others: Floats) -> Floats:
    """As many whole figures stand in the picture, as tall and in the same place."""
    return nearness(_crowd(prototypes), _crowd(others), 0.15)


@comparison_function(symmetry.mirror_axis, pairwise=True)
def axis_of_symmetry(prototypes: Floats, others: Floats) -> Floats:
    """Details mirror each other as clearly, about an axis that runs the same way."""
    return nearness(prototypes, others, 0.2)


@comparison_function(symmetry.rotation_centres, pairwise=True)
def centres_of_rotation(prototypes: Floats, others: Floats) -> Floats:
    """Details repeat as clearly around the same points, as in a wheel or a wreath."""
    return nearness(_hubs(prototypes), _hubs(others), 0.08)


@comparison_function(symmetry.radial_map, pairwise=True)
def radial_symmetry(prototypes: Floats, others: Floats) -> Floats:
    """Round forms, such as heads, fruit or the sun, lie in the same places."""
    return concordance(prototypes, others)


@comparison_function(kinds.catalogue_genre, group="metadata", pairwise=True)
def same_genre(prototypes: Floats, others: Floats) -> Floats:
    """The catalogue gives them the same genre."""
    return np.where(prototypes == others.T, 1.0, -1.0)


@comparison_function(kinds.catalogue_style, group="metadata", pairwise=True)
def same_style(prototypes: Floats, others: Floats) -> Floats:
    """The catalogue gives them the same style."""
    return np.where(prototypes == others.T, 1.0, -1.0)


def _crowd(boxes: Floats) -> Floats:
    """The root number of figures, and their mean height and offset from the middle. All are 0 for no figure."""
    score, left, top, right, bottom = np.moveaxis(boxes.reshape(-1, people.FIGURES, people.COLUMNS), 2, 0)
    count = np.count_nonzero(score, axis=1)
    measures = bottom - top, (left + right - 1) / 2, (top + bottom - 1) / 2
    means = [(measure * (score > 0)).sum(axis=1) / np.maximum(count, 1) for measure in measures]
    return np.column_stack([np.sqrt(count / people.FIGURES), *means])


def _hubs(centres: Floats) -> Floats:
    """Each centre's radius and place count as far as the centre is clear."""
    rows = centres.reshape(-1, symmetry.CENTRES, 4)
    strength = rows[..., :1]
    return np.dstack([strength, strength * (rows[..., 1:] - 0.5)]).reshape(-1, 4 * symmetry.CENTRES)
