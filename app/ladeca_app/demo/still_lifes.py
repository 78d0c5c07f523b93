"""Still lifes: fruit, flowers and bottles on a table."""

import math

import numpy as np

from ladeca_app.demo.colours import Colour, mix, ramp, shades
from ladeca_app.demo.scene import Motif, Scene, curve, oval, path, place, ribbon

# Radius and height from foot to lip, in hundredths of the height.
_VESSELS = {
    "jug": "17,0 17,3 35,30 37,58 15,76 14,90 20,100",
    "bottle": "15,0 16,4 16,48 15,58 5,68 4,96 5,100",
    "flask": "13,0 28,12 29,38 6,56 5,92 8,100",
    "vase": "22,0 14,8 42,40 42,68 20,86 28,100",
    "jar": "33,0 35,5 35,78 26,86 27,100",
    "bowl": "55,0 48,14 105,40 130,80 136,100",
}
_FRUIT = {"apples": "b8362a", "lemons": "e8c038", "oranges": "e2832a", "pears": "b3ac48", "peaches": "e8a066"}


def still_life(scene: Scene) -> Motif:
    kind, edge = (
        scene.pick(["fruit", "fruit", "bottles", "flowers"] if scene.width > 1 else ["flowers"] * 3 + ["fruit"]),
        0.86,
    )
    pale = kind == "bottles" or scene.light.name in ("dawn", "noon", "winter")
    backdrop(scene, scene.pick(["b9ad98", "9fadaa", "c4ab86", "8c9bb0"] if pale else ["4a3d28", "37402f", "45302a"]))
    _table(scene, 0.68, edge, "b39c7c" if pale else "7a4e2c", cloth=kind == "fruit")
    middle, unit = scene.width / 2, min(1, scene.width * 0.9)
    if kind == "bottles":
        for y, forms, tallest in ((0.75, ["bottle", "flask", "jug"], 0.6), (0.81, ["jar", "flask", "vase"], 0.3)):
            for x in np.linspace(-0.27, 0.27, scene.pick([3, 4])) * scene.width**0.7 + scene.between(-0.06, 0.06):
                glaze = scene.pick(["ece4d2", "ece4d2", "b9714e", "67809a", "d6b66e", "5b5248", "c9a596", "8a9a86"])
                _vessel(
                    scene,
                    scene.pick(forms),
                    middle + x,
                    y + scene.between(-0.01, 0.01),
                    tallest * scene.between(0.65, 1),
                    glaze,
                    0.1,
                )
        return Motif("Still life with bottles and jars", ("vessels",))
    fruit, glaze = scene.pick(list(_FRUIT)), scene.pick(["35558a", "e4dcc6", "9c5a34", "3f6650", "8d8f8c"])
    if kind == "flowers":
        _vessel(scene, "vase", middle, 0.81, 0.27, glaze)
        _bouquet(scene, middle, 0.35, 0.29 * min(1.15, scene.width * 1.25))
        _fruit(scene, fruit, middle + scene.side * 0.22, 0.83, 0.045)
        return Motif(scene.pick(["Flowers in a vase", "A bouquet", "Flower piece"]), ("flowers", "vessels"))
    vessel, hand = scene.pick(["jug", "jug", "bottle", "flask"]), scene.pick([-1, 1]) * unit
    _vessel(scene, vessel, middle - 0.24 * hand, 0.76, scene.between(0.46, 0.58), glaze)
    x = middle + 0.17 * hand
    for dx, y in ((-0.06, 0.12), (0.065, 0.125), (-0.125, 0.06), (0.125, 0.06), (0, 0.055)):
        level = 0.78 - (y + scene.between(0.03, 0.055)) * unit
        _fruit(scene, scene.pick([fruit] * 3 + ["apples"]), x + dx * unit, level, scene.between(0.058, 0.074) * unit)
    _vessel(scene, "bowl", x, 0.78, 0.14 * unit, scene.pick(["e4dcc6", "4a6a96", "b08a48"]))
    grapes = scene.chance(0.5)
    if grapes:
        colour = scene.pick(["563458", "a9b060"])
        for dx, dy in sorted(scene.rng.normal(0, (0.04, 0.022), (22, 2)).tolist(), key=lambda spot: spot[1]):
            _ball(scene, x + 0.2 * hand + dx, 0.79 + dy, 0.02, colour)
    for dx, y in ((-0.38, 0.81), (-0.1, 0.82), (0.03, 0.85)):
        _fruit(
            scene,
            scene.pick([fruit, fruit, "apples"]),
            middle + dx * hand + scene.between(-0.03, 0.03),
            y,
            0.058 * unit,
        )
    return Motif(f"Still life with a {vessel}{', grapes' * grapes} and {fruit}", ("fruit", fruit, "vessels"))


def backdrop(scene: Scene, colour: Colour) -> None:
    """A wall with light slanting across it."""
    wall = scene.band()
    fall = np.exp(-((wall.x / scene.width - 0.5 + 0.25 * scene.side) ** 2) * 2.5 - (wall.y - 0.5) ** 2 * 2.5)
    tone = 0.33 + 0.42 * fall + 0.03 * scene.noise(wall.x * 3, wall.y * 3)
    scene.paint(wall, ramp(tone, *shades(colour)), angle=1 * scene.side)


def _table(scene: Scene, back: float, edge: float, wood: Colour, cloth: bool) -> None:
    for top, bottom, tone in ((back, edge, 0.55), (edge, 1, 0.3)):
        patch = scene.band(top, bottom)
        grain = (
            tone + 0.04 * scene.noise(patch.x * 1.5, patch.y * 25) + (patch.y - top) * (1.3 if top == back else -1.8)
        )
        scene.paint(patch, ramp(grain, *shades(wood)), angle=0)
    if cloth:
        x = scene.width * scene.between(0.3, 0.6)
        scene.model(
            [(x - 0.2, back + 0.03), (x + 0.32, back + 0.03), (x + 0.27, edge + 0.003), (x - 0.3, edge + 0.003)],
            "f2ecdc",
            0.1,
            -0.5,
            0.06,
        )
        hem = path("-30,0 -30,0 27,0 27,0 26,9 16,7 6,14 -6,20 -18,10 -31,12 -30,0")
        scene.model(place(hem, x, edge), "d9d4c8", 0.15, 1.5, 0.15)


def _shadow(scene: Scene, x: float, y: float, radius: float) -> None:
    scene.fill(oval(x - scene.side * radius * 0.7, y - 0.008, radius * 1.4, radius * 0.26), "1c1418", 0.6, 0.018)


def _vessel(scene: Scene, form: str, x: float, y: float, height: float, glaze: Colour, gloss: float = 0.6) -> None:
    radii, levels = (path(_VESSELS[form]) * height).T
    _shadow(scene, x, y, radii.max() * 0.8)
    if form == "jug":
        handle = place(path("14,-88 42,-98 54,-72 34,-46"), x, y, height, facing=-scene.side)
        scene.model(ribbon(handle, np.linspace(0.07, 0.04, len(handle)) * height), glaze, 0.7)
    patch = scene.box(x - radii.max(), y - height, x + radii.max(), y + 0.03)
    sag = 0.16 * radii[0] * np.sqrt(np.clip(1 - ((patch.x - x) / radii[0]) ** 2, 0, 1))
    radius = np.interp(y - patch.y, levels, radii).astype(np.float32)
    across = np.clip((patch.x - x) / radius, -1, 1)
    front, shoulder = np.sqrt(1 - across**2), np.tanh(np.gradient(radius, axis=0) * scene.rows)
    tone = (
        0.26
        + 0.32 * scene.side * across
        + 0.32 * front
        + 0.17 * shoulder
        + 0.16 * np.clip(-scene.side * across, 0, 1) ** 4
    )
    cover = np.clip(np.minimum(radius - np.abs(patch.x - x), y + sag - patch.y) * scene.rows, 0, 1)
    patch = patch._replace(cover=cover)
    scene.paint(patch, ramp(tone, *shades(glaze)), angle=0, relief=-0.3 * front * radius)
    if gloss > 0.5 and form != "bottle" and scene.chance(0.45):
        level = (y - patch.y + 0.2 * front * radius) / height
        garland = np.abs(level - 0.5 - 0.045 * np.sin(np.arcsin(across) * 9)) < 0.018
        scene.paint(patch, "22335e", 0.5 * (garland | (np.abs(np.abs(level - 0.5) - 0.11) < 0.008)))
    scene.paint(
        patch, "fffaf0", gloss * np.exp(-(((across - 0.45 * scene.side) * 8) ** 2) - ((shoulder - 0.4) * 2.5) ** 2)
    )
    if form != "bowl":
        lip = oval(x, y - height, radii[-1], radii[-1] * 0.18)
        scene.fill(lip, shades(glaze)[0])
        scene.line(lip, shades(glaze)[2])


def _ball(scene: Scene, x: float, y: float, radius: float, colour: Colour) -> None:
    scene.model(oval(x, y, radius, radius * scene.between(0.9, 1)), colour, 0.6)
    scene.fill(oval(x + scene.side * radius * 0.35, y - radius * 0.4, radius * 0.14), "fff8e4", 0.7, radius * 0.2)


def _fruit(scene: Scene, kind: str, x: float, y: float, radius: float) -> None:
    colour, tilt = mix(_FRUIT[kind], "c9a63c", scene.between(0, 0.3)), scene.between(-0.5, 0.5)
    _shadow(scene, x, y, radius)
    y -= radius * 0.9
    if kind == "lemons":
        outline = path("-125,0 -100,-25 -65,-85 60,-85 100,-25 128,0 100,25 60,85 -65,85 -100,25 -125,0")
        scene.model(place(outline, x, y, radius, tilt), colour, 0.55)
        return
    stalk = -0.65
    if kind == "pears":
        outline, stalk = path("0,95 85,90 105,0 45,-65 30,-150 -30,-150 -45,-65 -105,0 -85,90 0,95"), -1.45
        scene.model(place(outline, x, y, radius, tilt), colour, 0.55)
    else:
        _ball(scene, x, y, radius, colour)
    if kind != "oranges":
        scene.fill(oval(x - 0.1 * radius, y + 0.15 * radius, 0.45 * radius), "b02f26", 0.35, 0.5 * radius)
        scene.line(place([(0, stalk), (0.1, stalk - 0.35)], x, y, radius, tilt), "4a3418")


def _bouquet(scene: Scene, x: float, y: float, radius: float) -> None:
    leaf = path("0,0 35,-28 100,0 100,0 40,24 0,0")
    for turn in scene.rng.uniform(-3.9, 0.8, 24).tolist():
        reach = radius * scene.between(0.4, 0.9)
        tip = x + reach * math.cos(turn), y + reach * math.sin(turn)
        green = mix("2c4428", "7d9150", scene.between(0, 1))
        scene.line(curve([(x, 0.55), (x, tip[1] + 0.08), tip]), green, 0.004)
        scene.model(place(leaf, *tip, scene.between(0.09, 0.15), turn + scene.between(-0.7, 0.7)), green)
    petals = scene.pick(
        ["f4ead6 e8a5a0 c2352e e6b84a", "eab62c e08a24 f2d66a", "f4ead6 7386c0 a583b8 f0d27a", "f2c4bc f6eee0 c95468"]
    ).split()
    around = np.linspace(0, 2 * np.pi, 60)
    for seed in range(19, -1, -1):  # a sunflower's spiral spreads the blooms evenly
        reach, turn = radius * math.sqrt(seed / 21) * scene.between(0.88, 1.08), seed * 2.4
        bloom_x, bloom_y = x + reach * math.cos(turn), y + 0.82 * reach * math.sin(turn)
        size, double = scene.between(0.048, 0.09) * (1.15 - seed / 40), scene.chance(0.55)
        colour, squash, tilt = scene.pick(petals), scene.between(0.7, 1), scene.between(0, 3)
        for ring in (1, 0.75, 0.5, 0.27) if double else (1,):
            scallop = 1 - (0.22 if double else 0.5) * (
                1 - np.abs(np.sin(around * (3 if double else 5) + scene.between(0, 3)))
            )
            outline = np.column_stack([np.cos(around), np.sin(around) * squash]) * scallop[:, np.newaxis]
            scene.model(
                place(outline, bloom_x, bloom_y, size * ring, tilt), mix(colour, "a8402c", 0.25 * (1 - ring)), 0.35
            )
        if not double:
            scene.fill(oval(bloom_x, bloom_y, size * 0.24), scene.pick(["4a2e14", "c9921e"]))
