"""The grain of a picture's surface, by the classic measures of texture."""

import cv2
import numpy as np

from ladeca.arrays import Floats, Integers, Pixels
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import graded_histogram, root_shares, soft_histogram
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, edges, grey, pyramid, shrink
from ladeca.parallel import kernel

DIRECTIONS = 18
GREY_LEVELS = 16
PATTERNS = 10
_NEIGHBOURS = np.array([(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)])


def _pattern_kinds() -> Integers:
    """For each ring of 8 bits, the number that are set if they form one arc, and otherwise 9."""
    codes = np.arange(256, dtype=np.uint8)
    changes = np.bitwise_count(codes ^ (codes << 1 | codes >> 7))
    return np.where(changes <= 2, np.bitwise_count(codes), PATTERNS - 1)


_PATTERN_KINDS = _pattern_kinds()


@descriptor(compact=True, linear=True)
def edge_histogram(picture: Picture) -> Floats:
    """Root shares of edge strength in 18 directions, 10 degrees apart, anticlockwise from level."""
    strength, direction = picture.shared(edges)
    return root_shares(soft_histogram([direction * DIRECTIONS], (DIRECTIONS,), strength))


@descriptor(compact=True, linear=True)
def edge_strengths(picture: Picture) -> Floats:
    """Root shares of the picture's area in 8 grades from blank to sharply drawn."""
    return root_shares(graded_histogram(np.sqrt(picture.shared(edges).strength / 0.15), 8))


@descriptor(compact=True, linear=True)
def element_sizes(picture: Picture) -> Floats:
    """Root shares of the area where windows of 1, 2, 4, 8 or 16 pixels differ most from their neighbours.

    Tamura, Mori and Yamawaki's coarseness. Departures: a histogram in place of its mean, and every second pixel.
    """
    full = picture.shared(pyramid)[0]
    steps = []
    for size in (1, 2, 4, 8, 16):
        means = cv2.blur(cv2.copyMakeBorder(full, 0, size, 0, size, cv2.BORDER_REFLECT), (size, size))
        here = means[:-size:2, :-size:2]
        across, down = here - means[:-size:2, size::2], here - means[size::2, :-size:2]
        # Forms vary more than grain does in nearly every picture, so without a handicap the largest always wins.
        steps.append(np.maximum(np.abs(across), np.abs(down)) / size**0.5)
    strongest = np.max(steps, axis=0)
    return root_shares([np.count_nonzero((step == strongest) & (step > FAINT / 4)) for step in steps])


@descriptor(compact=True, linear=True)
def grain_sizes(picture: Picture) -> Floats:
    """Root shares of light marks, then of dark marks, narrower than 3, 5, 9 and 17 pixels: a granulometry."""
    plane = picture.shared(grey)
    removed = []
    for operation in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE):
        sieved = [cv2.morphologyEx(plane, operation, np.ones((size, size), np.uint8)) for size in (3, 5, 9, 17)]
        removed.append(np.abs(np.diff([cv2.mean(step)[0] for step in (plane, *sieved)])))
    return root_shares(removed)


@descriptor(compact=True, linear=True)
def co_occurrences(picture: Picture) -> Floats:
    """Dissimilarity, homogeneity, and entropy of pairs of greys that lie 1, 3 and 9 pixels apart.

    From Haralick's grey-level co-occurrence matrix. Greys are first equalised, so contrast plays no part.
    """
    levels = np.asarray(cv2.equalizeHist(picture.shared(grey)) // (256 // GREY_LEVELS), np.uint8)
    counts = np.zeros((3, GREY_LEVELS, GREY_LEVELS), np.int32)
    for distance, matrix in zip((1, 3, 9), counts, strict=True):
        count_pairs(levels, distance, matrix)
    shares = counts.reshape(3, -1) / counts[0].sum()
    gaps = np.abs(np.subtract.outer(range(GREY_LEVELS), range(GREY_LEVELS))).ravel()
    entropy = -(shares * np.log(shares + 1e-12)).sum(axis=1) / np.log(GREY_LEVELS**2)
    return np.concatenate([(shares * gaps).sum(axis=1) / 5, (shares / (1 + gaps**2)).sum(axis=1), entropy])


@descriptor(compact=True, linear=True)
def binary_patterns(picture: Picture) -> Floats:
    """Root shares of the 10 rotation-invariant uniform local binary patterns, at full, half and quarter size.

    After Ojala, Pietikäinen and Mäenpää. Departures: a square ring, and a neighbour must be lighter by two greys.
    """
    histograms = []
    for plane in picture.shared(pyramid)[:3]:
        counts = np.zeros(256, np.int32)
        _count_patterns(plane, counts)
        histograms.append(np.bincount(_PATTERN_KINDS, counts) / counts.sum())
    return root_shares(histograms)


@descriptor(compact=True, linear=True)
def wavelet_bands(picture: Picture) -> Floats:
    """For Haar's upright, level and diagonal details at four scales: their root shares, then their evenness.

    Evenness is the mean size over the root mean square: 1 for an all-over pattern, near 0 for a few lone marks.
    """
    plane = picture.shared(pyramid)[0]
    sizes, evenness = [], []
    for _ in range(4):
        rows, columns = plane.shape[0] // 2, plane.shape[1] // 2
        plane = plane[: 2 * rows, : 2 * columns]
        top, bottom = plane[::2, ::2] - plane[::2, 1::2], plane[1::2, ::2] - plane[1::2, 1::2]
        down = plane[::2] - plane[1::2]
        for band in (top + bottom, down[:, ::2] + down[:, 1::2], top - bottom):
            sizes.append(cv2.norm(band, cv2.NORM_L1) / band.size)
            evenness.append(sizes[-1] / (cv2.norm(band) / band.size**0.5 + FAINT))
        plane = shrink(plane, columns, rows)
    return np.concatenate([root_shares(sizes), evenness])


@kernel
def count_pairs(levels: Pixels, distance: int, counts: Integers) -> None:
    rows, columns = levels.shape
    for y in range(0, rows - 9, 2):  # the same pixels for every distance
        for x in range(columns - 9):
            counts[levels[y, x], levels[y, x + distance]] += 1
            counts[levels[y, x], levels[y + distance, x]] += 1


@kernel
def _count_patterns(plane: Floats, counts: Integers) -> None:
    rows, columns = plane.shape
    for y in range(1, rows - 1):
        for x in range(1, columns - 1):
            lighter, code = plane[y, x] + np.float32(1.5 / 255), 0
            for bit in range(8):
                code |= (plane[y + _NEIGHBOURS[bit, 0], x + _NEIGHBOURS[bit, 1]] > lighter) << bit
            counts[code] += 1
