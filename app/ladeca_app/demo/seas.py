"""Seas: calms, coasts and gales, with ships or without."""

from functools import partial

import numpy as np

from ladeca_app.demo.colours import mix, ramp
from ladeca_app.demo.mountains import rock
from ladeca_app.demo.outdoors import below, birds, hills, sky, view, water
from ladeca_app.demo.scene import Motif, Scene, curve, path, place


def sea(scene: Scene) -> Motif:
    if scene.light.name == "storm" or scene.chance(0.12):
        return _gale(scene)
    horizon = scene.between(0.56, 0.72)
    sun_x = sky(scene, horizon)
    coast = scene.chance(0.4)
    if coast:
        hills(scene, horizon, 0.03)
        inland = (scene.width / 2 - scene.x) * scene.side / scene.width
        for reach, height, haze in ((-0.08, 0.14, 0.6), (scene.between(0.08, 0.2), scene.between(0.28, 0.42), 0.15)):
            rise = np.tanh((inland - reach) * 22) * (0.8 + 0.5 * inland + 0.06 * scene.noise(scene.x * 5, 0))
            rock(scene, horizon - height * rise, horizon, haze)
    water(scene, horizon, sun_x, scene.between(0.3, 0.9))
    birds(scene, horizon)
    if scene.chance(0.55 if coast else 0.2):
        return view(scene, "Sea cliffs" if coast else "Open sea", *(["cliffs"] if coast else []))
    masts, x = scene.pick([1, 2, 3, 3]), scene.width * (0.5 + (0.2 if coast else -0.17) * scene.side)
    for far in np.sort(scene.rng.uniform(0.01, 0.06, scene.pick([1, 2, 4]))):
        ship(scene, scene.between(0.1, 0.9) * scene.width, horizon + far, 0.05 + far * 2.4, scene.pick([1, 1, 2]))
    ship(scene, x, horizon + scene.between(0.1, 0.16), scene.between(0.38, 0.52) * min(scene.width, 1), masts)
    title = ("Fishing boats" if masts == 1 else "Ships") + (" under the cliffs" if coast else " in calm water")
    return view(scene, title, "ships", *(["cliffs"] if coast else []))


def _gale(scene: Scene) -> Motif:
    light, horizon, ships = scene.light, scene.between(0.5, 0.62), scene.chance(0.7)
    sky(scene, horizon)
    foam = mix(light.glow, "e4efea", 0.5) if light.name != "night" else mix(light.glow, light.horizon, 0.6)
    for row, nearness in enumerate(np.linspace(0.05, 1, 6).tolist()):
        level, height = horizon + (0.94 - horizon) * nearness**1.5, 0.012 + 0.1 * nearness
        phase = scene.x * (8 - 5.5 * nearness) + 0.45 * scene.noise(scene.x * 1.5, 0, 0.2) + scene.between(0, 3)
        peaks = 1 - np.sqrt(np.sin(phase + 0.25 * scene.side * np.cos(2 * phase)) ** 2 + 0.02)
        crest = level - height * (peaks * 1.3 + 0.07 * scene.noise(scene.x * 9, 0))
        patch = below(scene, crest - 0.01, level + 0.05 + 0.13 * nearness)
        depth = (patch.y - crest) / height
        froth = scene.noise((patch.x + depth * 0.04 * scene.side) * 7, depth * 1.3, 0.8)
        tone = 0.42 + 0.12 * froth - 0.16 * depth + (0.12 + 0.75 * peaks) * np.exp(-2.2 * np.abs(depth))
        colours = ramp(tone, light.dark, light.water, mix(light.water, light.horizon, 0.4), foam, foam)
        scene.paint(patch, colours, depth * 9 + 0.4 + 0.5 * froth, 0, -0.7 * crest)
        if ships and row in (0, 2):
            size = (0.16 + 0.15 * row) * min(scene.width, 1)
            x = scene.width * (0.5 + scene.side * (0.27 - 0.2 * row) + scene.between(-0.08, 0.08))
            ship(scene, x, level + 0.015 * row, size, 3, heel=scene.side * scene.between(0.15, 0.35))
    birds(scene, horizon)
    return view(scene, "Ships in heavy seas" if ships else "Breaking waves", "waves", *(["ships"] if ships else []))


def ship(scene: Scene, x: float, y: float, size: float, masts: int, heel: float = 0) -> None:
    """A fishing boat has one mast; a ship is square-rigged. One on an even keel has a reflection."""
    light, facing = scene.light, scene.pick([-1, 1])
    put = partial(place, x=x, y=y, size=size, tilt=heel, facing=facing)
    haze = max(0, 0.55 - 2 * size)
    timber = mix(mix("3d2718", light.dark, 0.55), light.haze, haze)
    dye = scene.pick(["f0e2c2", "b9633a", "dcae6a"]) if masts == 1 else "f3e7cc"
    cloth = mix(dye, light.haze, 0.55 if light.name in ("night", "dusk") else haze)
    if masts == 1:
        hull, spars = path("-30,-9 -30,-9 0,-5 34,-12 34,-12 27,2 0,2 -27,2 -30,-9"), [(0.06, 0.85)]
        sails = [path("4,-13 4,-13 4,-62 4,-62 -20,-82 -20,-82 -25,-45 -36,-16 -36,-16 -14,-11 4,-13")]
    else:
        hull = path("-44,-20 -44,-20 -28,-17 -26,-11 0,-9 26,-11 40,-16 40,-16 33,2 0,2 -38,2 -39,-8 -44,-20")
        spars, sails = [(-0.27, 0.7), (-0.03, 0.97), (0.21, 0.82)][-masts:], []
        sail = path("-44,-84 -44,-84 46,-92 46,-92 66,-45 54,0 54,0 8,-18 -50,4 -50,4 -34,-40 -44,-84")
        for foot, top in spars:
            tiers = ((0.2, 0.3), (0.48, 0.25), (0.72, 0.17))[: 2 if heel else 3]
            sails += [place(sail, foot, -top * level, top * width) for level, width in tiers]
    (foremast, fore_top), bow = spars[-1], hull[:, 0].max() + 0.18
    sails.append(curve([(foremast + 0.04, -0.85 * fore_top), *[(bow, -0.19)] * 2, *[(foremast + 0.13, -0.18)] * 2]))
    if not heel:
        for outline, colour, opacity in [(hull, timber, 0.7), *((sail, cloth, 0.28) for sail in sails)]:
            patch = scene.shape(put(outline * (1, -0.75)), blur=0.008)
            scene.paint(patch, colour, opacity * (1 + 0.5 * scene.noise(patch.x * 6, patch.y * 50)))
    for foot, top in spars:
        for stay in (-0.16, -0.11, bow - foot)[: 3 * (size > 0.25)]:
            scene.line(
                put([(foot, -0.92 * top), (foot + stay, -0.16 if stay > 0 else -0.08)]), mix(timber, light.sky, 0.4)
            )
        scene.line(put([(foot, 0), (foot, -top)]), timber, 0.008 * size)
        scene.fill(put([(foot, -top), (foot + 0.11, 0.02 - top), (foot, 0.028 - top)]), mix("b23a2a", light.haze, haze))
    for outline in sails:
        scene.model(put(outline), cloth, 0.45, angle=1.4)
    scene.line(put([(bow - 0.25, -0.1), (bow, -0.19)]), timber, 0.008 * size)
    scene.fill(put(hull), timber, angle=heel)
    scene.line(put(path("-26,-7 0,-3 28,-7")), mix(timber, "d9a85a", 0.5), 0.008 * size)
