"""Heads: a profile in the manner of the Quattrocento, a long-necked sitter, a face built of colours."""

from functools import partial

import numpy as np

from ladeca_app.demo.colours import mix, ramp, shades
from ladeca_app.demo.outdoors import ground, hills, sky
from ladeca_app.demo.scene import Motif, Scene, oval, path, place, rectangle
from ladeca_app.demo.still_lifes import backdrop

_DRESS = {"red": "a3322a", "blue": "2f4c7c", "green": "3d5f48", "black": "2a272c", "ochre": "bd8a36"}
_SKIN = ["efcba4", "e9bd92", "e2ac7e", "f0d4b6", "c48c60", "96623f"]
_HAIR = ["2b201c", "51301e", "93481f", "bd8e48"]


def head(scene: Scene) -> Motif:
    return scene.pick([_sitter, _sitter, _mask])(scene)


def profile(scene: Scene) -> Motif:
    put = partial(
        place, x=scene.width / 2, y=scene.between(0.38, 0.42), size=scene.between(0.95, 1.1), facing=scene.side
    )
    dress, skin, hair, lady = scene.pick(list(_DRESS)), scene.pick(_SKIN), scene.pick(_HAIR), scene.chance(0.6)
    outside = scene.light.name in ("noon", "dawn")
    if outside:
        sky(scene, 0.8)
        hills(scene, 0.8, 0.2)
        ground(scene, 0.78 + 0.02 * scene.noise(scene.x * 2, 0, 0.2))
        scene.paint(scene.band(), "30505c", 0.42)
    else:
        backdrop(scene, scene.pick(["27423e", "2a3550", "33302a", "4d6c80"]))
    nose, bridge, chin = scene.between(19, 20.6), scene.between(16.4, 17.2 if lady else 18.6), scene.between(15.6, 17)
    face = path(
        f"-2,-23 9,-22 14.5,-15 16.3,-7 15.2,-3.6 {bridge},0.5 {nose},4.6 {nose - 0.6},6.6 16.2,7.2 "
        f"16.3,8.8 17.6,10.4 15.6,11.4 15.6,11.4 17.2,12.4 15,14.2 {chin},17 14.5,19.8 9,19.4 5,21.5 5.5,30 "
        "12,40 14,46 -18,44 -10,30 -7,18 -10,8 -17,-4 -14,-19 -2,-23"
    )
    patch = scene.model(put(face), skin, 0.24)
    for outline, colour, opacity, blur in (
        (path("-3,5 0,15 9,20 6,24 -2,21 -5,10"), shades(skin)[1], 0.65, 0.018),
        (oval(0.08, 0.065, 0.04), "d0604e", 0.3, 0.045),
        (oval(0.115, -0.03, 0.028, 0.017), shades(skin)[1], 0.5, 0.016),
    ):
        scene.fill(put(outline), colour, opacity, blur)
    scene.stroke(put(face[8:165]), "4a2418", 0.001, 0.45)
    scene.fill(
        put(path("16.9,9.9 17.1,10.7 15.8,11.4 16.8,12.3 15.6,13.3 12.8,11.5 12.8,11.5 16.9,9.9")),
        mix(skin, "a8322c", 0.65),
    )
    scene.fill(put(path("8.6,-2 11,-3.5 13.2,-2.8 13.2,-2.8 12.9,-0.9 12.9,-0.9 8.6,-2")), mix(skin, "efe6d6", 0.6))
    scene.fill(put(oval(0.122, -0.02, 0.006, 0.008)), "4a3628")
    for stroke, strength in (
        ("8.2,-1.9 11,-3.7 13.6,-2.8", 0.9),
        ("7.5,-5.2 11.5,-7 14.8,-5.6", 0.35),
        ("15.4,4.4 14.2,6 16.6,6.4", 0.35),
        ("12.6,11.6 14,11.2 15.8,11.4", 0.7),
    ):
        scene.stroke(put(path(stroke)), "45241a", 0.002, strength)
    gown = (
        "-12,31 -12,31 -2,39 13,40 13,40 23,53 25,70 -30,70 -28,46 -12,31"
        if lady
        else "-9,22 -9,22 7,26 7,26 8,32 22,46 26,70 -31,70 -29,42 -11,30 -9,22"
    )
    scene.model(put(path(gown)), _DRESS[dress], 0.4, 1.45, 0.07)
    patch = scene.model(
        put(path("-20,70 -23,50 -12,40 0,47 4,70")), scene.pick(["b88a3c", _DRESS[dress]]), 0.5, 1.3, 0.08
    )
    scene.paint(patch, "e2c070", 0.4 * (np.sin(patch.x * 130) * np.sin(patch.y * 110) > 0.55))
    scene.line(put(path("-12,31 -2,39 13,40" if lady else "-9,22 0,24 7,26")), "ecdfc0", 0.009)
    if lady:
        scene.model(put(oval(-0.19, -0.08, 0.085, 0.1)), hair, 0.6, 1, 0.1)
        scene.model(
            put(path("11,-20.5 11,-20.5 2,-27 -15,-23 -20,-6 -14,9 -7,13 -5,4 2,1 3,-11 11,-20.5")),
            hair,
            0.55,
            -0.6 * scene.side,
            0.1,
        )
        scene.line(put(path("4,-23.5 -7,-16 -13,-4 -13,7")), _DRESS[dress], 0.014)
        for x, y in [*path("4,-23.5 -7,-16 -13,-4 -13,7")[4:-3:2], *path("-7.5,24 -2,28 6,29.5")[4:-3:2]]:
            scene.model(put(oval(x, y, 0.008)), "f8f2e4")
    else:
        scene.model(
            put(path("14,-14 14,-14 -2,-24 -17,-17 -21,2 -19,17 -6,18 1,10 2,-6 9,-10 14,-14")), hair, 0.5, 1.5, 0.1
        )
        scene.model(
            put(path("15.5,-14 15.5,-14 16,-30 0,-34 -18,-29 -19.5,-9 -19.5,-9 -2,-14 15.5,-14")),
            scene.pick(["b3352a", "b3352a", "2c2a2e"]),
            0.45,
            0.1,
        )
    return Motif(
        f"Profile of a {'lady' if lady else 'young man'} in {dress}" + " before a landscape" * outside,
        ("profile", "portrait"),
        f" in {dress}",
    )


def _sitter(scene: Scene) -> Motif:
    dress, skin, hair, hand = scene.pick(list(_DRESS)), scene.pick(_SKIN), scene.pick(_HAIR), scene.pick([-1, 1])
    wall, x = scene.pick(["7f9c9a", "a8623c", "b9a070", "5f7486", "7a3a30"]), scene.width / 2
    backdrop(scene, wall)
    scene.fill(
        rectangle(x + hand * scene.between(0.1, 0.25), 0, x + hand, 1), mix(wall, "2a1c18", 0.6), 0.7, angle=1.57
    )
    body = partial(place, x=x, y=0.36, facing=hand)
    put = partial(
        place,
        x=x + 0.015 * hand,
        y=0.34,
        size=scene.between(1, 1.12),
        tilt=hand * scene.between(0.04, 0.2),
        facing=hand,
    )
    slim = scene.between(0.84, 1)
    put = partial(put, facing=hand * slim)
    style, ink = scene.pick(["bun", "bob", "hat"]), mix(skin, "38180f", 0.75)
    locks = (
        "0,-24 15,-21 18,0 18,17 0,15 -19,17 -18,0 -15,-21 0,-24"
        if style == "bob"
        else "0,-24 14,-20 16,-3 10,8 -12,8 -16,-3 -14,-20 0,-24"
    )
    scene.model(put(path(locks)), hair, 0.4, 1.5, 0.07)
    if style == "bun":
        scene.model(put(oval(-0.02, -0.24, 0.075, 0.05)), hair, 0.5, 0.3, 0.07)
    scene.model(body(path("-7,5 -6,22 -9,32 -22,39 0,56 20,39 7,32 5,22 7,5")), skin, 0.35, 1.5)
    scene.fill(put(oval(0, 0.195, 0.05, 0.03)), shades(skin)[1], 0.6, 0.02)
    dip = scene.between(40, 54)
    gown = body(
        path(f"-10,32 -10,32 -7,{dip - 4} 0,{dip} 6,{dip - 4} 9,32 9,32 24,39 30,56 32,75 -34,75 -32,56 -26,39 -10,32")
    )
    scene.model(gown, _DRESS[dress], 0.4, 1.4, 0.06)
    scene.stroke(gown[8:48], "ece2cc" if scene.chance(0.6) else ink, scene.between(0.008, 0.03))
    face = put(path("0,-19 11,-17 13,-2 10.5,11 3.5,19.5 -2.5,19.5 -10.5,11 -13,-2 -11,-17 0,-19"))
    scene.model(face, skin, 0.24, 1.2)
    scene.stroke(face, ink, 0.003, 0.6)
    iris, brow = scene.pick(["6f9096", "3a2c26", "5f7466"]), scene.between(-8.4, -6.6)
    for eye in (-1, 1):
        scene.fill(put(oval(0.07 * eye, 0.06, 0.03, 0.036)), "d2573f", 0.35, 0.035)
        scene.fill(put(oval(0.056 * eye, -0.036, 0.03, 0.016)), shades(skin)[1], 0.4, 0.015)
        almond = put(path("2.8,-2.2 5.5,-4.4 9.2,-2.6 9.2,-2.6 6,-0.9 2.8,-2.2") * (eye, 1))
        scene.fill(almond, mix(iris, skin, 0.3))
        scene.fill(put(oval(0.058 * eye + 0.003, -0.026, 0.01, 0.009)), ink, 0.4)
        scene.stroke(almond[:24], ink, 0.004, 0.85)
        scene.stroke(put(path(f"2,-5.2 5.5,{brow} 10.2,-5.4") * (eye, 1)), hair, 0.003, 0.6)
    scene.fill(put(path("-2,-5 -0.6,2 -1.8,8 1,8.4 0.6,0")), shades(skin)[1], 0.5, 0.008)
    scene.stroke(put(path("2,-5.2 1.4,-1 2.4,5 3.4,8 1,9 -1.2,8.2")), ink, 0.002, 0.55)
    scene.fill(
        put(path("-2.6,12.8 -0.4,10.8 0.7,11.8 1.8,10.8 4,12.8 4,12.8 2,14.8 -0.6,14.8 -2.6,12.8")),
        mix(skin, "a02e28", 0.75),
    )
    scene.stroke(put(path("-2.6,12.6 0.7,13.2 4,12.6")), ink, 0.001, 0.7)
    fringe = (
        "-14,0 -14,0 -12,-10 0,-10.5 12,-11 14,0 14,0"
        if style == "bob"
        else "-13.5,1 -13.5,1 -10,-10 2,-16 2,-16 10,-11 13.5,1 13.5,1"
    )
    scene.model(put(path(fringe + " 15,-17 0,-25 -15,-17 -14,0")), hair, 0.35, 0.7, 0.07)
    if style == "hat":
        brim = path("0,-13 20,-8 30,-13 15,-21 11,-30 -11,-30 -15,-21 -30,-15 -20,-9 0,-13")
        scene.model(put(brim), scene.pick(["26242a", "c9a050"]), 0.4, 0.1)
    return Motif(f"Young woman in {dress}" + " with a hat" * (style == "hat"), ("portrait",), f" in {dress}")


def _mask(scene: Scene) -> Motif:
    chords = [
        "d9763a e8bd5a b83a3c 3f7a78 ecd6b4 35457c",
        "e2b8a0 c9788a 7f96b8 e8d9a8 efe2cc 5a4a78",
        "c4552c d99a3c 6c8a52 8a3048 e6c48c 24485c",
    ]
    *colours, pale, deep = scene.pick(chords).split()
    backdrop(scene, deep)
    put = partial(
        place,
        x=scene.width / 2,
        y=0.47,
        size=min(1, scene.width * 1.3),
        tilt=scene.between(-0.1, 0.1),
        facing=scene.side,
    )
    scene.model(put(rectangle(-0.12, 0.2, 0.12, 0.7)), scene.pick(colours))
    jaw, brow = scene.between(19, 30), scene.between(-24, -15)
    face = put(path(f"0,-40 27,-38 29,-5 {jaw},24 8,41 -8,41 -{jaw},24 -29,-5 -27,-38 0,-40"))
    patch, ink, asleep = scene.model(face, pale, 0.2), "231c2a", scene.chance(0.6)
    scene.paint(
        patch, ramp(patch.y + 0 * patch.x, *colours[:2]), ((patch.x - scene.width / 2) * -scene.side * 14).clip(0, 0.7)
    )
    cheeks = [oval(0.15, 0.1, 0.06, 0.07), np.array([(0.04, 0), (0.26, 0), (0.1, 0.3)]), rectangle(0.08, 0, 0.22, 0.15)]
    for hand in (-1, 1):
        for plane in (path("3,-15 14,-23 25,-15 25,-15 25,-5 25,-5 3,-5 3,-5"), scene.pick(cheeks)):
            scene.fill(put(plane * (hand, 1)), scene.pick(colours), 0.85, 0.012, scene.between(0, 3))
        scene.model(
            put(path("0,-41 0,-41 12,-27 27,-20 29,12 29,12 35,-10 31,-42 0,-44") * (hand, 1)),
            scene.pick([ink, *colours]),
            angle=hand,
        )
        scene.stroke(put(path(f"2,-14 13,{brow} 25,-14") * (hand, 1)), ink, 0.016)
        scene.stroke(
            put(path("5,-6 14,-2 24,-6" if asleep else "6,-5 14,-12 23,-6 23,-6 14,-1 6,-5") * (hand, 1)), ink, 0.014
        )
        if not asleep:
            scene.fill(put(oval(0.145 * hand, -0.062, 0.03)), ink)
    scene.fill(put([(0.02, -0.14), (0.02, 0.16), (-0.055, 0.16)]), scene.pick(colours), angle=1.5)
    scene.line(put([(0.02, -0.14), (0.02, 0.165), (-0.055, 0.165)]), ink, 0.011)
    scene.fill(put(path("-8,25 0,22 8,25 8,25 0,32 -8,25")), "b22e30")
    scene.line(put([(-0.085, 0.253), (0.085, 0.253)]), ink, 0.008)
    scene.stroke(face[12:-12], ink, 0.016, 0.85)
    return Motif("Head with closed eyes" if asleep else "Head with open eyes", ("mask",))
