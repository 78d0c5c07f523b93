"""Recognising a ruler, a colour chart or a grey scale along a side of a picture, and the strip that it takes."""

from typing import NamedTuple

import cv2
import numpy as np

from ladeca.arrays import Floats, Pixels
from ladeca.parallel import kernel
from ladeca.sources.charts import Patches, colour_chart, grey_scales, hue_bits

DEEPEST = 0.2
"""The share of a picture's height that a bar may take."""
DEEPEST_STUDIO = 0.15
STEP = 14
"""The least difference in grey or colour, of 255, that counts as an edge."""
FAINT_STEP = 5
MARKS = 6
BEAT = 0.6
EDGE_SHARE = 0.55
STRAIGHTNESS = 0.85
"""A bar lies outside the picture, so a line this straight passes by it: the edge of the picture or its frame."""


class _Bar(NamedTuple):
    depth: int
    columns: slice


def sides(image: Pixels) -> tuple[Pixels, Pixels, Pixels, Pixels]:
    """Views that have the top, the bottom, the left and the right side at their top."""
    across = image.swapaxes(0, 1)
    return image, image[::-1], across, across[::-1]


def bar_depths(rgb: Pixels) -> list[int]:
    """How many pixels at the top, bottom, left and right belong to a bar; 0 where there is none."""
    across = np.asarray(cv2.transpose(rgb), np.uint8)  # far quicker to cut bands from than a transposed view
    views = rgb, rgb[::-1], across, across[::-1]
    bars = [(bar, side) for side, hues in enumerate(sides(hue_bits(rgb))) for bar in _bars(views[side], hues)]
    depths = [0, 0, 0, 0]
    for bar, side in sorted(bars, key=lambda found: found[0].depth):
        # A card in a corner is seen from two sides, and the thinner strip is enough.
        before, after = depths[2:] if side < 2 else depths[:2]
        if before < (bar.columns.start + bar.columns.stop) / 2 < views[side].shape[1] - after:
            depths[side] = bar.depth
    return depths


def studio_depth(rgb: Pixels) -> int:
    """How many rows at the top are colourless and end at a straight line: a wall, an easel or a plain ruler.

    A painting may begin like that too, so this holds only for a scan in which a bar has been found.
    """
    band = np.ascontiguousarray(rgb[: int(DEEPEST_STUDIO * len(rgb)) + 3])
    coloured = np.flatnonzero(np.mean(np.ptp(band[:, ::4], axis=2) > 24, axis=1) > 0.25)
    grey = np.asarray(cv2.cvtColor(band[: coloured[0] + 3] if len(coloured) else band, cv2.COLOR_RGB2GRAY), np.uint8)
    lines = np.flatnonzero(_straightness(grey) >= 0.95)  # stricter than for a bar, having less else to go by
    return int(lines[-1]) + 2 if len(lines) and lines[-1] > 2 else 0


def _bars(rgb: Pixels, hues: Pixels) -> list[_Bar]:
    """The bars at the top."""
    depth = int(DEEPEST * len(rgb))
    if depth < 8:
        return []
    band = np.ascontiguousarray(rgb[: depth + 8])
    grey = np.asarray(cv2.cvtColor(band, cv2.COLOR_RGB2GRAY), np.uint8)
    support = np.count_nonzero(cv2.absdiff(grey[3:], grey[:-3]) > STEP, axis=1) / grey.shape[1]
    # Where a bar touches the picture, their edge rises and falls by turns, but it stands out from the rows below.
    touching = support[:-4] - support[4:] > EDGE_SHARE
    straight = touching | (_straightness(grey)[: len(touching)] >= STRAIGHTNESS)
    found = [(scale, _scale_end(grey, scale)) for scale in grey_scales(band[:depth])] if straight.any() else []
    if chart := colour_chart(hues, depth):
        found.append((chart, _chart_end(band, chart)))
    reach = depth // 3
    bars = [
        _Bar(_to_edge(support, end, reach), patches.columns)
        for patches, end in found
        if end
        and (straight[max(patches.last - 3, end - reach, 0) : end + reach].any() or _stands_alone(grey, patches, end))
    ]
    if not bars and straight.any() and (ruler := _ruler_depth(rgb, support[:depth])):
        return [_Bar(ruler, slice(0, grey.shape[1]))]
    return bars


@kernel
def _straightness(grey: Pixels) -> Floats:
    """For each row, the share of it along which an edge runs, however faint, and up to two degrees askew."""
    height, width = len(grey) - 2, grey.shape[1] // 8
    # In a texture, rises and falls cancel. Each eighth is summed alone, since an edge may rise here and fall there.
    eighths = np.zeros((height, 8), np.int64)
    for y in range(height):
        for eighth in range(8):
            above, below = grey[y, eighth * width :], grey[y + 2, eighth * width :]
            total = 0
            for x in range(width):
                change = np.int32(below[x]) - np.int32(above[x])
                total += int(change > FAINT_STEP) - int(change < -FAINT_STEP)
            eighths[y, eighth] = abs(total)
    best = np.zeros(height, np.int64)
    for y in range(height):
        for skew in range(-6, 7):
            total, weakest, next_weakest = 0, width, width
            for eighth in range(8):
                row = y + (skew * (2 * eighth - 7) + 4) // 8
                length = eighths[min(max(row, 0), height - 1), eighth]
                total += length
                weakest, next_weakest = min(weakest, length), min(next_weakest, max(weakest, length))
            # A picture need not be as wide as its scan, so the weakest two do not count.
            best[y] = max(best[y], total - weakest - next_weakest)
    return np.asarray(best / (6 * width))


def _stands_alone(grey: Pixels, patches: Patches, end: int) -> bool:
    """A chart that is certain needs no edge but its own."""
    part = grey[: end + 4, patches.columns]
    return patches.certain and bool(np.mean(cv2.absdiff(part[2:], part[:-2]) > 2 * STEP, axis=1).max() > 0.75)


def _to_edge(support: Floats, end: int, reach: int) -> int:
    """From a bar's end on to the picture's edge, if that is clear and near."""
    start = max(end - 3, 0)
    edges = np.flatnonzero(support[start : end + reach] >= EDGE_SHARE)
    return start + int(edges[0]) + 4 if len(edges) else end + 1


def _chart_end(rgb: Pixels, chart: Patches) -> int:
    """The row below a chart, which may have more rows of patches than those that gave it away."""
    part = rgb[:, chart.columns]
    steps = np.count_nonzero(cv2.absdiff(part[:, 2:], part[:, :-2]).max(axis=2) > 2 * STEP, axis=1)
    patchy = steps > 0.4 * steps[chart.first : chart.last + 1].max()
    # Where the picture is as patchy as the chart, only the rows of the hues are certain.
    ends = (row for row in range(chart.last + 1, len(rgb) - 4) if not patchy[row : row + 4].any())
    return next(ends, chart.last + 1) + 1


def _scale_end(grey: Pixels, scale: Patches) -> int:
    """The row below a grey scale; 0 if it has no cut edge, but fades away as a painted shadow does."""
    part = grey[:, scale.columns].astype(np.int16)
    if part.shape[1] < max(20, scale.last - scale.first):
        return 0
    apart = np.abs(part - part[(scale.first + scale.last) // 2]).mean(axis=1)
    if np.median(apart[scale.first : scale.last + 1]) > 5:
        return 0
    return next((row + 1 for row in range(scale.last + 1, scale.last + 7) if apart[row] > 30), 0)


def _ruler_depth(rgb: Pixels, support: Floats) -> int:
    """A ruler has evenly spaced marks and a straight edge. Where the like goes on below, it is the picture's."""
    depth = len(support)
    if support[4:].max() < EDGE_SHARE:
        return 0
    marked = _beat(rgb[1:depth:2]) > BEAT
    if not marked.any() or (_beat(rgb[depth + 2 : 3 * depth : depth // 3]) > BEAT).any():
        return 0
    start = max(2 * int(np.flatnonzero(marked)[-1]), 4)
    edges = np.flatnonzero(support[start:] >= max(EDGE_SHARE, 0.8 * support[start:].max(initial=0)))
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
