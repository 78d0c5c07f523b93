"""Recognising a ruler or a colour bar along one side of a picture."""

import cv2
import numpy as np

from ladeca.arrays import Floats, Integers, Pixels

DEEPEST = 0.2
"""The share of a picture's height that a bar may take."""
STEP = 14
"""The least difference in grey or colour, of 255, that counts as an edge."""
MARKS = 6
BEAT = 0.6
HUES = 4
EDGE_SHARE = 0.55

# One bit for each sixth of OpenCV's 180 hues. Browns and ochres have none, since every old painting is full of them.
_HUE_BITS = np.repeat(np.array([1, 0, 2, 4, 8, 16, 32, 1], np.uint8), [6, 16, 18, 45, 23, 27, 37, 84])
_YELLOW_AND_MAGENTA = 2 | 32  # every printer's bar has both


def bar_depth(rgb: Pixels, grey: Pixels) -> int:
    """How many rows at the top belong to a ruler or colour bar; 0 if there is none.

    A bar has evenly spaced marks, or patches of most pure hues. Where the like goes on below, it is the picture's.
    """
    depth = int(DEEPEST * len(grey))
    if depth < 8:
        return 0
    band = np.ascontiguousarray(grey[: depth + 3])
    support = np.count_nonzero(cv2.absdiff(band[3:], band[:-3]) > STEP, axis=1) / band.shape[1]
    if support[2:].max() < EDGE_SHARE / 2:
        return 0
    rows = rgb[1:depth:2]
    hues = _pure_hues(rows)
    marked = (np.bitwise_count(hues) >= HUES) & (hues & _YELLOW_AND_MAGENTA == _YELLOW_AND_MAGENTA)
    patches = bool(marked.any()) and np.bitwise_count(_pure_hues(rgb[depth + 2 : -depth : 4])).max() < HUES - 1
    if not patches:
        if support[4:].max() < EDGE_SHARE:
            return 0
        marked = _beat(rows) > BEAT
        if not marked.any() or (_beat(rgb[depth + 2 : 3 * depth : depth // 3]) > BEAT).any():
            return 0
    last = 2 * int(np.flatnonzero(marked)[-1]) + 1
    start = max(last - 1, 2 if patches else 4)
    edges = np.flatnonzero(support[start:] >= max(EDGE_SHARE, 0.8 * support[start:].max(initial=0)))
    if len(edges):
        return start + int(edges[0]) + 4
    return last + 4 if patches and last < depth - 3 else 0


def _pure_hues(rows: Pixels) -> Integers:
    """For each row, a bit for each of red, yellow, green, cyan, blue and magenta that it has a flat patch of."""
    rows = np.ascontiguousarray(rows[:, ::2])
    hsv = cv2.cvtColor(rows, cv2.COLOR_RGB2HSV)
    flat = cv2.inRange(cv2.morphologyEx(rows, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8)), (0, 0, 0), (16, 16, 16))
    vivid = cv2.inRange(hsv, (0, 90, 80), (255, 255, 255))
    bits = cv2.LUT(np.ascontiguousarray(hsv[..., 0]), _HUE_BITS)
    return np.asarray(np.bitwise_or.reduce(cv2.bitwise_and(bits, cv2.bitwise_and(flat, vivid)), axis=1))


def _beat(rows: Pixels) -> Floats:
    """For each row, how evenly its edges are spaced: the highest echo in their autocorrelation, from 0 to 1."""
    rows = np.ascontiguousarray(rows)
    length = rows.shape[1]
    change = cv2.absdiff(rows[:, 1:], rows[:, :-1])
    change = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])
    # Clipping makes a faint step between two greys count as much as one from black to white.
    edges = np.minimum(change, 2 * STEP).astype(np.float32)
    strong = change > STEP
    enough = np.count_nonzero(strong[:, 1:] > strong[:, :-1], axis=1) >= MARKS
    beat = np.zeros(len(rows), np.float32)
    if enough.any():
        edges = cv2.GaussianBlur(edges[enough], (3, 1), 0)  # marks seldom fall on whole pixels
        edges -= edges.mean(axis=1, keepdims=True)
        size = cv2.getOptimalDFTSize(length + length // MARKS)
        echo = np.fft.irfft(np.abs(np.fft.rfft(edges, size)) ** 2, size)[:, : length // MARKS + 2]
        echo /= echo[:, :1] + 1e-6
        beat[enough] = (echo - np.maximum(np.minimum.accumulate(echo, axis=1), 0)).max(axis=1)
    return beat
