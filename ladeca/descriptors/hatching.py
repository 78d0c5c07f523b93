"""Fields of fine parallel strokes: the hatching of prints and drawings, or directed brushwork."""

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import root_shares, soft_histogram
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, blur, flow, shrink

DIRECTIONS = 12
LAYOUT = 4
SLANT, COVER = slice(0, DIRECTIONS), slice(DIRECTIONS, DIRECTIONS + LAYOUT**2)


@descriptor(compact=True, linear=True)
def stroke_fields(picture: Picture) -> Floats:
    """Root shares of hatching in 12 directions, anticlockwise from level, then its root cover of 4 x 4 zones.

    A place is hatched where gradients share a direction and fill their neighbourhood evenly. A lone contour has
    the first and lacks the second; stipple has the second and lacks the first.
    """
    tensor = picture.shared(flow)
    rows, columns = tensor.shape[0] // 2, tensor.shape[1] // 2
    energy, cosine, sine = cv2.split(blur(shrink(tensor, columns, rows), 1.2))
    mean_slope = blur(shrink(np.sqrt(tensor[..., 0]), columns, rows), 1.2)
    directed, angle = cv2.cartToPolar(cosine, sine)
    floor = energy + (2 * FAINT) ** 2
    parallel, even = np.clip(2 * directed / floor - 0.4, 0, 1), np.clip(4 * mean_slope**2 / floor - 2.4, 0, 1)
    hatched = parallel * even
    slant = soft_histogram([angle * (DIRECTIONS / (2 * np.pi))], (DIRECTIONS,), hatched)
    # A few stray spots are no evidence of a slant.
    shares = root_shares(slant + 0.002 * hatched.size / DIRECTIONS)
    return np.concatenate([shares, np.sqrt(shrink(hatched, LAYOUT, LAYOUT)).ravel()])
