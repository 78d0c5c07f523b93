import numpy as np
import pytest

from drawn_figures import BLUE, INK, PAPER, RED, discs, flat, from_grey, noise, split, stripes
from ladeca.descriptors import colour, composition, planes, tone
from ladeca.descriptors.picture import Picture


def test_pure_red_has_its_published_cielab_value_and_hue():
    red = flat((255, 0, 0))

    assert planes.lab(red)[0, 0] == pytest.approx([53.24, 80.09, 67.20], abs=0.3)
    assert colour.hue_histogram(red).argmax() == 2  # atan2(67.2, 80.1) is 40 degrees, and bins are 20 apart


def test_grey_falls_in_the_bin_without_hue():
    assert colour.hue_histogram(noise(8))[-1] == pytest.approx(1, abs=1e-3)


def test_brightness_shares_are_areas():
    shares = tone.brightness_histogram(split((0, 0, 0), (255, 255, 255), 0.25)) ** 2

    assert (shares[0], shares[-1]) == pytest.approx((0.25, 0.75), abs=0.04)


def test_the_palette_holds_each_colour_with_its_area():
    rows = colour.main_colours(split(RED, BLUE, 0.25)).reshape(colour.PALETTE, 4)
    is_red = np.abs(rows[:, 1:] - planes.colours(flat(RED))[0, 0]).max(axis=1) < 0.1

    assert (rows[is_red, 0] ** 2).sum() == pytest.approx(0.25, abs=0.04)


def test_a_small_vivid_spot_is_the_accent():
    roles = colour.colour_roles(discs((0.5, 0.5, RED), radius=0.08))

    assert roles[colour.ACCENT] == pytest.approx(planes.colours(flat(RED))[0, 0], abs=0.04)


def test_mirrored_halves_are_symmetric_in_that_direction_only():
    half = noise(16).rgb[:, :160]
    found = composition.symmetries(Picture(np.hstack([half, half[:, ::-1]])))

    assert found[composition.LEFT_RIGHT][0] == pytest.approx(1, abs=0.01)
    assert found[composition.TOP_BOTTOM][0] == pytest.approx(0.5, abs=0.15)


def test_a_ramp_is_the_negative_of_its_mirror_image():
    found = composition.symmetries(from_grey(np.tile(np.linspace(60, 200, 320), (320, 1))))

    assert (found[composition.LEFT_RIGHT][0], found[composition.TOP_BOTTOM][0]) == pytest.approx((0, 1), abs=0.01)


def test_the_centre_of_mass_is_at_a_lone_disc():
    found = composition.masses(discs((0.25, 0.7, INK)))

    assert found[composition.CENTRE] == pytest.approx([0.25, 0.7, 0.25, 0.7], abs=0.02)


@pytest.mark.parametrize("band", [3, 9])
def test_a_horizon_is_found_at_its_height(band):
    found = composition.divisions(split(BLUE, PAPER, (band + 0.5) / composition.BANDS, across=True))

    assert found[composition.LEVELS].argmax() == band
    assert found[composition.UPRIGHTS].max() < 0.01


def test_each_zone_has_its_own_direction():
    gable = Picture(np.hstack([stripes(45).rgb[:, :160], stripes(135).rgb[:, 160:]]))
    favourites = composition.direction_grid(gable).reshape(4, 4, 8).argmax(axis=2)

    assert favourites.tolist() == [[2, 2, 6, 6]] * 4  # bins are 22.5 degrees apart
