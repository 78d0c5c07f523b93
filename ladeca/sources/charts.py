"""Finding colour charts and grey scales near the top of a scan, however small and whatever lies around them."""

from typing import NamedTuple

import cv2
import numpy as np

from ladeca.arrays import Integers, Pixels
from ladeca.parallel import kernel

HUES = 5
"""Of red, yellow, green, cyan, blue and magenta, a chart shows so many side by side."""
LEAST_CHROMA = 30
WINDOWS = (16, 32), (4, 64), (4, 256)
"""The rows and columns that hold the hues of a card, a short strip and a long one. Powers of two."""
TONES = 5
LEAST_RANGE = 90
"""A grey scale has so many tones, over such a part of the 255."""
LEAST_THICKNESS = 4

# One bit for each sixth of OpenCV's 180 hues. Browns and ochres have none, since every old painting is full of them.
_HUE_BITS = np.repeat(np.array([1, 0, 2, 4, 8, 16, 32, 1], np.uint8), [6, 16, 18, 45, 21, 29, 37, 84])
_MAGENTA = 32  # every chart has it, and few paintings do


class Patches(NamedTuple):
    """Where a chart's patches lie: their first and last row, and their columns."""

    first: int
    last: int
    columns: slice
    certain: bool = False
    """All six hues, beside a picture that seldom has three together and never four."""


def hue_bits(rgb: Pixels) -> Pixels:
    """For each pixel of a strong colour, the bit of its hue; 0 for the others."""
    hue, saturation, value = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV))
    strong = (saturation > 70) & (saturation.astype(np.uint16) * value > 255 * LEAST_CHROMA)
    return np.asarray(cv2.LUT(hue, _HUE_BITS) * strong, np.uint8)


def colour_chart(hues: Pixels, depth: int) -> Patches | None:
    """Nearly all hues close together in the top `depth` rows of `hue_bits`, in a picture that has no such place."""
    band = np.ascontiguousarray(hues[:depth])
    present = np.bitwise_or.reduce(band, axis=None)
    if np.bitwise_count(present) < HUES or not present & _MAGENTA:
        return None
    for window in WINDOWS:
        nearby = _hues_nearby(band, window)
        counts = np.bitwise_count(nearby) * (nearby & _MAGENTA > 0)
        if counts.max() < HUES:
            continue
        complete = bool(counts.max() > HUES)
        inside = np.bitwise_count(_hues_nearby(hues[depth:-depth], window))
        quiet = bool(inside.max() < 4 and np.mean(inside == 3) < 0.05)
        if not quiet and np.mean(inside >= (4 if complete else 3)) > 0.05:
            return None
        top, left = divmod(int(counts.argmax()), counts.shape[1])
        part = band[top : top + window[0], left : left + window[1]]
        first, last = _least_span(np.bitwise_or.reduce(part, axis=1))
        start, stop = _least_span(np.bitwise_or.reduce(part, axis=0))
        columns = slice(max(left + start - 4, 0), left + stop + 5)
        return Patches(top + first, top + last, columns, certain=complete and quiet)
    return None


def _least_span(hues: Pixels) -> tuple[int, int]:
    """The first and last place of the first stretch that has all of these hues and nothing to spare."""
    last = int(np.bitwise_or.accumulate(hues).argmax())
    return last - int(np.bitwise_or.accumulate(hues[last::-1]).argmax()), last


def _hues_nearby(hues: Pixels, window: tuple[int, int]) -> Pixels:
    """The bits of all hues in the window that starts at each pixel."""
    hues = hues.copy()
    for view, size in zip((hues, hues.T), window, strict=True):
        for doubling in range(size.bit_length() - 1):
            view[: -(2**doubling)] |= view[2**doubling :]
    return hues


def grey_scales(rgb: Pixels) -> list[Patches]:
    """The rows in which neutral tones go steadily from dark to light, or from light to dark."""
    # Closing fills the dark lines that part the patches of some cards.
    closed = np.asarray(cv2.morphologyEx(rgb, cv2.MORPH_CLOSE, np.ones((1, 11), np.uint8)), np.uint8)
    scales: list[Patches] = []
    for row, (start, stop) in enumerate(_ramps(closed).tolist()):
        if stop:
            above = scales[-1] if scales else None
            if above and above.last == row - 1 and start < above.columns.stop and above.columns.start < stop:
                scales[-1] = above._replace(last=row)
            else:
                scales.append(Patches(row, row, slice(start, stop)))
    return [scale for scale in scales if scale.last - scale.first + 1 >= LEAST_THICKNESS]


@kernel
def _ramps(rgb: Pixels) -> Integers:
    """The start and stop of the ramp with the most tones in each row; zeros where there is none."""
    height, width = rgb.shape[:2]
    found = np.zeros((height, 2), np.int64)
    tones = np.empty(width, np.int64)
    for y in range(height):
        for x in range(width):
            red, green, blue = np.int64(rgb[y, x, 0]), np.int64(rgb[y, x, 1]), np.int64(rgb[y, x, 2])
            neutral = max(red, green, blue) - min(red, green, blue) < 16 + green // 10
            tones[x] = green if neutral else -1
        most = TONES - 1
        for forwards in (True, False):
            row = tones if forwards else tones[::-1]
            count = start = stop = darkest = lightest = peak = 0
            for x in range(width - 2):
                tone = row[x]
                if tone < 0 or tone < peak - 12:  # sharpening leaves a light rim round each patch
                    count = peak = 0
                    continue
                peak = max(peak, tone)
                if abs(row[x + 1] - tone) + abs(row[x + 2] - tone) > 16:
                    continue
                if count == 0 or tone > lightest + 75:
                    count, start, darkest, lightest = 1, x, tone, tone
                elif tone >= lightest + 14:
                    if count == 1:
                        start = max(start, x - 6)  # the darkest tone may run on into the ground
                    count, stop, lightest = count + 1, x + 3, tone
                    if count > most and lightest - darkest >= LEAST_RANGE:
                        most = count
                        found[y, 0], found[y, 1] = (start, stop) if forwards else (width - stop, width - start)
    return found
