"""Finding the picture inside a mount, a scanner bed or a border.

A margin is an even ground that meets a rectangle along straight, sharp edges. A portrait on a dark ground, a drawing
on bare paper and a vignette have the ground but not the rectangle; a flat sky has only one edge.
"""

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from ladeca.arrays import Integers, Pixels
from ladeca.geometry import Box
from ladeca.sources.rulers import bar_depths, sides, studio_depth

LAYERS = 4
"""A bed, a mount, a border and a colour bar can lie one inside the other."""
SMALLEST_SHARE = 0.15
STEEPEST_DEGREES = 6.0
STRAIGHT_SHARE = 0.7
"""So much of each side must show as one straight edge. The rest may have the ground's own colour."""
LEAST_SIDE = 48


class _Rectangle(NamedTuple):
    """In pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def of(self, image: Pixels) -> Pixels:
        return image[self.top : self.bottom, self.left : self.right]

    def inset(self, top: int, bottom: int, left: int, right: int) -> "_Rectangle":
        return _Rectangle(self.left + left, self.top + top, self.right - right, self.bottom - bottom)


def find_crop(rgb: Pixels) -> Box | None:
    """The picture's box in a scan of about 320 x 320 pixels, or None where no margin is clear.

    Of a skewed picture it gives the upright box that lies inside it.
    """
    height, width = rgb.shape[:2]
    box = whole = _Rectangle(0, 0, width, height)
    turn: MatLike | None = None
    had_bar = False
    for _ in range(LAYERS):
        part, upright, new_turn = box.of(rgb), rgb, turn
        if min(part.shape[:2]) < LEAST_SIDE:
            break
        margins, degrees = _ground_margins(part, may_turn=turn is None, least_sides=1 if had_bar else 2)
        if margins and degrees:
            new_turn = _turn(box, degrees)
            upright = _turned(rgb, new_turn, cv2.INTER_LINEAR)
        if margins and _is_picture(box.inset(*margins).of(upright), SMALLEST_SHARE * width * height):
            box, rgb, turn = box.inset(*margins), upright, new_turn
        elif any(depths := bar_depths(part)):
            box, had_bar = box.inset(*depths), True
        else:
            break
    if had_bar:
        uncut = box.top == 0, box.bottom == height, box.left == 0, box.right == width
        box = box.inset(*(studio_depth(side) if uncut[n] else 0 for n, side in enumerate(sides(box.of(rgb)))))
    return None if box == whole else _in_scan(box, turn, width, height)


def _ground_margins(rgb: Pixels, *, may_turn: bool, least_sides: int) -> tuple[list[int] | None, float]:
    """The margins of even ground, if any, as they are after turning the scan by the degrees that come with them."""
    if not (found := _foreground(rgb)):
        return None, 0.0
    distance, tolerance = found
    shape, degrees = _largest_shape(distance, tolerance)
    if may_turn and 0.3 < abs(degrees) < STEEPEST_DEGREES:
        turn = _turn(_Rectangle(0, 0, rgb.shape[1], rgb.shape[0]), degrees)
        shape, distance = (_turned(plane, turn, cv2.INTER_NEAREST) for plane in (shape, distance))
    else:
        degrees = 0.0
    return _margins(shape, distance, tolerance, least_sides=least_sides), degrees


def _turn(box: _Rectangle, degrees: float) -> MatLike:
    return cv2.getRotationMatrix2D(((box.left + box.right) / 2, (box.top + box.bottom) / 2), degrees, 1)


def _turned(image: Pixels, turn: MatLike, interpolation: int) -> Pixels:
    turned = cv2.warpAffine(image, turn, image.shape[1::-1], flags=interpolation, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(turned, np.uint8)


def _foreground(rgb: Pixels) -> tuple[Pixels, int] | None:
    """Each pixel's distance from the colour of the ground, and how far the ground itself strays. None without one."""
    rims = [side[1, ::3] for side in sides(rgb)]
    rim = np.concatenate(rims).T.astype(np.int16, order="C")
    colours = np.array([np.sort(side, axis=0)[len(side) // 2] for side in rims], np.int16)
    strays = np.sort(np.abs(rim - colours[:, :, np.newaxis]).max(axis=1), axis=1)
    # A picture in the corner of the bed leaves the ground just over half of the rim.
    usual = strays[:, int(0.4 * rim.shape[1])]
    best = int(usual.argmin())
    if usual[best] > 12:
        return None
    ground = strays[best][strays[best] <= 8 + 4 * usual[best]]
    tolerance = 5 + int(1.5 * ground[int(0.85 * len(ground))])
    planes = cv2.split(cv2.absdiff(cv2.blur(rgb, (3, 3)), np.array([*colours[best], 0], np.float64)))
    return np.asarray(cv2.max(cv2.max(planes[0], planes[1]), planes[2]), np.uint8), tolerance


def _largest_shape(distance: Pixels, tolerance: int) -> tuple[Pixels, float]:
    """The largest thing on the ground, filled with ones, and its skew in degrees. Empty if it has a rival."""
    shape = np.zeros_like(distance)
    outlines, _ = cv2.findContours((distance > tolerance).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    areas = [cv2.contourArea(outline) for outline in outlines]
    if not areas or max(areas) < max(SMALLEST_SHARE * shape.size, 0.65 * sum(areas)):
        return shape, 0.0
    outline = outlines[int(np.argmax(areas))]
    cv2.drawContours(shape, [outline], 0, 1, cv2.FILLED)
    corners = cv2.approxPolyDP(outline, 1.5, closed=True)[:, 0]
    across, down = (np.roll(corners, 1, axis=0) - corners).T
    # Where the shape meets the scan's own edge, that says nothing of its skew.
    on_rim = (corners == 0) | (corners == np.array(shape.shape[::-1]) - 1)
    weights = np.hypot(across, down) ** 2 * ~(on_rim & np.roll(on_rim, 1, axis=0)).any(axis=1)
    angles = (np.degrees(np.arctan2(down, across)) + 45) % 90 - 45
    order = angles.argsort()
    total = weights[order].cumsum()
    return shape, float(angles[order[total.searchsorted(total[-1] / 2)]]) if total[-1] else 0.0


def _margins(shape: Pixels, distance: Pixels, tolerance: int, *, least_sides: int) -> list[int] | None:
    """The depth of the margin at the top, bottom, left and right, if the shape is a rectangle."""
    columns, rows = (cv2.reduce(shape, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() for axis in (0, 1))
    if not rows.any():
        return None
    # The ends of a long ruler that touches the picture fill too little of their rows to count.
    spans = [np.flatnonzero(counts > 0.4 * counts.max())[[0, -1]] for counts in (columns, rows)]
    margins = []
    for side, (mask, contrast) in enumerate(zip(sides(shape), sides(distance), strict=True)):
        start, stop = spans[side // 2]
        if stop - start < LEAST_SIDE:
            return None
        mask, contrast = mask[:, start + 2 : stop - 1], contrast[:, start + 2 : stop - 1]
        depth = _edge(mask.argmax(axis=0), int(0.2 * len(mask)))
        if depth is None or (depth and not _is_sharp(contrast, depth, tolerance)):
            return None
        margins.append(depth + 3 if depth else 0)  # past the blur and the last of the skew
    return margins if np.count_nonzero(margins) >= least_sides else None


def _edge(depths: Integers, thickest_bar: int) -> int | None:
    """The row of a straight edge, given where each column first meets the shape; 0 at the scan's own edge."""
    shares = np.bincount(depths, minlength=3) / len(depths)
    near = np.convolve(shares, np.ones(3), "same")
    first = int((near + shares / 10).argmax())
    rest = near.copy()
    rest[max(first - 3, 0) : first + 4] = 0
    second = int(rest.argmax())
    # A short bar that touches the picture makes two levels, of which the inner is the picture's.
    if rest[second] > 0.08 and near[first] + rest[second] > 0.85 and abs(first - second) < thickest_bar:
        inner = max(first, second)
        at_both_ends = np.abs(depths[[1, -2]] - inner).max() <= 2
        if inner == first or at_both_ends:
            return inner
    return first if near[first] >= STRAIGHT_SHARE else None


def _is_sharp(distance: Pixels, depth: int, tolerance: int) -> bool:
    """A cut edge has its full contrast at once; a glow or a vignette gathers it slowly."""
    if depth + 7 >= len(distance):
        return False
    at_once, later = (np.sort(distance[depth + step])[distance.shape[1] // 2] for step in (2, 7))
    return bool(at_once > max(1.5 * tolerance, 0.6 * later))


def _is_picture(rgb: Pixels, least_pixels: float) -> bool:
    """Large enough, and more than a few flat fields: in a geometric abstract the ground is one of the fields."""
    if rgb.shape[0] * rgb.shape[1] < least_pixels or min(rgb.shape[:2]) < LEAST_SIDE:
        return False
    grey = cv2.blur(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), (3, 3))[::2, ::2].astype(np.int16)
    # Only a picture's own detail changes both across and down; the sides of upright fields do not.
    across, down = np.abs(grey[1:, 1:] - grey[1:, :-1]), np.abs(grey[1:, 1:] - grey[:-1, 1:])
    return bool(np.count_nonzero(np.minimum(across, down) > 2) > 0.04 * across.size)


def _in_scan(box: _Rectangle, turn: MatLike | None, width: int, height: int) -> Box:
    left, top, right, bottom = box
    corners = np.array([[left, top], [right, top], [left, bottom], [right, bottom]], np.float64)
    if turn is not None:
        corners = cv2.transform(corners[np.newaxis], cv2.invertAffineTransform(turn))[0]
    x, y = (corners / (width, height)).clip(0, 1).T.tolist()
    return Box(max(x[0], x[2]), max(y[0], y[1]), min(x[1], x[3]), min(y[2], y[3]))
