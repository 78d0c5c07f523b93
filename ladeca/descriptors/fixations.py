"""Where a first look would fall, simulated."""

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import root_shares
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, SMALL, appearance, blur, centres, flow, shrink

COUNT = 8
GAZE_LAYOUT = 7
RADII = (0.06, 0.1, 0.16)
"""The sizes of what can be fixated, as fractions of the picture's side."""

# The columns of a fixation.
WEIGHT, PLACE, RADIUS, LOOK, GRAIN, PATTERN = 0, slice(1, 3), 3, slice(4, 8), slice(8, 10), slice(10, 19)
COLUMNS = 19

_SIDE = SMALL // 2
_PLACES = centres(_SIDE)
_CHANNEL_WEIGHTS = np.array([[1, 4, 4, 1]], np.float32)  # colour varies about half as much as lightness


def _distances(x: float, y: float) -> Floats:
    """Squared, from a place to every cell."""
    squares: Floats = (_PLACES - x) ** 2 + (_PLACES[:, np.newaxis] - y) ** 2
    return squares


def _size(difference: Floats) -> Floats:
    """How large a difference in appearance is. Being plainer than the rest draws no attention."""
    difference[..., 3] = np.maximum(difference[..., 3], 0)
    return np.sqrt(cv2.transform(difference * difference, _CHANNEL_WEIGHTS), dtype=np.float32)


_INSIDE = np.minimum(np.minimum(_PLACES, 1 - _PLACES) / 0.15, 1)  # a gilt frame would take every fixation
_CENTRE_BIAS = np.exp(-_distances(0.5, 0.5) / (2 * 0.4**2)) * np.outer(_INSIDE, _INSIDE)


def saliency(picture: Picture) -> Floats:
    """How much each place differs from its surround, for each of the `RADII`. Shape (3, 28, 28).

    After Itti, Koch and Niebur's model. Departures: CIELAB and edge density as the channels, which keep their own
    contrast in place of being normalised, and a bias towards the centre, which viewers of pictures show. A place
    must also be unusual in its picture and have edges in or round it: the bare wall beside a head differs from its
    surround too, and nobody looks at it.
    """
    plane = shrink(picture.shared(appearance), _SIDE, _SIDE)
    blurred = [blur(plane, radius * _SIDE / 2) for radius in (*RADII, 0.26, 0.42)]
    usual = np.median(plane.reshape(-1, 4), axis=0)
    maps = np.empty((len(RADII), _SIDE, _SIDE), np.float32)
    for scale in range(len(RADII)):
        centre, outline, surround = blurred[scale : scale + 3]
        maps[scale] = np.sqrt(_size(centre - surround) * _size(centre - usual)) * outline[..., 3] * _CENTRE_BIAS
    return maps


@descriptor(compact=True)
def fixations(picture: Picture) -> Floats | None:
    """Up to 8 fixations in the order that they are made, as rows padded with zeros. None if nothing stands out.

    The most salient place wins, and is then inhibited so that the gaze moves on.
    """
    maps = picture.shared(saliency)
    remaining, sizes = maps.max(axis=0), maps.argmax(axis=0)
    first = float(remaining.max())
    if first < FAINT / 4:
        return None
    rows = np.zeros((COUNT, COLUMNS), np.float32)
    for row in rows:
        _, peak, _, (column, line) = cv2.minMaxLoc(remaining)
        if peak < 0.15 * first:
            break
        x, y, radius = _PLACES[column], _PLACES[line], RADII[sizes[line, column]]
        row[WEIGHT], row[PLACE], row[RADIUS] = peak / first, (x, y), radius
        _look_at(picture, row)
        remaining *= 1 - np.exp(-((_distances(x, y) / (0.05 + 1.3 * radius) ** 2) ** 2))
    return np.clip(rows, 0, 1).ravel()


@descriptor(compact=True, linear=True)
def gaze(picture: Picture) -> Floats:
    """Root shares of attention in a 7 x 7 grid."""
    strongest = picture.shared(saliency).max(axis=0)
    return root_shares(shrink(strongest * strongest, GAZE_LAYOUT, GAZE_LAYOUT))


def _look_at(picture: Picture, row: Floats) -> None:
    """Fill in a fixation's mean appearance, the way its strokes run, and its 3 x 3 pattern of light and dark."""
    x, y, radius = row[1:4].tolist()
    plane = picture.shared(appearance)
    row[LOOK] = cv2.mean(_around(plane, x, y, 0.7 * radius))
    energy, cosine, sine, _ = cv2.mean(_around(picture.shared(flow), x, y, radius))
    row[GRAIN] = [0.5 + 0.5 * part / (energy + FAINT**2) for part in (cosine, sine)]
    pattern = shrink(_around(plane, x, y, 1.5 * radius)[..., 0], 3, 3).ravel()
    mean, deviation = (value.item() for value in cv2.meanStdDev(pattern))
    row[PATTERN] = 0.5 + (pattern - mean) / (5 * deviation + 0.1)


def _around(plane: Floats, x: float, y: float, reach: float) -> Floats:
    rows, columns = plane.shape[:2]
    top, left = max(int((y - reach) * rows), 0), max(int((x - reach) * columns), 0)
    return plane[top : int((y + reach) * rows) + 1, left : int((x + reach) * columns) + 1]
