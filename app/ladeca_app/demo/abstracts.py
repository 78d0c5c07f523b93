"""Abstracts: discs, squares, fields of colour and floating planes."""

import cv2
import numpy as np

from ladeca_app.demo.colours import Array, mix, ramp
from ladeca_app.demo.scene import Motif, Scene, oval, place, rectangle

# Each chord runs from dark to light.
_CHORDS = {
    "dawn": "4a4a72 7f93b4 c9848a e2a882 a9bcb0 f3e2c4",
    "noon": "1f2c50 2d66a0 cc422c 4f8f72 ecb832 f2e8d0",
    "dusk": "2c1c34 6c2c4c b5382e 4a5088 e2842e f2c878",
    "night": "0f1630 1f3868 5a3c6c 2f6f80 c9a03c dfd8b8",
    "storm": "1c1e22 3f5058 8c3a2c 7c8474 b9a878 e4dcc6",
    "autumn": "33241c 8a3420 5f6a3a c46e28 d9a846 eddcb0",
    "winter": "262c38 56708a a04a3c 94a8b2 c9bca4 f0ece2",
}


def abstract(scene: Scene) -> Motif:
    chord = _CHORDS[scene.light.name].split()
    scene.paint(scene.band(), chord[-1])
    return scene.pick([_discs, _squares, _fields, _planes, _prisms])(scene, chord)


def _discs(scene: Scene, chord: list[str]) -> Motif:
    _prisms(scene, chord)
    for share, radius in (
        (0.25, scene.between(0.35, 0.5)),
        (0.75, scene.between(0.25, 0.4)),
        (scene.between(0.2, 0.8), 0.16),
    ):
        x, y, tilt = share * scene.width, scene.between(0.2, 0.8), scene.between(0, 3)
        for ring in np.linspace(radius, radius / 5, 5).tolist():
            for turn in (tilt, tilt + np.pi):
                patch = scene.shape(oval(x, y, ring, tilt=turn)[:21])
                colours = ramp(
                    0.5 + (patch.x - x + patch.y - y) / ring / 3,
                    first := scene.pick(chord),
                    mix(first, scene.pick(chord), 0.4),
                )
                scene.paint(patch, colours, 1, 0, np.hypot(patch.x - x, patch.y - y) - patch.y)
    return Motif(scene.pick(["Discs", "Circular forms", "Rhythm of circles"]), ("circles",))


def _squares(scene: Scene, chord: list[str]) -> Motif:
    rows = scene.pick([6, 8, 10])
    columns = round(rows * scene.width)
    xs, ys = (np.cumsum([0, *scene.rng.uniform(0.6, 1.4, count)]) for count in (columns, rows))
    grid = np.stack(np.meshgrid(xs / xs[-1] * scene.width, ys / ys[-1]), -1)
    grid[1:-1, 1:-1] += scene.rng.normal(0, 0.006, (rows - 1, columns - 1, 2))
    for row, column in np.ndindex(rows, columns):
        corners = grid[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]
        gloom = np.hypot(row / rows - 0.45, column / columns - 0.45) * 1.25  # the colours bloom at the centre
        colour = mix(
            mix(scene.pick(chord[1:]), scene.pick(chord[2:]), 0.25), chord[0], gloom**2 * scene.between(0.5, 1.1)
        )
        scene.fill(corners, colour, angle=scene.pick([0, 1.57, 0.8]))
        if scene.chance(0.14):
            scene.fill(corners[:3], scene.pick(chord), angle=-0.8)
    return Motif(scene.pick(["Harmony of squares", "Chequered garden", "Squares, light at the centre"]), ("squares",))


def _fields(scene: Scene, chord: list[str]) -> Motif:
    base, *colours = scene.rng.permutation(chord)[: scene.pick([3, 4])].tolist()
    scene.paint(scene.band(), mix(base, chord[2], 0.4), angle=1.57)
    edges = np.cumsum([0, *scene.rng.uniform(0.3, 1.2, len(colours))])
    edges = 0.04 + 0.92 * edges / edges[-1]
    for colour, top, bottom in zip(colours, edges, edges[1:], strict=False):
        patch = scene.shape(rectangle(0.06, top + 0.018, scene.width - 0.06, bottom - 0.018), 0.035)
        veil = scene.noise(patch.x * 3, patch.y * 6, 0.7)
        opacity = (patch.cover * 2 - 0.7 + 0.17 * veil).clip(0, 0.92)
        scene.paint(patch, ramp(0.4 + 0.15 * veil, colour, mix(colour, chord[-2], 0.35)), opacity, 0)
    return Motif(f"{'Two' if len(colours) == 2 else 'Three'} fields", ("fields",))


def _planes(scene: Scene, chord: list[str]) -> Motif:
    axis, centre = scene.side * scene.between(0.4, 1), np.array([scene.width / 2, 0.5])
    spread = (0.17 * scene.width, 0.17)
    x, y = centre + scene.rng.normal(0, spread)
    scene.fill(oval(x, y, 0.3), chord[-2], 0.6, 0.1)
    scene.fill(oval(x, y, scene.between(0.12, 0.2)), scene.pick(chord[:3]), angle=0.5)
    for size in np.geomspace(0.33, 0.04, 17).tolist():
        x, y = centre + scene.rng.normal(0, spread) * (1.4 - 2 * size)
        tilt, breadth = axis + scene.pick([0, 0, 1.57, 0.3]), scene.pick([0.05, 0.12, 0.3, 0.55])
        outline = scene.pick(
            [rectangle(-1, -breadth, 1, breadth)] * 4 + [oval(0, 0, 0.4), np.array([(-1, -0.3), (1, 0), (-1, 0.3)])]
        )
        scene.fill(place(outline, x, y, size, tilt), scene.pick(chord[:-1]), 0.92, angle=tilt)
        if scene.chance(0.3):
            scene.line(place([(-0.35, 0.04), (0.35, 0.04)], x, y, 1, tilt), chord[0], 0.003)
    return Motif(scene.pick(["Floating planes", "Diagonal composition", "Construction with a circle"]), ("planes",))


def _prisms(scene: Scene, chord: list[str]) -> Motif:
    whole = scene.band()
    x, y = whole.x[:, ::2], whole.y[::2]
    tone: Array = 0.55 - 0.45 * np.hypot(x / scene.width - 0.5, y - 0.45)
    for index in range(14):
        tilt = scene.pick([1.57, 1.05, -1.05, 0.3]) + scene.between(-0.12, 0.12)
        across = (y - scene.between(0.1, 0.9)) * float(np.cos(tilt)) - (
            x - scene.between(0.1, 0.9) * scene.width
        ) * float(np.sin(tilt))
        tone += (-1) ** index * 0.17 * np.sign(across) * np.exp(-6 * np.abs(across))
    tone = cv2.resize(tone + 0.15, whole.cover.shape[::-1])
    scene.paint(whole, ramp(tone, *chord[:2], *chord[3:]), 1, 1.05, tone * 0.05)
    return Motif(scene.pick(["Prisms", "Crystalline composition", "Broken light"]), ("facets",))
