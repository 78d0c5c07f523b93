"""Likeness in composition."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.measures import concordance, nearness
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import composition


@comparison_function(composition.shape, pairwise=True)
def proportions(prototypes: Floats, others: Floats) -> Floats:
    """The same format: upright, square or wide."""
    return nearness(prototypes[:, :1], others[:, :1], 0.08)


@comparison_function(composition.symmetries, pairwise=True)
def mirror_symmetry(prototypes: Floats, others: Floats) -> Floats:
    """Left and right mirror each other to the same degree."""
    return nearness(prototypes[:, composition.LEFT_RIGHT], others[:, composition.LEFT_RIGHT], 0.2)


@comparison_function(composition.symmetries, pairwise=True)
def top_and_bottom_symmetry(prototypes: Floats, others: Floats) -> Floats:
    """Top and bottom mirror each other to the same degree, as in a reflection on water."""
    return nearness(prototypes[:, composition.TOP_BOTTOM], others[:, composition.TOP_BOTTOM], 0.2)


@comparison_function(composition.symmetries, pairwise=True)
def rotational_symmetry(prototypes: Floats, others: Floats) -> Floats:
    """The picture stays the same to the same degree when it is turned upside down."""
    return nearness(prototypes[:, composition.HALF_TURN], others[:, composition.HALF_TURN], 0.2)


@comparison_function(composition.masses, pairwise=True)
def centre_of_mass(prototypes: Floats, others: Floats) -> Floats:
    """The visual weight is centred on the same spot."""
    return nearness(prototypes[:, composition.CENTRE], others[:, composition.CENTRE], 0.08)


@comparison_function(composition.masses, pairwise=True)
def spread_of_mass(prototypes: Floats, others: Floats) -> Floats:
    """The visual weight is equally gathered or scattered, and leans the same way."""
    return nearness(prototypes[:, composition.SPREAD], others[:, composition.SPREAD], 0.1)


@comparison_function(composition.detail_grid, pairwise=True)
def detail_layout(prototypes: Floats, others: Floats) -> Floats:
    """The busy and the empty parts lie in the same places."""
    return concordance(prototypes, others)


@comparison_function(composition.direction_grid, pairwise=True)
def direction_layout(prototypes: Floats, others: Floats) -> Floats:
    """Forms run the same way in the same parts of the picture."""
    return concordance(prototypes, others)


@comparison_function(composition.direction_grid, pairwise=True)
def diagonals(prototypes: Floats, others: Floats) -> Floats:
    """Rising or falling diagonals rule the same quarters, as in a pyramid, a V or a single slope."""
    return concordance(_lean(prototypes), _lean(others), about=0)


@comparison_function(composition.divisions, pairwise=True)
def horizon(prototypes: Floats, others: Floats) -> Floats:
    """The picture is divided from side to side at the same heights."""
    return concordance(prototypes[:, composition.LEVELS], others[:, composition.LEVELS])


@comparison_function(composition.divisions, pairwise=True)
def upright_divisions(prototypes: Floats, others: Floats) -> Floats:
    """The picture is divided from top to bottom at the same places, as by a column, a tree or a wall."""
    return concordance(prototypes[:, composition.UPRIGHTS], others[:, composition.UPRIGHTS])


@comparison_function(composition.rings, pairwise=True)
def central_figure(prototypes: Floats, others: Floats) -> Floats:
    """The middle stands out from its surroundings in the same way: lighter, warmer or busier."""
    return nearness(_against_border(prototypes), _against_border(others), 0.1)


@comparison_function(composition.rings, pairwise=True)
def background(prototypes: Floats, others: Floats) -> Floats:
    """The outer parts have the same colour and are equally plain."""
    return nearness(prototypes[:, -4:], others[:, -4:], 0.15)


def _lean(grids: Floats) -> Floats:
    """How far rising edges outweigh falling ones, in each quarter of the picture."""
    half = composition.ZONES // 2
    zones = grids.reshape(-1, 2, half, 2, half, composition.ZONE_DIRECTIONS)
    rising = zones[..., 1] + zones[..., 2] + zones[..., 3] - zones[..., 5] - zones[..., 6] - zones[..., 7]
    lean: Floats = rising.mean(axis=4).mean(axis=2).reshape(-1, 4)
    return lean


def _against_border(profiles: Floats) -> Floats:
    """The three inner rings, less the outermost."""
    return profiles[:, :12] - np.tile(profiles[:, -4:], 3)
