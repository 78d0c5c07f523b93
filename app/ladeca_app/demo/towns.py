"""Towns: on a hill, along a harbour, behind a bridge."""

from functools import partial

import numpy as np

from ladeca_app.demo.colours import Array, Colour, mix
from ladeca_app.demo.outdoors import birds, figure, ground, hills, sky, view, water
from ladeca_app.demo.scene import Motif, Scene, oval, path, place, rectangle
from ladeca_app.demo.seas import ship
from ladeca_app.demo.trees import fir

_WALLS = ["ecd9b0", "dcb27a", "c98a5e", "f0e6d0", "a8583e", "d9c19a", "b9a78c"]


def town(scene: Scene) -> Motif:
    kind, foot = scene.pick(["hill", "harbour", "bridge", "canal"]), scene.between(0.68, 0.76)
    sky(scene, foot - 0.08)
    hills(scene, foot, 0.28 if kind == "hill" else 0.14)
    centre, rows = scene.between(0.3, 0.7) * scene.width, {"hill": 6, "canal": 2}.get(kind, 3)
    foot += 0.14 * (kind == "hill")
    for row in range(rows - 1, -1, -1):
        haze, y = 0.45 * row / max(rows - 1, 3), foot - row * (0.07 if kind == "hill" else 0.045)
        reach = scene.width * (0.66 - 0.085 * row if kind == "hill" else 1)
        if row == rows - 1:
            _church(scene, centre, y, scene.between(0.36, 0.44) + 0.12 * (kind == "canal"), haze * 0.8)
            if kind != "hill" and scene.width > 1.2:
                _church(scene, (centre + scene.width / 2) % scene.width, y, 0.28, 0.5)
        x = max(centre - reach, -0.05)
        while x < min(centre + reach, scene.width):
            tall = kind == "canal" and row == 0
            width = scene.between(0.1, 0.15) if tall else scene.between(0.06, 0.12)
            height = scene.between(0.17, 0.3) if tall else scene.between(0.06, 0.13)
            _house(scene, x + width / 2, y + scene.between(0, 0.02), width, height, haze, tall or scene.chance(0.35))
            x += width * (1 if tall else 1.1)
    birds(scene, 0.5)
    if kind == "hill":
        ground(scene, foot - 0.02 - 0.14 * ((scene.x - centre) / scene.width * 1.6) ** 2)
        for x in scene.rng.normal(scene.width * (centre < scene.width / 2), 0.12, 5).tolist():
            fir(scene, x, scene.between(0.94, 1.02), scene.between(0.18, 0.36))
        return view(scene, "Hill town", "church", "hill")
    scene.fill(rectangle(0, foot - 0.012, scene.width, foot + 0.02), _lit(scene, "5a4a3c", 0.4, 0), angle=0)
    if kind == "bridge":
        foot += 0.06
        _bridge(scene, foot)
    water(scene, foot + 0.01, swell=0.16)
    if kind == "harbour":
        for share, size in ((0.5, 0.17), (0.8, 0.24), (0.2, 0.36)):
            x = scene.width * (0.5 + scene.side * (share - 0.5)) + scene.between(-0.08, 0.08)
            ship(scene, x, foot + 0.4 * size - 0.02, size, scene.pick([1, 1, 3]))
        return view(scene, "Harbour town", "church", "harbour", "ships")
    return view(scene, "Town with a bridge" if kind == "bridge" else "Houses on a canal", "church", kind)


def _lit(scene: Scene, colour: Colour, sun: float, haze: float) -> Array:
    """A local colour in the hour's light: in shadow at 0, in full sun at 1."""
    light = scene.light
    gloom = {"night": 0.68, "dusk": 0.3, "storm": 0.25}.get(light.name, 0.03)
    shadow = mix(colour, mix(light.dark, light.zenith, 0.3), 0.6)
    return mix(mix(mix(shadow, mix(colour, light.horizon, 0.2), sun), light.cloud, gloom), light.haze, haze)


def _house(scene: Scene, x: float, y: float, width: float, height: float, haze: float, gabled: bool) -> None:
    put = partial(place, x=x, y=y, facing=-scene.side)
    wall, half, pitch = scene.pick(_WALLS), width / 2, width * (0.55 if gabled else 0.3)
    tiles = "f4f2ee" if scene.light.name == "winter" else scene.pick(["b0502f", "9a4630", "c26c3c", "56606e"])
    corner, sun = half * (0.6 if gabled else 0.4), scene.between(0.7, 1)
    scene.fill(put(rectangle(corner, -height, half * 1.2, 0.03)), _lit(scene, wall, 0, haze), angle=1.57)
    ridge = (corner - half) / 2 if gabled else -half * 0.7
    roof = [(ridge, -height - pitch), (half * 0.75, -height - pitch), (half * 1.3, -height), (-half * 1.1, -height)]
    scene.fill(put(rectangle(0.2 * half, -height - pitch - 0.012, 0.36 * half, -height)), _lit(scene, wall, 0.2, haze))
    scene.fill(put(roof), _lit(scene, tiles, 0.45 if gabled else 0.85, haze), angle=0.9)
    front = [(-half, 0.03), (-half, -height), *[(ridge, -height - pitch)] * gabled, (corner, -height), (corner, 0.03)]
    scene.fill(put(front), _lit(scene, wall, sun, haze), angle=1.57)
    lamps = {"night": 0.45, "dusk": 0.25}.get(scene.light.name, 0)
    pane, glass = width * 0.05, _lit(scene, "2c2a30", 0.5, haze + 0.1)
    for level in np.arange(0.012 - height, -0.025, 0.32 * width).tolist():
        for left in np.linspace(-half, corner, 4 + (width > 0.1))[1:-1].tolist():
            if scene.chance(0.8):
                window = put(rectangle(left - pane, level, left + pane * 0.8, level + pane * 3.2))
                scene.fill(window, "ffc964" if scene.chance(lamps) else glass)


def _church(scene: Scene, x: float, y: float, height: float, haze: float) -> None:
    put = partial(place, x=x, y=y, size=height, facing=-scene.side)
    stone, roof = (
        partial(_lit, scene, colour, haze=haze) for colour in ("e6d4b0", scene.pick(["5f8a7c", "ad5a38", "505a6a"]))
    )
    scene.fill(put(rectangle(0, -0.4, 0.55, 0.2)), stone(0.7), angle=1.57)
    scene.fill(put([(0, -0.52), (0.48, -0.52), (0.57, -0.39), (0, -0.39)]), roof(0.6), angle=0.9)
    domed = scene.chance(0.5)
    if domed:
        scene.model(put(rectangle(0.17, -0.62, 0.47, -0.42)), stone(0.9), angle=1.57)
        scene.model(put(rectangle(0.3, -0.92, 0.34, -0.8)), stone(0.9))
        scene.model(put(path("16,-61 16,-61 16,-77 32,-87 48,-77 48,-61 48,-61")), roof(1), 0.6)
    eaves, tip = (-0.85, -0.97) if domed else (-0.68, -1.1)
    for left, right, sun in ((0.025, 0.075, 0), (-0.075, 0.025, 1)):
        scene.fill(put(rectangle(left, eaves, right, 0.2)), stone(sun), angle=1.57)
        scene.fill(put([(left * 1.1, eaves), (0, tip), (right * 1.1, eaves)]), roof(sun), angle=1.2)
    for left, top in (
        (-0.025, eaves + 0.09),
        (-0.025, eaves + 0.24),
        (0.23, -0.55 if domed else -0.32),
        (0.32, -0.55 if domed else -0.32),
        (0.41, -0.55 if domed else -0.32),
    ):
        scene.fill(put(oval(left, top, 0.014, 0.038)), _lit(scene, "2c2a30", 0.5, haze))


def _bridge(scene: Scene, foot: float) -> None:
    arches = max(2, round(scene.width * scene.between(2.5, 3.5)))
    span, patch = scene.width / arches, scene.band(foot - 0.17, foot + 0.012)
    deck = foot - 0.155 + 0.04 * (2 * patch.x / scene.width - 1) ** 2
    arch = np.hypot((patch.x % span - span / 2) / (0.4 * span), (patch.y - foot) / ((foot - deck) * 0.72))
    patch = patch._replace(cover=np.clip((patch.y - deck) * scene.rows, 0, 1))
    scene.paint(patch, _lit(scene, "2a2624", 0, 0), 0.72)
    patch = patch._replace(cover=patch.cover * np.clip((arch - 1) * 50, 0, 1))
    scene.paint(patch, _lit(scene, "d8bf94", 0.9, 0), angle=0, relief=-deck)
    stains = 0.25 + 0.13 * scene.noise(patch.x * 14, patch.y * 30, 0.8) + 0.4 * (np.abs(patch.y - deck - 0.02) < 0.003)
    scene.paint(patch, _lit(scene, "8a7256", 0.1, 0), stains * (arch > 1.14))
    for column in scene.rng.integers(0, deck.size, 5).tolist():
        figure(scene, column / scene.rows, float(deck[0, column]), 0.028, scene.pick(["8c2f24", "2f4060"]))
