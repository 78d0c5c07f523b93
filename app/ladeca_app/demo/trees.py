"""Trees: a great oak, poplars by a river, an avenue, a birch wood."""

import math

import cv2
import numpy as np

from ladeca_app.demo.colours import Array, mix, ramp
from ladeca_app.demo.outdoors import birds, figure, ground, hills, sky, view, water
from ladeca_app.demo.scene import Motif, Scene, curve, oval, place, ribbon, soften

Clump = tuple[float, float, float]
"""A mass of leaves: x, y and radius."""


def trees(scene: Scene) -> Motif:
    return scene.pick([_oaks, _oaks, _oaks, _poplars, _avenue, _birches])(scene)


def _country(scene: Scene, horizon: float) -> None:
    sky(scene, horizon)
    hills(scene, horizon, scene.between(0.04, 0.12))
    copses = scene.rng.uniform((0, 0.01), (scene.width, 0.03), (22, 2)).tolist()
    _foliage(scene, [(x, horizon - 0.4 * radius, radius) for x, radius in copses], 0.55)
    ground(scene, horizon - 0.005 + 0.004 * scene.noise(scene.x, 0, 0.2))


def _oaks(scene: Scene) -> Motif:
    horizon, alone = scene.between(0.66, 0.76), scene.width < 1.1 or scene.chance(0.3)
    _country(scene, horizon)
    x = scene.width * (0.5 - scene.side * (scene.between(0, 0.08) if alone else 0.22))
    if not alone:
        _oak(scene, x + scene.side * scene.width * scene.between(0.45, 0.58), horizon + 0.03, 0.27, 0.45)
        _oak(scene, x + scene.side * scene.between(0.2, 0.32), horizon + 0.07, 0.48, 0.22)
    _oak(scene, x, horizon + 0.15, scene.between(0.72, 0.85) * min(1, scene.width * 1.15), 0)
    figure(scene, x + scene.side * 0.17, horizon + 0.15, 0.07)
    birds(scene, horizon)
    return view(scene, "The old oak" if alone else "Oaks in a meadow", "oak", "figure")


def _oak(scene: Scene, x: float, y: float, height: float, haze: float) -> None:
    light, bare = scene.light, scene.light.name == "winter"
    bark, wind = mix(mix(light.dark, "4a3624", 0.25), light.haze, haze), 0.13 * scene.side * (light.name == "storm")
    clumps: list[Clump] = []

    def grow(x: float, y: float, angle: float, length: float, width: float, order: int) -> None:
        bend = angle + scene.between(-0.6, 0.6)
        knee = x + 0.5 * length * math.sin(bend), y - 0.5 * length * math.cos(bend)
        tip = x + length * math.sin(angle), y - length * math.cos(angle)
        wood = bark if order < 3 else mix(bark, light.sky, 0.15 * order - 0.2)  # twigs are thinner than a pixel
        scene.line([(x, y), knee], wood, width * 0.8)
        scene.line([knee, tip], wood, width * 0.55)
        if scene.chance(0.85):
            clumps.append((*tip, height * scene.between(0.035, 0.085 - 0.008 * order)))
        if order < (4 if bare else 3):
            for turn in (-0.55, 0.55):
                turn += scene.between(-0.35, 0.35) + wind
                grow(*tip, 0.92 * angle + turn, length * scene.between(0.6, 0.85), width * 0.55, order + 1)

    scene.fill(oval(x - scene.side * 0.2 * height, y, 0.45 * height, 0.035 * height), light.dark, 0.6, 0.02)
    sway = scene.rng.normal(0, 0.025, 5).cumsum() + wind * np.linspace(0, 0.6, 5)
    trunk = curve(np.column_stack([x + (sway - sway[0]) * height, y - np.linspace(-0.01, 0.66, 5) * height]))
    rise = (y - trunk[:, 1]) / height
    girth = height * (0.07 - 0.09 * rise + 0.05 * np.exp(-25 * rise))
    for limb, level in enumerate(np.searchsorted(rise, np.linspace(0.22, 0.64, 7)).tolist()):
        angle = (-1) ** limb * (1.5 - 0.21 * limb) * scene.between(0.75, 1.1)
        grow(trunk[level, 0], trunk[level, 1], angle, height * (0.18 - 0.009 * limb), 0.45 * girth[level], 0)
    scene.model(ribbon(trunk, girth), mix(bark, light.land, 0.15), 0.5, 1.5, 0.1)
    if not bare:
        _foliage(scene, clumps, haze)


def _poplar(scene: Scene, x: float, y: float, height: float, haze: float) -> None:
    bark, lean = mix(scene.light.dark, scene.light.haze, haze), scene.between(-0.03, 0.03) * height
    scene.line([(x, y), (x + lean * 0.8, y - 0.8 * height)], bark, 0.012 * height)
    clumps = []
    for level in np.linspace(scene.between(0.14, 0.32), 0.97, 26).tolist():
        girth = height * (0.012 + 0.05 * math.sin(level * 3.1))
        clumps.append((x + lean * level + scene.between(-0.5, 0.5) * girth, y - level * height, girth * 0.85))
    _foliage(scene, clumps, haze)


def _poplars(scene: Scene) -> Motif:
    shore = scene.between(0.64, 0.74)
    _country(scene, shore - 0.04)
    for share in np.linspace(0, 1, int(6 * scene.width) + 1).tolist():
        x = scene.width * (0.5 + scene.side * (0.42 - 0.84 * share**1.3)) + scene.between(-0.025, 0.025)
        _poplar(
            scene, x, shore - 0.01, (0.28 + 0.42 * share) * scene.between(0.85, 1) * shore / 0.74, 0.45 * (1 - share)
        )
    water(scene, shore, swell=0.15)
    return view(scene, "Poplars by the river", "poplars", "river")


def _avenue(scene: Scene) -> Motif:
    light, horizon, x = scene.light, scene.between(0.64, 0.72), scene.between(0.25, 0.75) * scene.width
    skew, breadth = 0.9 * (scene.width / 2 - x), scene.between(0.3, 0.42) * scene.width
    _country(scene, horizon)
    road = scene.shape(
        [(x - 0.005, horizon), (x + 0.005, horizon), (x + skew + 0.7 * breadth, 1), (x + skew - 0.7 * breadth, 1)],
        0.008,
    )
    ruts = 0.6 + 0.17 * scene.noise((road.x - x) / (road.y - horizon + 0.03) * 2, road.y * 3)
    scene.paint(road, ramp(ruts, mix(light.land, light.dark, 0.6), mix(light.land, light.horizon, 0.7)), 0.9)
    for distance in (8, 5.5, 4, 2.8, 1.9, 1.25):
        for hand in (-1, 1):
            foot = (
                x + (skew + hand * breadth * scene.between(0.9, 1.1)) / distance,
                horizon + (1 - horizon) * 0.9 / distance,
            )
            scene.fill(
                oval(foot[0] - scene.side * 0.2 / distance, foot[1], 0.22 / distance, 0.01 / distance),
                light.dark,
                0.35,
                0.006,
            )
            _poplar(scene, *foot, scene.between(0.95, 1.4) / distance, 0.07 * (distance - 1))
    figure(scene, x + 0.37 * skew, horizon + 0.12, 0.06)
    return view(scene, "Avenue of poplars", "poplars", "road", "figure")


def _birches(scene: Scene) -> Motif:
    light, horizon = scene.light, scene.between(0.55, 0.66)
    _country(scene, horizon)
    for nearness, trunks in ((0.12, 14), (0.4, 7), (0.85, 3)):
        count, haze = round(trunks * scene.width), 0.65 * (0.9 - nearness)
        for x in ((np.arange(count) + scene.rng.random(count)) / count * scene.width).tolist():
            y, girth = horizon + (1 - horizon) * nearness * scene.between(0.7, 1.1), 0.003 + 0.02 * nearness
            spine = curve([(x, y), *((x + scene.between(-0.035, 0.035), top) for top in (0.4, -0.05))])
            outline = ribbon(spine, np.linspace(2 * girth, 1.2 * girth, len(spine)))
            if nearness < 0.2:
                scene.fill(outline, mix(light.haze, light.dark, scene.between(0, 0.4)))
                continue
            scene.fill([(x - girth, y), (x + girth, y), (x - scene.side * 0.3, y + 0.12 * nearness)], light.dark, 0.3)
            patch = scene.model(outline, mix(mix("efe8d8", light.horizon, 0.4), light.haze, haze), 0.6, 0.2)
            scene.paint(patch, light.dark, (scene.noise(patch.x * 14, patch.y * 26, 0.7) - 0.7) * 2)
        if light.name != "winter":
            clumps = scene.rng.uniform((0, -0.03, 0.006), (scene.width, 0.45 - 0.3 * nearness, 0.03), (count * 22, 3))
            _foliage(scene, clumps.tolist(), haze)
    return view(scene, "Birch wood", "birches")


def _foliage(scene: Scene, clumps: list[Clump], haze: float) -> None:
    light, spots = scene.light, np.array(clumps)
    reach = spots[:, 2:] * 1.8
    patch = scene.box(*(spots[:, :2] - reach).min(0), *(spots[:, :2] + reach).max(0))
    mass, tone = np.zeros_like(patch.cover), np.full_like(patch.cover, 0.2)
    for x, y, radius in ((spots[np.argsort(-spots[:, 1])] - (patch.x[0, 0], patch.y[0, 0], 0)) * scene.rows).tolist():
        cv2.ellipse(mass, ((x, y), (2.6 * radius, 1.8 * radius), 0), 1, -1)
        cv2.ellipse(tone, ((x, y), (2.6 * radius, 1.8 * radius), 0), 0.2, -1)
        sunlit = (x + scene.side * 0.35 * radius, y - 0.35 * radius)
        cv2.ellipse(tone, (sunlit, (2 * radius, 1.2 * radius), 0), scene.between(0.4, 0.85), -1)
    size = float(spots[:, 2].mean()) * scene.rows
    mass, leaves = soften(mass, size * 0.7), scene.noise(patch.x * 17, patch.y * 21, 0.85)
    tone = soften(tone, size * 0.3) + 0.11 * leaves + scene.lit(soften(mass, size * 3)) * size
    greens: list[Array] = [
        mix(light.dark, light.leaf, 0.08),
        mix(light.leaf, light.dark, 0.45),
        mix(light.leaf, light.horizon, 0.05),
        mix(light.leaf, light.horizon, 0.45),
    ]
    cover = (mass * (1 + 0.36 * leaves) - 0.48) * 7
    scene.paint(patch, ramp(tone, *(mix(green, light.haze, haze) for green in greens)), cover, -0.7, leaves * 0.003)


def fir(scene: Scene, x: float, y: float, height: float) -> None:
    levels = np.linspace(0, 0.92, 40)
    reach = 0.2 * levels * np.tile([1, 0.35], 20)
    left, right = (
        np.column_stack([hand * reach * scene.rng.uniform(0.6, 1.2, 40), levels - 1 + 0.3 * reach]) for hand in (-1, 1)
    )
    outline = place(np.concatenate([left, [(-0.01, 0), (0.01, 0)], right[::-1]]), x, y, height)
    scene.model(outline, mix(scene.light.dark, "3d5a3c", 0.3), 0.25)
