"""Light and dark."""

from itertools import pairwise

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import graded_histogram, root_shares
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, blur, colours, edges, magnitude, pyramid, shrink, slopes

LAYOUT = 8
RANGE, LOCAL_CONTRAST, SHARPNESS = slice(0, 3), slice(3, 6), slice(6, 12)


@descriptor(compact=True, linear=True)
def brightness_histogram(picture: Picture) -> Floats:
    """Root shares of 16 grades of CIELAB lightness."""
    return root_shares(graded_histogram(picture.shared(colours)[..., 0], 16))


@descriptor(compact=True, linear=True)
def contrasts(picture: Picture) -> Floats:
    """Three measures of tonal range, the local contrast at three scales, and root shares of 6 grades of sharpness."""
    tones = np.sort(picture.shared(colours)[..., 0], axis=None)
    spans = [tones[-1 - skip] - tones[skip] for skip in (len(tones) // 100, len(tones) // 10, len(tones) // 4)]
    local = [
        cv2.norm(fine, cv2.pyrUp(coarse), cv2.NORM_L1) / fine.size for fine, coarse in pairwise(picture.shared(pyramid))
    ]
    return np.concatenate([spans, 3 * np.sqrt(local), _sharpness(picture)])


@descriptor(compact=True, linear=True)
def light_grid(picture: Picture) -> Floats:
    """How much lighter than the whole picture each cell of an 8 x 8 grid is, with 0.5 for no difference."""
    grid = shrink(picture.shared(colours)[..., 0], LAYOUT, LAYOUT).ravel()
    lighter: Floats = grid - grid.mean() + 0.5
    return lighter


def _sharpness(picture: Picture) -> Floats:
    """Blurring takes much of a hard edge's slope and little of a soft one's, whatever their contrast."""
    strength = picture.shared(edges).strength
    softened = magnitude(*slopes(blur(picture.shared(pyramid)[1], 1.5)))
    lost = 1 - (softened + FAINT) / (strength + FAINT)
    return root_shares(graded_histogram(lost, 6, strength * strength))
