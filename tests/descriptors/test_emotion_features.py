"""The descriptors behind the emotion features, on figures whose values follow from how they are drawn."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import pywt
from PIL import Image

from drawn_figures import INK, PAPER, discs, flat, from_grey, noise, split, stripes, strokes
from drawn_people import SKIN, face, silhouette
from ladeca.comparison.registry import functions
from ladeca.descriptors import affect, people, symmetry
from ladeca.descriptors.picture import Picture
from ladeca.sources.records import Record

RED, GREEN, CYAN = (255, 0, 0), (0, 255, 0), (0, 255, 255)


def test_pure_green_has_full_saturation_its_luma_and_a_hue_of_120_degrees():
    hue = [0.5 + np.cos(np.radians(120)) / 2, 0.5 + np.sin(np.radians(120)) / 2]

    assert affect.mean_colour(flat(GREEN)) == pytest.approx([1, 0.7152, *hue, *hue], abs=1e-3)


def test_opposite_hues_cancel_unless_the_more_saturated_counts_for_more():
    weighted, _, plain, _ = 2 * affect.mean_colour(split(RED, (170, 255, 255)))[affect.HUES] - 1

    assert plain == pytest.approx(0, abs=0.02)
    assert weighted == pytest.approx((1 - 1 / 3) / (1 + 1 / 3), abs=0.02)


def test_feelings_follow_the_papers_equations():
    assert affect.feelings(np.array([[0.5, 1.0]]))[0] == pytest.approx([0.69 + 0.11, -0.31 + 0.30, 0.76 + 0.16])


def test_each_further_colour_lowers_the_concentration():
    many = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8).repeat(40, 0).repeat(40, 1)

    one, two, all_ = (affect.colour_concentration(p)[0] for p in (flat(RED), split(RED, CYAN), Picture(many)))

    assert one > two > all_ > 0


def test_details_are_those_of_a_haar_transform():
    picture = noise(4)
    _, *levels = pywt.wavedec2(picture.shared(affect.channels).brightness, "haar", level=3)

    for level, (found, bands) in enumerate(zip(affect.haar_details(picture)[2], levels[::-1], strict=True), 1):
        np.testing.assert_allclose(found, np.linalg.norm(bands, axis=0) / 2**level, atol=1e-3)


def test_co_occurrence_of_a_flat_picture_and_of_alternating_columns():
    columns = from_grey(np.tile([0, 0, 255, 255], (224, 56)))  # one pixel wide at half size
    # Half of the pairs lie along a column and are equal. The others differ by all 7 levels.
    contrast, correlation, energy, homogeneity = 49 / 2, 0, 4 / 16, (1 + 1 / 8) / 2

    assert affect.channel_textures(flat(GREEN))[affect.NEIGHBOURS] == pytest.approx([0, 1, 1, 1] * 3)
    expected = [contrast**0.5 / 4, 0.5 + correlation / 2, energy, homogeneity]
    assert affect.channel_textures(columns)[-4:] == pytest.approx(expected, abs=0.01)


def test_reds_on_both_sides_of_zero_degrees_make_no_texture_of_hue():
    across_zero, red_and_cyan = (split(first, second) for first, second in (((255, 9, 0), (255, 0, 9)), (RED, CYAN)))

    assert affect.channel_textures(across_zero)[affect.NEIGHBOURS][0] == 0
    assert affect.channel_textures(red_and_cyan)[affect.NEIGHBOURS][0] > 0


def test_the_inner_rectangle_has_its_own_colour_and_a_ninth_of_an_even_texture():
    assert affect.inner_rectangle(discs((0.5, 0.5, RED), radius=0.3))[:4] == pytest.approx(
        [1, 0.5, 1, 0.2126], abs=0.01
    )
    assert affect.inner_rectangle(noise(2))[-1] ** 2 == pytest.approx(1 / 9, abs=0.015)


def test_lines_are_static_near_an_axis_and_dynamic_elsewhere():
    upright, at_30_degrees = [(0.1, 0.2), (0.1, 0.8)], [(0.3, 0.7), (0.3 + 0.4 * 0.75**0.5, 0.5)]

    static, dynamic = affect.line_slopes(strokes(upright, at_30_degrees)).reshape(2, 4)

    assert static[:3] == pytest.approx([1, 0, 0.6], abs=0.04)
    assert dynamic[:3] == pytest.approx([1 / 3, 1 / 3, 0.4], abs=0.04)


def test_a_face_is_found_where_it_is_drawn_from_any_thread():
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(people.faces, [face(0.35, 0.4, 0.22), face(), stripes(30)]))

    assert [box.point(0.5, 0.5) for box in found[0]] == [pytest.approx((0.35, 0.4), abs=0.03)]
    assert [len(boxes) for boxes in found] == [1, 1, 0]


def test_skin_is_measured_by_its_share():
    assert people.face_and_skin_areas(split(SKIN, CYAN, 0.25)) ** 2 == pytest.approx([0, 0, 0.25, 0], abs=0.01)


def test_a_figure_is_found_where_it_stands():
    first, *others = people.figure_boxes(silhouette(0.3)).reshape(people.FIGURES, people.COLUMNS)
    score, left, top, right, bottom = first

    assert score > 0.9
    assert ((left + right) / 2, top, bottom) == pytest.approx((0.3, 0.2, 0.8), abs=0.04)
    assert not np.any(others)


def on_grey(patch, left, top, degrees=0):
    image = Image.new("RGB", (320, 320), (128, 128, 128))
    image.paste(Image.fromarray(patch), (left, top))
    return Picture(np.array(image.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=(128, 128, 128))))


@pytest.mark.parametrize("degrees", [0, 30, 90])
def test_the_mirror_axis_is_found_off_centre_and_at_any_angle(degrees):
    half = noise(10).rgb[:160, :70]
    picture = on_grey(np.hstack([half, half[:, ::-1]]), 50, 80, degrees)  # its axis lies 40 pixels from the middle

    _, votes, offset, *direction = symmetry.mirror_axis(picture)

    assert votes**2 > 0.5
    assert offset == pytest.approx(40 / np.hypot(160, 160), abs=0.01)
    doubled = np.radians(2 * degrees)
    assert direction == pytest.approx([0.5 + np.cos(doubled) / 2, 0.5 + np.sin(doubled) / 2], abs=0.02)


def test_the_centre_of_rotation_is_found():
    half = noise(10).rgb[:70, :140]
    picture = on_grey(np.vstack([half, half[::-1, ::-1]]), 26, 122)

    votes, _, *place = symmetry.rotation_centres(picture)[:4]

    assert votes**2 > 1 / 3
    assert place == pytest.approx([0.3, 0.6], abs=0.01)


def test_a_disc_is_radially_symmetric_and_a_straight_edge_is_not():
    disc = symmetry.radial_map(discs((0.75, 0.25, INK))).reshape(6, 6)

    assert np.unravel_index(disc.argmax(), disc.shape) == (1, 4)
    assert disc.max() > 2 * symmetry.radial_map(split(INK, PAPER)).max()


@pytest.mark.parametrize(("name", "column"), [("same_genre", "Genre"), ("same_style", "Art style")])
def test_genre_and_style_are_read_by_their_heading_whatever_the_spelling(name, column):
    function = functions()[name]
    codes = np.array([function.descriptor(Record(({column: v},), {})) for v in ("Ukiyo-e", "ukiyo_e", "Rococo")])

    assert function(codes[:1], codes).tolist() == [[1, 1, -1]]
    assert function.descriptor(Record(({column: "", "title": "Rococo"},), {})) is None


def test_only_the_cheap_groups_run_for_every_picture():
    costly = ["faces_and_skin", "standing_figures", "axis_of_symmetry", "centres_of_rotation", "radial_symmetry"]

    assert all(functions()[name].extra for name in costly)
