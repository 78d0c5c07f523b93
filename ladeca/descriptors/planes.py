"""The intermediate images that crafted descriptors share. Ask for one with `picture.shared(step)`.

Colour and layout are read from small squares, so that a place means the same in every picture. Texture and line
are read in true proportions at one area, so that an angle or a grain does.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ladeca.arrays import Floats, Pixels
from ladeca.descriptors.picture import SIDE, Picture

SMALL = 56
LONGEST_ASPECT = 8
"""A longer strip is squashed to this, so that it keeps some rows at the coarsest scale."""
FAINT = 0.004
"""One grey step in 255. Added to divisors, it keeps rounding noise from passing for form."""

cv2.setNumThreads(1)  # pictures are already described one to a core


class Edges(NamedTuple):
    """The gradient of a grey image."""

    strength: Floats
    """The change in grey, from 0 to 1, across one pixel."""
    direction: Floats
    """The way that the edge runs, in half turns: 0 is level, 0.25 rises to the right, 0.5 is upright."""


def magnitude(x: NDArray[Any], y: NDArray[Any]) -> Floats:
    """Not OpenCV's, whose last bit depends on where in memory the arrays happen to lie."""
    return np.asarray(np.sqrt(x * x + y * y))


def shrink(plane: Floats, columns: int, rows: int) -> Floats:
    """The means of a plane over a grid."""
    return np.asarray(cv2.resize(plane, (columns, rows), interpolation=cv2.INTER_AREA))


def blur(plane: Floats, sigma: float) -> Floats:
    """A Gaussian blur, with sigma in pixels."""
    side = 2 * round(2.5 * sigma) + 1
    return np.asarray(cv2.GaussianBlur(plane, (side, side), sigma))


def centres(count: int) -> Floats:
    """The middles of so many equal parts of 0 to 1."""
    return (np.arange(count, dtype=np.float32) + 0.5) / count


def slopes(plane: Floats) -> tuple[Floats, Floats]:
    """The change across one pixel, rightwards and downwards. Scharr's filter keeps angles truer than Sobel's."""
    across, down = (cv2.Scharr(plane, cv2.CV_32F, dx, 1 - dx, scale=1 / 32) for dx in (1, 0))
    return np.asarray(across), np.asarray(down)


def lab(picture: Picture) -> Floats:
    """CIELAB, shape (56, 56, 3), in its own units."""
    small = cv2.resize(picture.square, (SMALL, SMALL), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(small.astype(np.float32) / 255, cv2.COLOR_RGB2Lab))


def colours(picture: Picture) -> Floats:
    """Lightness, green to red, and blue to yellow, each from 0 to 1. Shape (56, 56, 3).

    Near grey, 0.01 is one CIELAB unit on every axis. Vivid colours are drawn together, as they are for the eye.
    """
    source = picture.shared(lab)
    scaled: Floats = 0.5 + 0.5 * np.tanh(source / 50)
    scaled[..., 0] = source[..., 0] / 100
    return scaled


def chroma(picture: Picture) -> Floats:
    """The distance from grey in CIELAB units, shape (56, 56)."""
    source = picture.shared(lab)
    return magnitude(source[..., 1], source[..., 2])


def grey(picture: Picture) -> Pixels:
    """Grey in true proportions, with the area of the square. Both sides are multiples of 8."""
    stretch = min(max(picture.aspect, 1 / LONGEST_ASPECT), LONGEST_ASPECT) ** 0.5
    size = 8 * round(SIDE * stretch / 8), 8 * round(SIDE / stretch / 8)
    whole = Image.fromarray(cv2.cvtColor(picture.rgb, cv2.COLOR_RGB2GRAY))
    return np.array(whole.resize(size, Image.Resampling.BICUBIC))


def pyramid(picture: Picture) -> list[Floats]:
    """Grey from 0 to 1, in true proportions, at full, half, quarter and eighth size."""
    levels: list[Floats] = [picture.shared(grey) * np.float32(1 / 255)]
    for _ in range(3):
        levels.append(np.asarray(cv2.pyrDown(levels[-1])))
    return levels


def edges(picture: Picture) -> Edges:
    """Edges at half size, where contours outweigh the grain of paper and canvas."""
    across, down = slopes(picture.shared(pyramid)[1])
    strength, angle = cv2.cartToPolar(down, across)
    half_turns = np.asarray(angle, np.float32) / np.float32(np.pi)
    return Edges(np.asarray(strength), half_turns - np.floor(half_turns))


def detail(picture: Picture) -> Floats:
    """How busy each place is, from 0 to about 1. Shape (56, 56)."""
    return 2 * np.sqrt(shrink(picture.shared(edges).strength, SMALL, SMALL))


def appearance(picture: Picture) -> Floats:
    """The three planes of `colours`, and `detail`. Shape (56, 56, 4)."""
    return np.dstack([picture.shared(colours), picture.shared(detail)])


def flow(picture: Picture) -> Floats:
    """The structure tensor of the finest strokes, pooled to half size.

    Its three planes are the gradient's energy, and that energy times the cosine and the sine of twice the edge's
    direction. Doubling the angle makes the two sides of a stroke add up, where they would cancel.
    """
    full, half = picture.shared(pyramid)[:2]
    across, down = slopes(full)
    rows, columns = half.shape
    xx, yy, xy = (shrink(product, columns, rows) for product in (across * across, down * down, across * down))
    return np.asarray(cv2.merge([xx + yy, yy - xx, 2 * xy]))
