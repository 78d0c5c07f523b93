"""Recognising a ruler or a colour bar along one side of a picture, by its even beat."""

import cv2
import numpy as np

from ladeca.arrays import Floats, Pixels

DEEPEST = 0.2
"""The share of a picture's height that a bar may take."""
STEP = 14
"""The least difference in grey or colour, of 255, that counts as an edge."""
MARKS = 6
BEAT = 0.6


def bar_depth(rgb: Pixels, grey: Pixels) -> int:
    """How many rows at the top belong to a ruler or colour bar; 0 if there is none.

    A bar has evenly spaced marks and ends at a straight edge. A pattern that goes on below that edge is the picture's.
    """
    depth = int(DEEPEST * len(grey))
    if depth < 8:
        return 0
    band = np.ascontiguousarray(grey[: depth + 3])
    support = np.count_nonzero(cv2.absdiff(band[3:], band[:-3]) > STEP, axis=1) / band.shape[1]
    if support[4:].max() < 0.55:
        return 0
    marked = np.flatnonzero(_beat(rgb[1:depth:2]) > BEAT) * 2 + 1
    if not len(marked) or np.count_nonzero(_beat(rgb[depth + 2 : 3 * depth : depth // 3]) > BEAT):
        return 0
    start = max(int(marked[-1]) - 1, 4)
    edges = np.flatnonzero(support[start:] >= max(0.55, 0.8 * support[start:].max(initial=0)))
    return start + int(edges[0]) + 4 if len(edges) else 0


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
