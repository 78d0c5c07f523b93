"""Colour and texture as studies of emotion measure them: in hue, saturation and brightness (the HSY space).

The features are Machajdik and Hanbury's, as Dong, Guibas and Achlioptas list them in "What Makes a Painting
Emotional?". docs/emotion.md names the departures.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import soft_histogram
from ladeca.descriptors.lines import shapes
from ladeca.descriptors.picture import SIDE, Picture
from ladeca.descriptors.planes import FAINT, centres, colours, magnitude, shrink
from ladeca.descriptors.texture import count_pairs

LEVELS = 8
SCALES = 3
STATIC_DEGREES = 15
GREYISH = 0.05
"""Below this saturation a hue is mostly noise, and fades out."""

HUES = slice(2, 6)
WAVELETS, NEIGHBOURS = slice(0, 9), slice(9, 21)

# From RGB to brightness and the two axes of the colour wheel, which has red at 0 and green at 120 degrees.
_AXES = np.array([[0.2126, 0.7152, 0.0722], [1, -0.5, -0.5], [0, 0.75**0.5, -(0.75**0.5)]], np.float32)
_GAPS = np.abs(np.subtract.outer(range(LEVELS), range(LEVELS)))
_CELLS = np.array(list(product(centres(4), repeat=3)), np.float32)
_DISTANCES = np.linalg.norm(_CELLS[:, np.newaxis] - _CELLS, axis=2)


class Channels(NamedTuple):
    """Planes of 112 x 112."""

    hue: Floats
    """The hue's cosine and sine, so that the reds on both sides of 0 degrees are close. Grey has (0, 0)."""
    saturation: Floats
    brightness: Floats


def channels(picture: Picture) -> Channels:
    small = cv2.resize(picture.square, (SIDE // 2, SIDE // 2), interpolation=cv2.INTER_AREA)
    red, green, blue = cv2.split(small)
    saturation = (np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)) / np.float32(255)
    brightness, across, up = cv2.split(cv2.transform(small / np.float32(255), _AXES))
    length = np.maximum(magnitude(across, up), GREYISH)
    return Channels(np.asarray(cv2.merge([across / length, up / length])), saturation, np.asarray(brightness))


def haar_details(picture: Picture) -> list[list[Floats]]:
    """For each channel and three scales, finest first, the size of Haar's details at each place.

    The three details of a block of 2 x 2 together hold its variance, so no transform is needed.
    """
    details = []
    for plane in picture.shared(channels):
        sizes = []
        for _ in range(SCALES):
            side = len(plane) // 2
            variance = shrink(_squares(plane), side, side)
            plane = shrink(plane, side, side)
            sizes.append(np.sqrt(np.maximum(variance - _squares(plane), 0)))
        details.append(sizes)
    return details


@descriptor()
def mean_colour(picture: Picture) -> Floats:
    """Mean saturation and brightness; then the mean hue as a vector about 0.5, weighted by saturation and plain."""
    hue, saturation, brightness = picture.shared(channels)
    vividness = cv2.mean(saturation)[0]
    weighted = np.array(cv2.mean(hue * cv2.merge([saturation, saturation]))[:2]) / max(vividness, FAINT)
    return np.array([vividness, cv2.mean(brightness)[0], *(0.5 + weighted / 2), *_hue_about_a_half(hue)])


def feelings(mean_colours: Floats) -> Floats:
    """Pleasure, arousal and dominance (N, 3) from rows of `mean_colour`, by Valdez and Mehrabian's equations."""
    saturation, brightness = mean_colours[:, :1], mean_colours[:, 1:2]
    return np.asarray(saturation * (0.22, 0.60, 0.32) + brightness * (0.69, -0.31, 0.76))


@descriptor(lazy=True)
def colour_concentration(picture: Picture) -> Floats:
    """The earth mover's distance from an even spread over 4 x 4 x 4 CIELAB cells: high where one colour rules."""
    places = np.clip(picture.shared(colours) * 4 - 0.5, 0, 3)
    shares = soft_histogram(list(np.moveaxis(places, 2, 0)), (4, 4, 4)).reshape(-1, 1)
    return np.array([cv2.EMD(shares / shares.sum(), np.full_like(shares, 1 / 64), cv2.DIST_USER, _DISTANCES)[0]])


@descriptor()
def channel_textures(picture: Picture) -> Floats:
    """The root mean wavelet detail of each channel at three scales, then `_neighbours` of each channel."""
    hue, saturation, brightness = picture.shared(channels)
    wavelets = np.sqrt([cv2.mean(size)[0] for sizes in picture.shared(haar_details) for size in sizes])
    # Half a step on, so that pure red lies in the middle of a level. Grey counts as red, as its angle is 0.
    turns = cv2.phase(hue[..., 0] + FAINT, hue[..., 1]) / np.float32(2 * np.pi) + 0.5 / LEVELS
    circular = _neighbours(turns - np.floor(turns), np.minimum(_GAPS, LEVELS - _GAPS))
    return np.concatenate([wavelets, circular, _neighbours(saturation, _GAPS), _neighbours(brightness, _GAPS)])


@descriptor()
def inner_rectangle(picture: Picture) -> Floats:
    """Of the middle one of nine equal parts: its hue, saturation and brightness, and its root share of the detail."""
    hue, saturation, brightness = map(_middle, picture.shared(channels))
    finest = [sizes[0] + FAINT / 4 for sizes in picture.shared(haar_details)]
    shares = np.sqrt([_middle(size).sum() / size.sum() for size in finest])
    return np.array([*_hue_about_a_half(hue), cv2.mean(saturation)[0], cv2.mean(brightness)[0], *shares])


@descriptor()
def line_slopes(picture: Picture) -> Floats:
    """For static lines, then dynamic ones: mean slope, mean slope from the nearest axis, mean length, root total.

    A static line lies within 15 degrees of level or upright. Slopes are in right angles.
    """
    length, direction, _ = picture.shared(shapes)
    slope = 1 - np.abs(2 * direction - 1)
    lean = np.minimum(slope, 1 - slope)
    static = lean < STATIC_DEGREES / 90
    kinds = np.array([static, ~static], np.float32)
    sums = kinds @ np.column_stack([slope, lean, np.minimum(length, 1.5)])
    means = sums / np.maximum(kinds.sum(axis=1, keepdims=True), 1)
    return np.column_stack([means, np.minimum(np.sqrt(sums[:, 2]) / 4, 1.5)]).ravel()


def _neighbours(plane: Floats, gaps: Floats) -> list[float]:
    """From the co-occurrence matrix of adjacent pixels: root contrast, correlation about 0.5, energy, homogeneity."""
    counts = np.zeros((LEVELS, LEVELS), np.int32)
    count_pairs((plane * np.float32(LEVELS - 0.001)).astype(np.uint8), 1, counts)
    shares = (counts + counts.T) / (2 * counts.sum())
    levels, squares = shares.sum(axis=0), gaps * gaps
    contrast, by_chance = np.vdot(shares, squares), levels @ squares @ levels
    # Pearson's correlation in the form that needs only differences, and so also suits the circle of hues.
    correlation = 1 - contrast / by_chance if by_chance else 1
    measures = contrast**0.5 / 4, 0.5 + correlation / 2, np.vdot(shares, shares), (shares / (1 + gaps)).sum()
    return [float(measure) for measure in measures]


def _squares(plane: Floats) -> Floats:
    squares = plane * plane
    return squares if plane.ndim == 2 else squares[..., 0] + squares[..., 1]


def _hue_about_a_half(hue: Floats) -> list[float]:
    return [0.5 + part / 2 for part in cv2.mean(hue)[:2]]


def _middle(plane: Floats) -> Floats:
    third = round(len(plane) / 3)
    return plane[third:-third, third:-third]
