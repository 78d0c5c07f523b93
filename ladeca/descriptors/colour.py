"""Which colours a picture has, and where."""

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import graded_histogram, root_shares, soft_histogram
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import SMALL, blur, chroma, colours, lab, shrink

# In CIELAB units. Grey has a bin, and earths and flesh have their own between it and the vivid reds and yellows.
COLOUR_BINS = ((10, 35, 60, 85), (-20, 0, 12, 40), (-25, 0, 18, 45))
HUES = 18
PALETTE = 6
LAYOUT = 6

SHADOW, MIDDLE_TONE, HIGHLIGHT, ACCENT = (slice(start, start + 3) for start in (0, 3, 6, 9))
COLOUR_CONTRASTS = slice(12, 16)


@descriptor(compact=True, linear=True)
def colour_histogram(picture: Picture) -> Floats:
    """Root shares of 4 x 4 x 4 CIELAB cells. After Swain and Ballard's colour indexing, with soft bins."""
    source = picture.shared(lab)
    lightness = source[..., 0]
    room = np.minimum(0.3 + lightness / 60, 1)  # dark colours cannot be vivid, and would leave their cells empty
    axes = (lightness, source[..., 1] / room, source[..., 2] / room)
    places = [np.interp(axis, bins, range(4)) for axis, bins in zip(axes, COLOUR_BINS, strict=True)]
    return root_shares(soft_histogram(places, (4, 4, 4)))


@descriptor(compact=True, linear=True)
def hue_histogram(picture: Picture) -> Floats:
    """Root shares of 18 CIELAB hues, weighted by chroma, and of one last bin for what is nearly grey."""
    source, strength = picture.shared(lab), picture.shared(chroma)
    turns = np.asarray(cv2.phase(source[..., 1], source[..., 2]), np.float32) / (2 * np.pi)
    hues = soft_histogram([turns * HUES], (HUES,), np.maximum(strength - 2, 0))
    return root_shares(np.append(hues, np.maximum(4 - strength, 0).sum()))


@descriptor(compact=True, linear=True)
def chroma_histogram(picture: Picture) -> Floats:
    """Root shares of 10 grades from grey to vivid, closer together near grey."""
    return root_shares(graded_histogram(np.sqrt(picture.shared(chroma) / 80), 10))


@descriptor(compact=True)
def main_colours(picture: Picture) -> Floats:
    """Six colours by k-means. Each is a row of its root share and its place in `colours`."""
    emphasis = np.array([1, 2, 2], np.float32)  # or the clusters are only steps of lightness
    samples = picture.shared(colours)[::2, ::2].reshape(-1, 3) * emphasis
    # Starting from steps of lightness, not at random, makes the result depend on the picture alone.
    start = np.empty((len(samples), 1), np.int32)
    start[np.argsort(samples[:, 0], kind="stable"), 0] = np.arange(len(samples)) * PALETTE // len(samples)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0)
    _, labels, means = cv2.kmeans(samples, PALETTE, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)
    counts = np.bincount(np.asarray(labels, np.intp).ravel(), minlength=PALETTE)
    return np.column_stack([root_shares(counts), means / emphasis]).ravel()


@descriptor(compact=True, linear=True)
def colour_roles(picture: Picture) -> Floats:
    """The mean colours of the shadows, middle tones, highlights and most vivid parts, then four colour contrasts.

    The contrasts are red against green and yellow against blue, over the whole picture and between neighbours.
    """
    plane = picture.shared(colours)
    pixels = plane.reshape(-1, 3)
    tenth = len(pixels) // 10
    by_tone = pixels.take(np.argsort(pixels[:, 0]), axis=0)
    parts = (by_tone[:tenth], by_tone[3 * tenth : -3 * tenth], by_tone[-tenth:])
    means = [cv2.mean(part[np.newaxis])[:3] for part in parts]
    strength = picture.shared(chroma).ravel()
    # A grey picture has no accent, and gets its mean colour.
    vividness = np.maximum(strength - max(np.sort(strength)[-tenth // 2], 2), 0) + 1e-5
    accent = np.average(pixels, axis=0, weights=vividness)
    overall, close = (cv2.meanStdDev(part)[1][1:, 0] for part in (plane, plane - blur(plane, SMALL / 28)))
    return np.concatenate([*means, accent, np.sqrt(3 * overall), np.sqrt(6 * close)])


@descriptor(compact=True, linear=True)
def colour_grid(picture: Picture) -> Floats:
    """Green to red, and blue to yellow, in each cell of a 6 x 6 grid. Lightness has a grid of its own."""
    return shrink(picture.shared(colours), LAYOUT, LAYOUT)[..., 1:].ravel()
