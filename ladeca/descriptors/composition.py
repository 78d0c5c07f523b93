"""How a picture is laid out."""

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import soft_histogram
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, SMALL, appearance, blur, centres, colours, detail, edges, shrink

DETAIL_LAYOUT = 7
ZONES, ZONE_DIRECTIONS = 4, 8
BANDS = 14
RINGS = 5

LEFT_RIGHT, TOP_BOTTOM, HALF_TURN = slice(0, 4), slice(4, 8), slice(8, 12)
CENTRE, SPREAD = slice(0, 4), slice(4, 10)
LEVELS, UPRIGHTS = slice(0, BANDS), slice(BANDS, 2 * BANDS)


def _ring_masks() -> list[np.ndarray]:
    """Rings of equal width, rounded at the centre as a figure is and nearly square at the border."""
    offset = np.abs(2 * centres(SMALL) - 1) ** 3
    ring = np.minimum(np.cbrt(offset + offset[:, np.newaxis]) * RINGS, RINGS - 1).astype(int)
    return [(ring == index).astype(np.uint8) for index in range(RINGS)]


_RING_MASKS = _ring_masks()


@descriptor(compact=True, linear=True)
def shape(picture: Picture) -> Floats:
    """The width's share of width plus height, and how far that is from a square's."""
    share = picture.aspect / (1 + picture.aspect)
    return np.array([share, abs(2 * share - 1)])


@descriptor(compact=True, linear=True)
def symmetries(picture: Picture) -> Floats:
    """How each plane of `appearance` correlates with itself mirrored, upended and turned, scaled to 0 to 1."""
    plane = shrink(picture.shared(appearance), SMALL // 4, SMALL // 4)
    plane = plane - np.array(cv2.mean(plane), np.float32)
    images = (plane, plane[:, ::-1], plane[::-1], plane[::-1, ::-1])
    moments = np.array([cv2.mean(plane * image) for image in images]) + FAINT**2
    correlations: Floats = moments[1:] / moments[0]
    return (0.5 + 0.5 * correlations).ravel()


@descriptor(compact=True, linear=True)
def masses(picture: Picture) -> Floats:
    """The centres (x, y), then the widths, heights and tilts, of two masses: what stands out, and what is busy."""
    plane = picture.shared(colours)
    departure = plane - np.array(cv2.mean(plane)[:3], np.float32)
    standing_out = cv2.transform(departure * departure, np.array([[1, 4, 4]], np.float32))
    centre, spread = [], []
    for mass in (standing_out, picture.shared(detail) ** 4):
        moments = cv2.moments(mass + np.float32(FAINT**2))
        total, xx, yy = moments["m00"], moments["mu20"], moments["mu02"]
        centre += [(moments[name] / total + 0.5) / SMALL for name in ("m10", "m01")]
        rising = -moments["mu11"] / (xx * yy) ** 0.5
        spread += [2 * (xx / total) ** 0.5 / SMALL, 2 * (yy / total) ** 0.5 / SMALL, 0.5 + 0.5 * rising]
    return np.array(centre + spread)


@descriptor(compact=True, linear=True)
def detail_grid(picture: Picture) -> Floats:
    """How much busier than the whole picture each cell of a 7 x 7 grid is, with 0.5 for no difference."""
    grid = shrink(picture.shared(detail), DETAIL_LAYOUT, DETAIL_LAYOUT).ravel()
    busier: Floats = grid - grid.mean() + 0.5
    return busier


@descriptor(compact=True, linear=True)
def direction_grid(picture: Picture) -> Floats:
    """Root shares of 8 edge directions in each of 4 x 4 zones: a histogram of oriented gradients, as in SIFT."""
    strength, direction = picture.shared(edges)
    y, x = np.meshgrid(*(np.clip(centres(n) * ZONES - 0.5, 0, ZONES - 1) for n in strength.shape), indexing="ij")
    sums = soft_histogram([y, x, direction * ZONE_DIRECTIONS], (ZONES, ZONES, ZONE_DIRECTIONS), strength)
    sums += FAINT * strength.size / sums.size  # an empty zone has no favourite direction
    roots: Floats = np.sqrt(sums / sums.sum(axis=2, keepdims=True))
    return roots.ravel()


@descriptor(compact=True, linear=True)
def divisions(picture: Picture) -> Floats:
    """How strongly the picture is cut across at each of 14 heights, then cut down at each of 14 places."""
    plane = picture.shared(colours)
    return np.concatenate([_cuts(plane), _cuts(np.asarray(cv2.transpose(plane)))])


@descriptor(compact=True, linear=True)
def rings(picture: Picture) -> Floats:
    """The mean `appearance` of five rings, from the centre to the border."""
    plane = picture.shared(appearance)
    return np.concatenate([cv2.mean(plane, mask) for mask in _RING_MASKS])


def _cuts(plane: Floats) -> Floats:
    """A step in colour counts as far as it goes the same way all along its row, as at a horizon."""
    steps = np.diff(shrink(plane, 1, SMALL)[:, 0], axis=0)
    sizes = np.linalg.norm(steps * (1, 2, 2), axis=1).astype(np.float32)
    sizes[:2] = sizes[-2:] = 0  # the edge of the sheet or the frame
    pooled = np.sqrt(blur(np.square(sizes)[np.newaxis], 1.5))  # one large step outweighs a slow fade
    return 2 * np.sqrt(shrink(pooled, BANDS, 1)).ravel()
