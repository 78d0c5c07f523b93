"""Following contours and strokes through a picture, as a pencil would."""

import math

import cv2
import numpy as np

from ladeca.arrays import Floats, Integers, Pixels
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, blur, flow
from ladeca.parallel import kernel

MOST = 96
SHORTEST = 9
"""In steps of one pixel at half size: 8% of a square picture's side."""
MARGIN = 3
"""Pixels left out all round, where the edge of the sheet or the frame would be the best line of all."""
_SHARPEST_STEP = math.cos(math.radians(20))
_WIDEST_TURN = math.cos(math.radians(70))


def traced_lines(picture: Picture) -> Floats:
    """Lines as rows of strength, then x and y of the start, middle and end, as fractions of the picture.

    A line follows a ridge of directed gradient energy, so the two sides of a thin stroke give one line. It ends
    where it fades, turns a corner, meets a stronger line or has bent too far to be one arc.
    """
    _, cosine, sine = cv2.split(blur(picture.shared(flow), 0.9))
    energy, doubled = cv2.cartToPolar(cosine, sine)
    ridges = np.sqrt(energy, dtype=np.float32)
    across, up = cv2.polarToCart(np.ones_like(ridges), doubled / 2)
    peaks = np.flatnonzero((ridges >= cv2.dilate(ridges, np.ones((3, 3), np.uint8))) & (ridges > 2 * FAINT))
    seeds = peaks[np.argsort(-ridges.ravel()[peaks], kind="stable")]
    taken = np.ones(ridges.shape, np.uint8)
    taken[MARGIN:-MARGIN, MARGIN:-MARGIN] = 0
    lines = np.empty((MOST, 7), np.float32)
    count = _trace(np.dstack([ridges, across, -up]), seeds, taken, lines)
    lines = lines[:count]
    lines[:, 1:] = (lines[:, 1:] + 0.5) / np.tile(ridges.shape[::-1], 3)
    return lines


@kernel
def _trace(field: Floats, seeds: Integers, taken: Pixels, lines: Floats) -> int:
    """Follow the field (strength, dx, dy) both ways from each seed, strongest first. Returns the number of lines."""
    reach = sum(taken.shape)
    path = np.empty((2 * reach + 1, 3), np.float32)
    count = 0
    for seed in seeds:
        y, x = divmod(seed, taken.shape[1])
        if taken[y, x]:
            continue
        path[reach, 0], path[reach, 1], path[reach, 2] = field[y, x, 0], x, y
        first, last = _follow(field, taken, path, reach, -1), _follow(field, taken, path, reach, 1)
        if last - first < SHORTEST:
            continue
        total = 0.0
        for step in range(first, last + 1):
            total += path[step, 0]
            x, y = round(path[step, 1]), round(path[step, 2])
            taken[y - 1 : y + 2, x - 1 : x + 2] = 1
        lines[count, 0] = total / (last + 1 - first)
        for point, step in enumerate((first, (first + last) // 2, last)):
            lines[count, 1 + 2 * point], lines[count, 2 + 2 * point] = path[step, 1], path[step, 2]
        count += 1
        if count == len(lines):
            break
    return count


@kernel
def _follow(field: Floats, taken: Pixels, path: Floats, start: int, way: int) -> int:
    """Extend the path (strength, x, y) from its row `start`, upwards or downwards. Returns the last row written."""
    x, y = np.float64(path[start, 1]), np.float64(path[start, 2])
    first_dx, first_dy = way * field[round(y), round(x), 1], way * field[round(y), round(x), 2]
    dx, dy, step = first_dx, first_dy, start
    while 0 < step < len(path) - 1:
        x, y = x + dx, y + dy
        left, here, right = _strength(field, x - dy, y + dx), _strength(field, x, y), _strength(field, x + dy, y - dx)
        drift = (left - right) / (left + here + right + 1e-9)  # back towards the crest
        x, y = x - dy * drift, y + dx * drift
        row, column = round(y), round(x)
        agreement = dx * field[row, column, 1] + dy * field[row, column, 2]
        if taken[row, column] or here < max(0.25 * path[start, 0], FAINT) or abs(agreement) < _SHARPEST_STEP:
            break
        onwards = math.copysign(1, agreement)
        dx, dy = onwards * field[row, column, 1], onwards * field[row, column, 2]
        if dx * first_dx + dy * first_dy < _WIDEST_TURN:
            break
        step += way
        path[step, 0], path[step, 1], path[step, 2] = here, x, y
    return step


@kernel
def _strength(field: Floats, x: float, y: float) -> float:
    """Interpolated between pixels. The margin keeps every call inside the field."""
    column, row = int(x), int(y)
    u, v = x - column, y - row
    above = field[row, column, 0] * (1 - u) + field[row, column + 1, 0] * u
    below = field[row + 1, column, 0] * (1 - u) + field[row + 1, column + 1, 0] * u
    return float(above * (1 - v) + below * v)
