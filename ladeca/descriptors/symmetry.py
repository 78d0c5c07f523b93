"""Symmetry anywhere in a picture and at any angle, found by the votes of pairs of like details.

Mirror and rotational symmetry follow Loy and Eklundh, radial symmetry Loy and Zelinsky. Places are complex numbers
here: x + iy from the middle of the picture with y downwards, in halves of its diagonal.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ladeca.arrays import Floats, Integers
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, blur, edges, grey, pyramid, shrink, slopes

Complex = NDArray[np.complexfloating]

KEYPOINTS = 300
PARTNERS = 3
LEAST_LIKENESS = 0.8
NEAR = 0.04
"""Two axes or centres that are closer than this are the same."""
FEWEST_PAIRS = 3
CENTRES = 3
RADII = (2, 4, 7, 12)
GRID = 6


class Keypoints(NamedTuple):
    place: Complex
    heading: Complex
    """Of unit length."""
    size: Floats
    look: Floats
    """SIFT's descriptor at unit length, shape (keypoints, 4, 4, 8)."""


def keypoints(picture: Picture) -> Keypoints:
    plane = picture.shared(grey)
    sift = cv2.SIFT.create(KEYPOINTS, contrastThreshold=0.02, enable_precise_upscale=True)
    found, looks = sift.detectAndCompute(plane, None)
    x, y, degrees, size = np.reshape([(*point.pt, point.angle, point.size) for point in found], (-1, 4)).T
    extent = complex(*plane.shape[::-1])
    look = np.reshape(looks if found else [], (-1, 128))
    look = look / np.maximum(np.linalg.norm(look, axis=1, keepdims=True), 1)
    place = (2 * (x + 1j * y) + 1 + 1j - extent) / abs(extent)
    return Keypoints(place, np.exp(1j * np.radians(degrees)), size, look.reshape(-1, 4, 4, 8))


@descriptor(lazy=True)
def mirror_axis(picture: Picture) -> Floats:
    """The best mirror axis: the root shares of the keypoints and of the votes on it, then its place and direction.

    Its place is its distance from the middle. Its direction is the cosine and sine of twice its angle from upright,
    about 0.5. A picture without an axis has no votes and no direction.
    """
    points = picture.shared(keypoints)
    first, second, weight = _pairs(points, points.look[:, ::-1, :, -np.arange(8)])
    normal = points.place[second] - points.place[first]
    normal /= np.abs(normal)
    # Mirrored in an axis with this normal, a heading h becomes -normal² conj(h).
    weight = weight * np.maximum((-(normal**2) * (points.heading[first] * points.heading[second]).conj()).real, 0) ** 4
    distance = ((points.place[first] + points.place[second]) / 2 * normal.conj()).real
    doubled, foot = normal**2, distance * normal
    voters = _consensus((_apart(foot) < NEAR) & (_apart(doubled) < 4 * NEAR), weight)
    if not len(voters):
        return np.array([0, 0, 0, 0.5, 0.5])
    involved = len(np.union1d(first[voters], second[voters]))
    direction = np.average(doubled[voters], weights=weight[voters])
    shares = np.sqrt([min(involved / KEYPOINTS, 1), weight[voters].sum() / (weight.sum() + FEWEST_PAIRS)])
    offset = abs(np.average(foot[voters], weights=weight[voters]))
    return np.array([*shares, offset, 0.5 + direction.real / 2, 0.5 - direction.imag / 2])


@descriptor(lazy=True)
def rotation_centres(picture: Picture) -> Floats:
    """The three best centres of rotation, as rows of root share of the votes, radius, x and y.

    x and y are fractions of the picture. A centre that is lacking has no votes and no radius, and lies in the middle.
    """
    points = picture.shared(keypoints)
    first, second, weight = _pairs(points, points.look)
    turn = points.heading[second] / points.heading[first]
    turned = np.abs(turn - 1) > 0.3  # a detail that is only repeated has its centre at infinity
    first, second, weight, turn = first[turned], second[turned], weight[turned], turn[turned]
    centre = (points.place[second] - turn * points.place[first]) / (1 - turn)
    height, width = picture.shared(grey).shape
    across, down = 0.5 + np.array([centre.real / width, centre.imag / height]) * np.hypot(width, height) / 2
    total, apart = weight.sum() + FEWEST_PAIRS, _apart(centre)
    weight = weight * (np.maximum(np.abs(across - 0.5), np.abs(down - 0.5)) < 0.5)
    measures = np.column_stack([np.abs(points.place[first] - centre), across, down])
    rows = np.tile([0, 0, 0.5, 0.5], (CENTRES, 1))
    for row in rows:
        voters = _consensus(apart < NEAR, weight)
        if not len(voters):
            break
        row[:] = (weight[voters].sum() / total) ** 0.5, *np.average(measures[voters], axis=0, weights=weight[voters])
        weight[apart[voters].min(axis=0) < NEAR] = 0
    return rows.ravel()


@descriptor(lazy=True)
def radial_map(picture: Picture) -> Floats:
    """How strongly edges point at a common centre, as round forms' do, in each cell of a 6 x 6 grid."""
    across, down = slopes(picture.shared(pyramid)[1])
    strength = picture.shared(edges).strength
    y, x = np.nonzero(strength > 2 * FAINT)
    step = np.array([down[y, x], across[y, x]]) / strength[y, x]
    symmetry = np.zeros(strength.shape, np.float32)
    for radius in RADII:
        # An edge votes for a light centre on its light side, and against one on its dark side.
        votes = sum(way * _tally(np.array([y, x]) + way * radius * step, strength.shape) for way in (1, -1))
        # A whole circle gives about 2 votes for each pixel of its rim. Cubing leaves little of a straight edge.
        rim = blur(np.asarray(votes, np.float32), 1) / (2 * radius)
        symmetry += blur(np.minimum(np.abs(rim), 1) ** 3, radius / 2) * radius
    return np.ravel(np.tanh(4 * np.sqrt(shrink(symmetry, GRID, GRID))))


def _pairs(points: Keypoints, sought: Floats) -> tuple[Integers, Integers, Floats]:
    """Each keypoint with the few others that look most as `sought` says, and a weight for their agreement in size."""
    likeness = sought.reshape(-1, 128) @ points.look.reshape(-1, 128).T
    likeness[_apart(points.place) < NEAR] = 0
    chosen = np.zeros(likeness.shape, bool)
    np.put_along_axis(chosen, np.argsort(-likeness, axis=1, kind="stable")[:, :PARTNERS], True, axis=1)
    first, second = np.nonzero(np.triu((chosen | chosen.T) & (likeness > LEAST_LIKENESS)))
    sizes = points.size[first], points.size[second]
    return first, second, np.exp(-4 * np.abs(sizes[0] - sizes[1]) / (sizes[0] + sizes[1]))


def _consensus(agree: NDArray[np.bool_], weight: Floats) -> Integers:
    """The heaviest set of votes that agree with one of them. Empty if it is too small to be more than chance."""
    agree = agree & (weight > 0.1)
    voters = np.flatnonzero(agree[np.argmax(agree @ weight)]) if len(weight) else np.arange(0)
    return voters if len(voters) >= FEWEST_PAIRS else voters[:0]


def _apart(places: Complex) -> Floats:
    distances: Floats = np.abs(places[:, np.newaxis] - places)
    return distances


def _tally(places: Floats, shape: tuple[int, ...]) -> Integers:
    y, x = np.rint(places).astype(int)
    inside = (y >= 0) & (y < shape[0]) & (x >= 0) & (x < shape[1])
    return np.bincount(y[inside] * shape[1] + x[inside], minlength=shape[0] * shape[1]).reshape(shape)
