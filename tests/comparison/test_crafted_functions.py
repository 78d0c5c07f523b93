"""The global and structure groups, from pixels to likeness."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

from drawn_figures import (
    BLUE,
    CRAFTED,
    GREEN,
    INK,
    PAPER,
    RED,
    YELLOW,
    arc,
    discs,
    flat,
    from_grey,
    jumble,
    likeness,
    noise,
    split,
    stripes,
    strokes,
)
from drawn_people import face, silhouette
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import blur

PICTURES = [*map(jumble, range(12)), flat((0, 0, 0)), flat(RED, (1, 1)), stripes(30), noise(4)]


@cache
def described(descriptor):
    return np.array([values for values in map(descriptor, PICTURES) if values is not None], np.float32)


def soft(picture):
    return Picture(blur(picture.rgb, 5))


def mirrored(picture):
    return Picture(np.hstack([picture.rgb[:, :160], picture.rgb[:, 159::-1]]))


def reflected(picture):
    return Picture(np.vstack([picture.rgb[:160], picture.rgb[159::-1]]))


def turned(picture):
    return Picture(np.vstack([picture.rgb[:160], picture.rgb[159::-1, ::-1]]))


def on_the_left(picture):
    return Picture(np.hstack([picture.rgb[:, :160], flat((128, 128, 128)).rgb[:, 160:]]))


def flipped(picture):
    return Picture(picture.rgb[:, ::-1].copy())


def spots(*places, colour=INK, **style):
    return discs(*((x, y, colour) for x, y in places), **style)


def level(y, left=0.2, right=0.8):
    return [(left, y), (right, y)]


DARK_RED, DARK_BLUE, GREY = (70, 10, 10), (10, 10, 70), (128, 128, 128)
TRIANGLE = ((0.2, 0.55), (0.4, 0.2), (0.6, 0.55))
RAINBOW = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8).repeat(40, 0).repeat(40, 1)
RAMP = np.tile(np.linspace(40, 220, 320), (320, 1))

# For each function: a prototype, a different picture that is alike in that one respect, and one that is not.
CASES = {
    "colours": (split(RED, BLUE), split(BLUE, RED, across=True), split(GREEN, YELLOW)),
    "hues": (flat(RED), flat((140, 25, 22)), flat(BLUE)),
    "saturation": (flat(RED), flat(BLUE), flat(GREY)),
    "palette": (split(RED, BLUE), split(BLUE, RED, 0.2), split(GREEN, YELLOW)),
    "shadow_colour": (split(DARK_RED, PAPER), split(DARK_RED, YELLOW), split(DARK_BLUE, PAPER)),
    "middle_tone_tint": (flat(GREY), flat(PAPER), flat(GREEN)),
    "highlight_colour": (split(INK, YELLOW), split(BLUE, YELLOW), split(INK, PAPER)),
    "accent_colour": (
        spots((0.5, 0.5), colour=RED),
        spots((0.2, 0.2), colour=RED, ground=INK),
        spots((0.5, 0.5), colour=BLUE),
    ),
    "colour_contrast": (split(RED, GREEN), split(GREEN, RED, across=True), split(INK, PAPER)),
    "colour_layout": (split(RED, BLUE), split(RED, BLUE, 0.47), split(BLUE, RED)),
    "warm_and_cool_layout": (split(RED, BLUE), split(YELLOW, BLUE), split(BLUE, RED)),
    "named_colours": (split(RED, BLUE), split((0, 0, 255), (255, 60, 0), across=True), split(DARK_RED, DARK_BLUE)),
    "baroque_colour_traits": (split(INK, RED), split((255, 140, 0), DARK_BLUE), split(PAPER, BLUE)),
    "impressionist_colour_traits": (split(GREY, BLUE), split((0, 0, 160), (180, 180, 180)), split(RED, GREEN)),
    "post_impressionist_colour_traits": (split(RED, (0, 255, 0)), split((0, 230, 90), (255, 140, 0)), flat(INK)),
    "brightness": (split(INK, PAPER), split(PAPER, INK, across=True), flat(PAPER)),
    "contrast": (split(INK, PAPER), split(PAPER, INK, 0.4, across=True), noise(16, amplitude=10)),
    "local_contrast": (noise(4), noise(4, 1), split(INK, PAPER)),
    "edge_sharpness": (
        spots((0.5, 0.5), radius=0.3),
        spots((0.4, 0.4), colour=GREY, radius=0.2),
        soft(spots((0.5, 0.5), radius=0.3)),
    ),
    "light_layout": (split(INK, PAPER), split(BLUE, YELLOW), split(PAPER, INK)),
    "fall_of_light": (from_grey(RAMP), from_grey(RAMP + 30), from_grey(RAMP.T)),
    "complexity": (noise(8), noise(8, 1), split(INK, PAPER)),
    "coarseness": (noise(2), noise(2, 1, 40), noise(20)),
    "granularity": (noise(2), noise(2, 1, 40), noise(20)),
    "smoothness": (noise(2), noise(2, 1, 40), soft(noise(20))),
    "surface_pattern": (stripes(0), stripes(90), noise(1)),
    "spacing_of_marks": (noise(2), noise(2, 1), spots(*TRIANGLE)),
    "edge_directions": (stripes(30), stripes(30, 30), stripes(120)),
    "directionality": (stripes(30), stripes(120), spots(*TRIANGLE)),
    "grain_at_each_scale": (noise(2), noise(2, 1, 40), stripes(45, 23)),
    "fine_against_broad": (noise(2), noise(2, 1, 40), soft(noise(20))),
    "rhythm": (stripes(0, 20), stripes(90, 20), noise(2)),
    "proportions": (flat(RED, (400, 200)), flat(BLUE, (100, 52)), flat(RED, (200, 400))),
    "mirror_symmetry": (mirrored(noise(16)), mirrored(noise(32, 1)), reflected(noise(16))),
    "top_and_bottom_symmetry": (reflected(noise(16)), reflected(noise(32, 1)), mirrored(noise(16))),
    "rotational_symmetry": (turned(noise(16)), turned(noise(32, 1)), mirrored(noise(16))),
    "centre_of_mass": (spots((0.3, 0.3)), spots((0.3, 0.3), colour=RED, radius=0.12), spots((0.7, 0.7))),
    "spread_of_mass": (spots((0.2, 0.6), (0.6, 0.2)), spots((0.4, 0.8), (0.8, 0.4)), spots((0.2, 0.2), (0.6, 0.6))),
    "detail_layout": (on_the_left(noise(4)), on_the_left(stripes(0)), flipped(on_the_left(noise(4)))),
    "direction_layout": (mirrored(stripes(45)), mirrored(stripes(45, 30)), mirrored(stripes(135))),
    "diagonals": (mirrored(stripes(40)), mirrored(stripes(55)), mirrored(stripes(140))),
    "horizon": (
        split(BLUE, GREEN, 0.7, across=True),
        split(PAPER, INK, 0.7, across=True),
        split(BLUE, GREEN, 0.3, across=True),
    ),
    "upright_divisions": (split(BLUE, GREEN, 0.7), split(PAPER, INK, 0.7), split(BLUE, GREEN, 0.3)),
    "central_figure": (
        spots((0.5, 0.5), colour=GREY, ground=INK, radius=0.25),
        spots((0.5, 0.5), colour=PAPER, ground=GREY, radius=0.25),
        spots((0.5, 0.5), radius=0.25),
    ),
    "background": (spots((0.5, 0.5)), spots((0.5, 0.5), colour=RED, radius=0.3), spots((0.5, 0.5), ground=BLUE)),
    "emotional_tone": (flat((200, 100, 100)), flat((114, 114, 214)), flat(INK)),
    "prevailing_hue": (flat(RED), flat(DARK_RED), flat(GREEN)),
    "colourfulness": (flat(RED), flat(BLUE), Picture(RAINBOW)),
    "texture_of_colour": (noise(4), noise(4, 1), flat(GREY)),
    "static_and_dynamic_lines": (strokes(level(0.3)), strokes(level(0.8, 0.3)), strokes([(0.3, 0.1), (0.7, 0.5)])),
    "rule_of_thirds": (
        spots((0.5, 0.5), colour=RED, radius=0.3),
        spots((0.5, 0.5), colour=RED, radius=0.3, ground=INK),
        spots((0.5, 0.5), colour=BLUE, radius=0.3),
    ),
    "faces_and_skin": (face(), face(0.35, 0.4, 0.22), silhouette()),
    "standing_figures": (silhouette(), silhouette(0.55, 0.55), face()),
    "axis_of_symmetry": (mirrored(noise(16)), mirrored(noise(16, 1)), reflected(noise(16))),
    "centres_of_rotation": (turned(noise(16)), turned(noise(16, 1)), mirrored(noise(16))),
    "radial_symmetry": (spots((0.25, 0.25)), spots((0.25, 0.25), colour=PAPER, ground=BLUE), spots((0.75, 0.75))),
    "look_of_focal_points": (
        spots((0.3, 0.3), colour=RED),
        spots((0.7, 0.7), colour=RED),
        spots((0.3, 0.3), colour=BLUE),
    ),
    "form_of_focal_points": (
        spots((0.3, 0.3)),
        spots((0.7, 0.7), colour=BLUE),
        spots((0.3, 0.3), colour=PAPER, ground=INK),
    ),
    "place_of_focal_points": (spots((0.3, 0.3)), spots((0.3, 0.3), colour=RED), spots((0.7, 0.7))),
    "constellation_of_focal_points": (
        spots(*TRIANGLE),
        spots((0.3, 0.8), (0.55, 0.36), (0.8, 0.8)),
        spots((0.2, 0.2), (0.4, 0.55), (0.6, 0.2)),
    ),
    "spread_of_attention": (spots((0.3, 0.3)), spots((0.3, 0.3), colour=RED), spots((0.7, 0.7))),
    "direction_of_lines": (strokes(level(0.3)), strokes(level(0.8, 0.5)), strokes([(0.3, 0.1), (0.7, 0.5)])),
    "length_of_lines": (strokes(level(0.3)), strokes([(0.5, 0.2), (0.5, 0.8)]), strokes(level(0.3, 0.4, 0.6))),
    "curvature_of_lines": (
        strokes(arc(0.5, 0.5, 0.3, 55, 125)),
        strokes(arc(0.4, 0.9, 0.3, 55, 125)),
        strokes(arc(0.5, 0, 0.3, 235, 305)),
    ),
    "place_of_lines": (strokes(level(0.2)), strokes(level(0.23, 0.25, 0.75)), strokes(level(0.8))),
    "web_of_lines": (strokes(level(0.2)), strokes(level(0.23, 0.25, 0.75)), strokes(level(0.8))),
    "amount_of_hatching": (stripes(45, 7), stripes(135, 7), noise(2)),
    "slant_of_hatching": (stripes(45, 7), on_the_left(stripes(45, 9)), stripes(135, 7)),
}


@pytest.mark.parametrize("name", CRAFTED)
def test_a_function_sees_the_likeness_that_it_is_named_for(name):
    prototype, alike, unlike = CASES[name]

    assert likeness(name, prototype, alike) > 0.4
    assert likeness(name, prototype, unlike) < 0.1


@pytest.mark.parametrize("name", CRAFTED)
def test_likeness_is_bounded_mutual_and_one_for_a_picture_with_itself(name):
    values = described(CRAFTED[name].descriptor)

    found = CRAFTED[name].compare(values, values)

    assert np.abs(found).max() <= 1 + 1e-5
    np.testing.assert_allclose(found, found.T, atol=1e-5)
    np.testing.assert_allclose(np.diag(found), 1, atol=1e-5)


@pytest.mark.parametrize("name", CRAFTED)
def test_a_pair_scores_the_same_in_any_batch(name):
    function = CRAFTED[name]
    values = described(function.descriptor)

    alone = [function(values[:1], other[np.newaxis])[0, 0] for other in values]

    np.testing.assert_allclose(function(values, np.tile(values, (5, 1)))[0], np.tile(alone, 5), atol=1e-6)
    assert function(values, values[:0]).shape == (len(values), 0)


@pytest.mark.parametrize("name", [name for name, function in CRAFTED.items() if function.matches])
def test_a_picture_matches_itself_part_for_part(name):
    values = described(CRAFTED[name].descriptor)[0]

    found = CRAFTED[name].matches(values, values)

    assert found
    assert all(match.prototype == match.picture and match.quality == 1 for match in found)


def test_focal_points_are_paired_by_their_colour():
    function = CRAFTED["look_of_focal_points"]
    pictures = discs((0.3, 0.3, RED), (0.7, 0.7, BLUE)), discs((0.3, 0.3, BLUE), (0.7, 0.3, RED))

    found = function.matches(*map(function.descriptor, pictures))

    pairs = sorted((*match.prototype[:2], *match.picture[:2]) for match in found)
    np.testing.assert_allclose(pairs, [(0.3, 0.3, 0.7, 0.3), (0.7, 0.7, 0.3, 0.3)], atol=0.04)


def test_lines_are_paired_by_their_direction():
    function = CRAFTED["direction_of_lines"]
    pictures = strokes(level(0.1), [(0.2, 0.3), (0.2, 0.9)]), strokes(level(0.9), [(0.8, 0.1), (0.8, 0.7)])

    found = function.matches(*map(function.descriptor, pictures))

    pairs = sorted((*match.prototype.middle, *match.picture.middle) for match in found)
    np.testing.assert_allclose(pairs, [(0.2, 0.6, 0.8, 0.4), (0.5, 0.1, 0.5, 0.9)], atol=0.03)


def test_the_manual_lists_every_function():
    manual = (Path(__file__).parents[2] / "docs" / "functions.md").read_text(encoding="utf-8")

    assert [name for name in CRAFTED if f"`{name}`" not in manual] == []
