"""Mountains: range behind range, over a lake or a valley."""

import numpy as np

from ladeca_app.demo.colours import Array, mix, ramp
from ladeca_app.demo.outdoors import below, birds, figure, ground, sky, view, water
from ladeca_app.demo.scene import Motif, Scene
from ladeca_app.demo.trees import fir


def mountain(scene: Scene) -> Motif:
    light, foot, kind = scene.light, scene.between(0.66, 0.76), scene.pick(["lake", "lake", "valley", "mist"])
    sky(scene, 0.55)
    summit, snowy = scene.between(0.3, 0.7) * scene.width, light.name == "winter" or scene.chance(0.6)
    steepness = scene.between(0.4, 0.85)
    top, skyline = scene.between(0.12, 0.28), np.ones_like(scene.x)
    for offset, drop in (
        (0, 0),
        (-scene.between(0.2, 0.5), 0.14),
        (scene.between(0.2, 0.5), 0.1),
        (0.8, 0.2),
        (-0.8, 0.18),
    ):
        slope = np.abs(scene.x - summit - offset) ** 0.85 * steepness * scene.between(0.8, 1.2)
        skyline = np.minimum(skyline, top + drop + slope)
    rock(scene, skyline + 0.016 * scene.noise(scene.x * 4, 0, 0.55), 1, 0.5, top + 0.26 if snowy else 0)
    for nearness in range(3 if kind == "mist" else 2):
        flank = np.tanh((scene.x - summit) * scene.side * (-1) ** nearness * 1.8)
        level = foot - 0.1 + nearness * 0.07
        skyline = level - scene.between(0.16, 0.26) * flank + 0.02 * scene.noise(scene.x * 3, 0, 0.55)
        rock(scene, skyline, foot if kind != "mist" else 1, 0.38 - (0.07 if kind == "mist" else 0.16) * nearness)
    if kind == "lake":
        water(scene, foot, swell=0.12)
    elif kind == "valley":
        ground(scene, foot - 0.02 + 0.012 * scene.noise(scene.x, 0, 0.2))
    birds(scene, 0.6)
    if kind == "mist":
        x = scene.between(0.3, 0.7) * scene.width
        crag = 0.76 + 0.6 * np.abs(scene.x - x).clip(0.03) + 0.012 * scene.noise(scene.x * 7, 0)
        rock(scene, crag, 1, 0)
        figure(scene, x, float(crag[0, int(x * scene.rows)]) + 0.008, 0.1, "2f4038")
        return view(scene, "Wanderer among mountains", "mist", "figure", *(["snow"] if snowy else []))
    inland = (0.5 - scene.x / scene.width) * scene.side
    bank = 0.98 - 0.3 * inland + 0.012 * scene.noise(scene.x * 4, 0)
    rock(scene, bank, 1, 0)
    for share in scene.rng.uniform(0.15, 0.49, scene.pick([3, 5, 8])).tolist():
        x = (0.5 - share * scene.side) * scene.width
        fir(scene, x, 1.01 - 0.3 * share, share * scene.between(0.5, 1.1))
    title = "Mountain lake" if kind == "lake" else "Snowy peaks" if snowy else "Mountain valley"
    return view(scene, title, kind, "firs", *(["snow"] if snowy else []))


def rock(scene: Scene, skyline: Array, foot: float, haze: float, snowline: float = 0) -> None:
    """A rock face. Spurs wander down from each peak and part its light side from its dark one."""
    light, patch = scene.light, below(scene, skyline, foot)
    depth = np.maximum(patch.y - skyline, 0)
    crags = scene.noise(patch.x * 4.5, patch.y * 3, 0.45)
    slope = np.convolve(np.gradient(skyline[0]) * scene.rows, np.ones(7, np.float32) / 7, "same")
    wander = 0.12 * scene.noise(patch.x * 1.2, patch.y * 4, 0.4) + 0.04 * crags
    spurs = slope.take(((patch.x + wander * depth) * scene.rows).astype(np.intp), mode="clip")
    facing = np.tanh(spurs * (1.7 * scene.side) - scene.lit(np.abs(crags)) * 6)
    stone = mix(light.haze if light.name == "winter" else light.land, light.haze, 0.3)
    dark, bright = (
        mix(light.dark, light.haze, haze),
        mix(mix(light.dark, stone, 0.35 + 1.3 * haze), light.horizon, haze * 0.5),
    )
    scene.paint(patch, ramp(0.5 + 0.45 * facing, dark, bright), 1, 0.8 * scene.side, crags * 0.003 - skyline * 0.15)
    if snowline:
        snow = ramp(0.5 + 0.5 * facing, mix(light.haze, light.zenith, 0.35), mix(light.glow, light.horizon, 0.2))
        scene.paint(patch, snow, (snowline - patch.y) * 22 - np.abs(crags) * 2.2 + 1)
    mist = np.clip(depth / np.clip(foot - skyline, 0.15, 0.22 + 2 * snowline) + 0.06 * crags, 0, 1) ** 2
    scene.paint(patch, mix(light.haze, light.horizon, 0.55), mist * min(haze * 2.4, 0.9))
