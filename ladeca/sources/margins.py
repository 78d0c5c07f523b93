"""Finding the picture inside a mount, a scanner bed or a border."""

import numpy as np

from ladeca.arrays import Pixels
from ladeca.geometry import Box


def find_crop(rgb: Pixels) -> Box | None:
    """The picture's box in a scan of about 320 x 320 pixels, or None where no margin is clear."""
    differs = np.abs(rgb[::2, ::2].astype(np.int16) - rgb[0, 0]).max(axis=2) > 16
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    height, width = differs.shape
    if not len(rows) or not (rows[0] and columns[0] and rows[-1] < height - 1 and columns[-1] < width - 1):
        return None
    if differs[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].mean() < 0.9:
        return None
    return Box(*map(float, (columns[0] / width, rows[0] / height, (columns[-1] + 1) / width, (rows[-1] + 1) / height)))
