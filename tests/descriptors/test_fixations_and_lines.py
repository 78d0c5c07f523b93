import numpy as np
import pytest

from drawn_figures import INK, RED, arc, discs, noise, strokes
from ladeca.descriptors import fixations, lines
from ladeca.descriptors.picture import Picture


def fixations_of(picture):
    return fixations.fixations(picture).reshape(fixations.COUNT, -1)


def lines_of(picture):
    rows = lines.line_elements(picture).reshape(lines.COUNT, -1)
    return rows[rows[:, lines.WEIGHT] > 0]


def degrees_of(line):
    cosine, sine = line[lines.DIRECTION] - 0.5
    return np.degrees(np.arctan2(sine, cosine)) / 2 % 180


def test_the_gaze_goes_to_the_strongest_spot_and_then_moves_on():
    found = fixations_of(discs((0.3, 0.3, (150, 150, 150)), (0.7, 0.3, INK), (0.3, 0.7, (90, 90, 90))))

    np.testing.assert_allclose(found[:3, fixations.PLACE], [(0.7, 0.3), (0.3, 0.7), (0.3, 0.3)], atol=0.04)


def test_colour_alone_catches_the_eye():
    found = fixations_of(discs((0.35, 0.6, RED), ground=(100, 100, 100)))

    assert found[0, fixations.PLACE] == pytest.approx([0.35, 0.6], abs=0.04)


def test_bare_ground_gets_no_fixation():
    found = fixations_of(discs((0.4, 0.4, INK)))
    places = found[found[:, fixations.WEIGHT] > 0, fixations.PLACE]

    assert np.abs(places - 0.4).max() < 0.1


def test_a_larger_figure_gets_a_larger_fixation():
    def first_fixation(radius):
        figure = discs((0.5, 0.5, INK), radius=radius).rgb == INK
        return fixations_of(Picture(np.where(figure, noise(4).rgb, np.uint8(235))))[0]

    small, large = first_fixation(0.04), first_fixation(0.2)

    assert small[fixations.RADIUS] < large[fixations.RADIUS]


@pytest.mark.parametrize("size", [(320, 320), (480, 240), (240, 480)])
def test_a_stroke_is_one_straight_line_with_its_true_direction_and_length(size):
    (line,) = lines_of(strokes([(0.2, 0.7), (0.8, 0.3)], size=size))
    across, up = 0.6 * size[0], 0.4 * size[1]

    assert degrees_of(line) == pytest.approx(np.degrees(np.arctan2(up, across)), abs=2)
    assert 1.5 * line[lines.LENGTH] == pytest.approx(np.hypot(across, up) / np.sqrt(size[0] * size[1]), abs=0.05)
    assert line[lines.MIDDLE] == pytest.approx([0.5, 0.5], abs=0.02)
    assert line[lines.BOW] == pytest.approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize(("first", "way"), [(60, (0, 1)), (240, (0, -1)), (-30, (1, 0))])
def test_an_arc_bows_by_its_sagitta(first, way):
    (line,) = lines_of(strokes(arc(0.5, 0.5, 0.35, first, first + 60)))
    sagitta = np.tan(np.radians(60 / 4)) / 2  # over the chord

    assert line[lines.BOW] - 0.5 == pytest.approx(sagitta * np.array(way), abs=0.025)


def test_a_corner_ends_a_line_and_the_longer_arm_leads():
    long, short = lines_of(strokes([(0.2, 0.1), (0.2, 0.8), (0.5, 0.8)]))

    assert degrees_of(long) == pytest.approx(90, abs=3)
    assert abs(degrees_of(short) - 90) == pytest.approx(90, abs=5)


def test_a_line_counts_in_its_own_zone_and_direction():
    zones = lines.line_zones(strokes([(0.85, 0.08), (0.85, 0.28)])).reshape(3, 3, -1)[..., : lines.DIRECTIONS]

    assert np.unravel_index(zones.argmax(), zones.shape) == (0, 2, 2)  # top, right, upright
