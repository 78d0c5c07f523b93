"""The colour names and the twelve traits."""

import colorsys

import numpy as np
import pytest

from drawn_figures import BLUE, RED, flat, jumble, split
from ladeca.descriptors.colour_names import NAMES, colour_names, name_pixels, pixels_named, swatches
from ladeca.descriptors.colour_traits import TRAITS, names_behind, traits_of
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import Column, encode
from ladeca.errors import LadecaError

BANDS = {(0, 0, 0): 30, (100, 60, 20): 20, (128, 128, 128): 15, (90, 120, 170): 15, (255, 255, 0): 10, (0, 255, 0): 10}


def banded(bands):
    column = np.repeat(np.array(list(bands), np.uint8), list(bands.values()), axis=0)
    return Picture(np.tile(column[:, np.newaxis], (1, 100, 1)))


def name_of(rgb):
    return NAMES[name_pixels(np.array(rgb, np.uint8))]


def stored_traits(picture):
    column = Column.of(colour_names.key, [encode(colour_names, colour_names(picture))])
    return dict(zip(TRAITS, traits_of(column.values())[0], strict=True))


def plain_name(rgb):
    """The rules, one by one, on the standard library's HSL."""
    turns, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in rgb))
    degrees, lightness, saturation = round(360 * turns, 9), round(100 * lightness, 9), round(100 * saturation, 9)
    if lightness <= 20:
        return "black"
    if saturation <= 20:
        greys = {40: "dark_grey", 60: "grey", 80: "light_grey", 100: "white"}
        return next(name for limit, name in greys.items() if lightness <= limit)
    hues = {20: "red", 50: "orange", 80: "yellow", 160: "green", 200: "turquoise", 260: "blue", 297: "purple"}
    hue = next(name for limit, name in (hues | {335: "pink", 360: "red"}).items() if degrees <= limit)
    return ("dark_" if lightness <= 40 else "light_" if lightness > 55 else "pale_" if saturation <= 50 else "") + hue


@pytest.mark.parametrize(
    ("rgb", "name"),
    [
        ((0, 0, 100), "black"),
        ((51, 51, 51), "black"),
        ((102, 102, 102), "dark_grey"),
        ((180, 180, 180), "light_grey"),
        ((0, 0, 255), "blue"),
        ((255, 0, 255), "pink"),
        ((100, 60, 20), "dark_orange"),
        ((90, 120, 170), "pale_blue"),
        ((255, 240, 150), "light_yellow"),
    ],
)
def test_a_colour_has_its_name(rgb, name):
    assert name_of(rgb) == name


def test_the_table_agrees_with_the_rules():
    on_limits = np.mgrid[0:256:17, 0:256:17, 0:256:17].reshape(3, -1).T  # round numbers often lie exactly on a limit
    colours = np.vstack([on_limits, np.random.default_rng(0).integers(0, 256, (10_000, 3))]).astype(np.uint8)

    found = [NAMES[place] for place in name_pixels(colours)]

    assert found == [plain_name(rgb) for rgb in colours.tolist()]
    assert len(set(found)) == 37


def test_the_traits_of_six_bands_of_colour():
    expected = [0.5, 0.7, 0.8, 1 / 6, 6 / 11, 6 / 37, 1 / 6, 0.15, 0.2, 0.3, 4 / 15, 0.3]

    assert list(stored_traits(banded(BANDS)).values()) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("pixels", "names", "bluish"), [(1, 1, 0), (2, 2, 0.5)])
def test_a_name_is_present_from_two_pixels_on(pixels, names, bluish):
    picture = flat(RED, (100, 100))
    picture.rgb[0, :pixels] = BLUE

    traits = stored_traits(picture)

    assert (traits["qcds"], traits["bluish"]) == (names / 37, bluish)
    assert len(swatches(picture)) == names


def test_yellow_and_blue_together_stop_at_one():
    assert stored_traits(banded({(255, 255, 0): 90, (0, 0, 255): 10}))["yellow_blue"] == 1  # 0.9, and one name of two


def test_pixels_are_averaged_before_they_are_named():
    rgb = np.zeros((200, 400, 3), np.uint8)
    rgb[:, ::2] = 255

    assert [swatch.name for swatch in swatches(Picture(rgb))] == ["grey"]


def test_the_palette_has_the_commonest_name_first_in_the_pictures_own_colour():
    palette = swatches(split(RED, (90, 120, 170), 0.25))

    assert [(s.label, s.share, s.hex) for s in palette] == [
        ("pale blue", 0.75, "#5a78aa"),
        ("vivid red", 0.25, "#c81e1e"),
    ]


def test_every_swatch_has_the_name_that_it_stands_for():
    for swatch in swatches(jumble(3)):
        assert name_of(swatch.rgb) == swatch.name


def test_the_pixels_behind_a_trait_are_those_that_it_counts():
    picture = banded(BANDS)

    assert np.flatnonzero(pixels_named(picture, ["pale_blue"]).all(axis=1)).tolist() == list(range(65, 80))
    for trait in ("darkness", "contrast", "greyish", "vividness", "warmth", "red_green"):
        assert pixels_named(picture, names_behind(trait)).mean() == pytest.approx(stored_traits(picture)[trait])


def test_an_unknown_name_gets_the_nearest_known_one():
    with pytest.raises(LadecaError, match="Did you mean “dark_grey”"):
        names_behind("dark_gray")
