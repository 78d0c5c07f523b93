"""Likeness in surface."""

import numpy as np

from ladeca.arrays import Floats
from ladeca.comparison.measures import concordance, nearness, shift
from ladeca.comparison.registry import comparison_function
from ladeca.descriptors import frequencies, texture


@comparison_function(texture.edge_strengths, pairwise=True)
def complexity(prototypes: Floats, others: Floats) -> Floats:
    """Equally crowded with edges, or equally plain."""
    return shift(prototypes, others, 0.1)


@comparison_function(texture.element_sizes, pairwise=True)
def coarseness(prototypes: Floats, others: Floats) -> Floats:
    """The surface is made of equally small or large elements."""
    return shift(prototypes, others, 0.1)


@comparison_function(texture.grain_sizes, pairwise=True)
def granularity(prototypes: Floats, others: Floats) -> Floats:
    """Light and dark marks of the same widths, from specks to patches."""
    return nearness(prototypes, others, 0.05)


@comparison_function(texture.co_occurrences, pairwise=True)
def smoothness(prototypes: Floats, others: Floats) -> Floats:
    """Tones pass into their neighbours equally smoothly or abruptly."""
    return nearness(prototypes, others, 0.08)


@comparison_function(texture.binary_patterns, pairwise=True)
def surface_pattern(prototypes: Floats, others: Floats) -> Floats:
    """The same mix of tiny spots, ridges, edges and flat places."""
    return nearness(prototypes, others, 0.03)


@comparison_function(texture.wavelet_bands, pairwise=True)
def spacing_of_marks(prototypes: Floats, others: Floats) -> Floats:
    """Marks of each size are equally sparse, or cover the surface equally evenly."""
    return nearness(prototypes, others, 0.05)


@comparison_function(texture.edge_histogram, pairwise=True)
def edge_directions(prototypes: Floats, others: Floats) -> Floats:
    """Edges favour the same directions."""
    return concordance(prototypes, others)


@comparison_function(texture.edge_histogram, pairwise=True)
def directionality(prototypes: Floats, others: Floats) -> Floats:
    """Edges keep equally strictly to a few directions, whichever those are."""
    return nearness(np.sort(prototypes), np.sort(others), 0.04)


@comparison_function(frequencies.gabor_energies, pairwise=True)
def grain_at_each_scale(prototypes: Floats, others: Floats) -> Floats:
    """Fine, middling and broad forms each run the same way."""
    return nearness(prototypes, others, 0.12)


@comparison_function(frequencies.spectrum, pairwise=True)
def fine_against_broad(prototypes: Floats, others: Floats) -> Floats:
    """The same balance between fine detail and broad forms."""
    return nearness(_slope(prototypes), _slope(others), 0.2)


@comparison_function(frequencies.spectrum, pairwise=True)
def rhythm(prototypes: Floats, others: Floats) -> Floats:
    """Forms repeat equally regularly, at the same intervals."""
    return nearness(prototypes[:, frequencies.PEAKS], others[:, frequencies.PEAKS], 0.07)


def _slope(spectra: Floats) -> Floats:
    """The least-squares exponent of amplitude against frequency, with 0 for 1/f."""
    ramp = np.log(frequencies.FREQUENCIES) - np.log(frequencies.FREQUENCIES).mean()
    slopes: Floats = (4 * spectra[:, frequencies.SPECTRUM] * ramp / np.square(ramp).sum()).sum(axis=1, keepdims=True)
    return slopes
