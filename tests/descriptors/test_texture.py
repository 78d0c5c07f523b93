import numpy as np
import pytest

from drawn_figures import flat, from_grey, noise, stripes, strokes
from ladeca.descriptors import frequencies, hatching, texture


@pytest.mark.parametrize("size", [(320, 320), (560, 180), (200, 500)])
@pytest.mark.parametrize("degrees", [0, 30, 60, 90, 150])
def test_directions_are_true_in_any_format(degrees, size):
    assert texture.edge_histogram(stripes(degrees, size=size)).argmax() == degrees // 10
    assert hatching.stroke_fields(stripes(degrees, 7, size))[hatching.SLANT].argmax() == degrees // 15


@pytest.mark.parametrize("direction", range(4))
def test_the_gabor_filter_along_the_stripes_answers(direction):
    middle_scale = frequencies.gabor_energies(stripes(45 * direction, 16 * 320 / 224))[4:8]

    assert middle_scale.argmax() == direction


def test_hatching_is_neither_a_lone_line_nor_stipple():
    def cover(picture):
        return np.mean(hatching.stroke_fields(picture)[hatching.COVER] ** 2)

    assert cover(stripes(45, 7)) > 0.9
    assert cover(noise(2)) < 0.05
    assert cover(strokes([(0.1, 0.1), (0.9, 0.8)])) < 0.02


def test_white_noise_has_a_level_spectrum():
    levels = frequencies.spectrum(noise(1))[frequencies.SPECTRUM]
    log_amplitudes = 4 * levels - np.log(frequencies.FREQUENCIES)

    assert np.polyfit(np.log(frequencies.FREQUENCIES), log_amplitudes, 1)[0] == pytest.approx(0, abs=0.2)


def test_the_spectrum_peaks_at_the_stripes_frequency():
    peak = frequencies.spectrum(stripes(0, period=20))[frequencies.SPECTRUM].argmax()

    assert frequencies.FREQUENCIES[peak] == pytest.approx(320 / 20, rel=0.1)


def test_larger_squares_are_coarser():
    sizes = [np.arange(5) @ texture.element_sizes(noise(grain)) ** 2 for grain in (1, 4, 16)]

    assert sizes[0] < sizes[1] < sizes[2]


@pytest.mark.parametrize(("ground", "mark", "expected"), [(0, 255, 2), (255, 0, 6)])
def test_marks_are_sieved_by_their_width_and_tone(ground, mark, expected):
    plane = np.full((224, 224), ground)
    plane[100:107, 100:107] = mark  # 7 wide: it passes the sieve of 5, and not that of 9

    assert texture.grain_sizes(from_grey(plane))[expected] == pytest.approx(1, abs=1e-3)


def test_independent_greys_co_occur_evenly():
    found = texture.co_occurrences(from_grey(np.random.default_rng(0).integers(0, 256, (224, 224))))

    assert 5 * found[:3] == pytest.approx((16**2 - 1) / (3 * 16), rel=0.03)  # E|i - j| for two fair 16-sided dice
    assert found[6:] == pytest.approx(1, abs=0.01)


def test_binary_patterns_count_lighter_neighbours():
    ramp = from_grey(np.tile(np.arange(224) * 4 % 256, (224, 1)))

    assert texture.binary_patterns(flat((90, 90, 90)))[: texture.PATTERNS].argmax() == 0
    assert texture.binary_patterns(ramp)[: texture.PATTERNS].argmax() == 3  # the three on the right


def test_alternate_columns_are_all_in_the_finest_upright_wavelet():
    found = texture.wavelet_bands(from_grey(np.tile([0, 255], (224, 112))))

    assert (found[0], found[12]) == pytest.approx((1, 1), abs=0.01)
