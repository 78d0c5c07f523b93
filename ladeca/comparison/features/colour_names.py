"""Likeness in the colours that a viewer would name, and in the traits by which critics tell styles apart."""

from ladeca.arrays import Floats
from ladeca.comparison.measures import nearness, overlap
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors.colour_names import colour_names
from ladeca.descriptors.colour_traits import BAROQUE, IMPRESSIONISM, POST_IMPRESSIONISM, traits_of


@comparison_function(colour_names, pairwise=True)
def named_colours(prototypes: Floats, others: Floats) -> Floats:
    """The same shares of the 37 named colours, such as dark red or pale blue."""
    return overlap(prototypes, others)


@comparison_function(colour_names, pairwise=True)
def baroque_colour_traits(prototypes: Floats, others: Floats) -> Floats:
    """Equally much that is dark and that is pale, and equally many reds."""
    return _near_in(BAROQUE, prototypes, others, 0.2)


@comparison_function(colour_names, pairwise=True)
def impressionist_colour_traits(prototypes: Floats, others: Floats) -> Floats:
    """Equally many hues, colours and blues, and equally much grey."""
    return _near_in(IMPRESSIONISM, prototypes, others, 0.15)


@comparison_function(colour_names, pairwise=True)
def post_impressionist_colour_traits(prototypes: Floats, others: Floats) -> Floats:
    """Equally much that is vivid, warm, yellow or blue, and red or green."""
    return _near_in(POST_IMPRESSIONISM, prototypes, others, 0.2)


def _near_in(family: slice, prototypes: Floats, others: Floats, neutral: float) -> Floats:
    return nearness(traits_of(prototypes)[:, family], traits_of(others)[:, family], neutral)
