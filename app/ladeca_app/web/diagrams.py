"""Small drawings as SVG: Euler diagrams and the curve of granularity. They hold no text of the user's."""

import math
from bisect import bisect_left
from urllib.parse import quote

from dash import html
from dash.development.base_component import Component

from ladeca.semantics.relations import Relation
from ladeca.semantics.topology import Granularity

COLOURS = "#d9be7a", "#7fb2d9"  # .side-0 and .side-1
FAINT, LINE = "#a3a19c", "#3c3c3e"
LARGEST_RADIUS, SMALLEST_RADIUS, GAP = 27, 4, 3


def _drawing(width: int, height: int, shapes: list[str], alt: str, look: str) -> Component:
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{''.join(shapes)}</svg>"
    return html.Img(src="data:image/svg+xml," + quote(svg), alt=alt, className=look)


def lens_area(a: float, b: float, distance: float) -> float:
    """What two discs with the radii a and b have in common."""
    if distance >= a + b:
        return 0.0
    if distance <= abs(a - b):
        return math.pi * min(a, b) ** 2
    angles = [(r, 2 * math.acos((distance**2 + r**2 - other**2) / (2 * distance * r))) for r, other in ((a, b), (b, a))]
    return sum(r**2 * (angle - math.sin(angle)) / 2 for r, angle in angles)


def discs(sizes: tuple[int, int], shared: int) -> tuple[float, float, float]:
    """Two radii and a distance, such that the areas follow the counts. A tiny set is drawn larger, to be seen."""
    a, b = (max(LARGEST_RADIUS * math.sqrt(size / max(*sizes, 1)), SMALLEST_RADIUS) for size in sizes)
    if not shared:
        return a, b, a + b + GAP
    if shared == min(sizes):
        return a, b, 0.7 * abs(a - b)
    wanted = math.pi * min(a, b) ** 2 * shared / min(sizes)
    return a, b, bisect_left(range(200 * LARGEST_RADIUS), -wanted, key=lambda step: -lens_area(a, b, step / 100)) / 100


def euler(relation: Relation) -> Component:
    """A dashed frame is the whole that siblings or opposites divide."""
    a, b, distance = discs(relation.sizes, relation.shared)
    first = 62 - (min(-a, distance - b) + max(a, distance + b)) / 2
    shapes = [
        f"<circle cx='{x:.1f}' cy='33' r='{r:.1f}' fill='{colour}' fill-opacity='.4' stroke='{colour}'/>"
        for x, r, colour, size in zip((first, first + distance), (a, b), COLOURS, relation.sizes, strict=True)
        if size
    ]
    if relation.kind in ("co-hyponym", "antonym"):
        frame = f"x='1' y='1' width='122' height='64' rx='32' fill='none' stroke='{FAINT}' stroke-dasharray='3 3'"
        shapes.append(f"<rect {frame}/>")
    alt = f"Euler diagram: {relation.sizes[0]:,} and {relation.sizes[1]:,} pictures, {relation.shared:,} in common"
    return _drawing(124, 66, shapes, alt, "euler")


def granularity_plot(granularity: Granularity, total: int) -> Component:
    """The share of pictures by the size of their cell. The axis runs to the whole collection, so that plots compare."""
    left, right, top, bottom = 38, 322, 8, 98

    def x(size: int) -> float:
        return round(left + (right - left) * math.log(size) / math.log(max(total, 2)), 1)

    def y(share: float) -> float:
        return round(bottom - (bottom - top) * share, 1)

    def text(at: float, height: float, anchor: str, words: str) -> str:
        font = "font-size='11' font-family='Inter,system-ui,sans-serif'"
        return f"<text x='{at}' y='{height}' text-anchor='{anchor}' fill='{FAINT}' {font}>{words}</text>"

    shapes = []
    for share in (0, 0.5, 1):
        shapes += [
            f"<path d='M{left} {y(share)}H{right}' stroke='{LINE}'/>",
            text(left - 6, y(share) + 4, "end", f"{share:.0%}"),
        ]
    for size in (10**power for power in range(len(str(total)))):
        shapes += [
            f"<path d='M{x(size)} {top}V{bottom}' stroke='{LINE}'/>",
            text(x(size), bottom + 14, "middle", f"{size:,}"),
        ]
    steps = "".join(f"H{x(size)}V{y(share)}" for size, share in zip(granularity.sizes, granularity.shares, strict=True))
    curve = f"M{left} {bottom}{steps}H{right}"
    shapes += [
        f"<path d='{curve}V{bottom}z' fill='{COLOURS[0]}' fill-opacity='.18'/>",
        f"<path d='{curve}' fill='none' stroke='{COLOURS[0]}' stroke-width='1.5'/>",
        text((left + right) / 2, bottom + 29, "middle", "Share of pictures in cells up to this size"),
    ]
    alt = f"Granularity: half of the pictures are in cells of at most {granularity.median:,.0f}"
    return _drawing(340, 132, shapes, alt, "granularity-plot")
