"""What holds for every crafted descriptor."""

import numpy as np
import pytest

from drawn_figures import CRAFTED, INK, PAPER, RED, flat, jumble, noise, split
from ladeca.descriptors.histograms import soft_histogram
from ladeca.descriptors.picture import Picture

DESCRIPTORS = {function.descriptor.name: function.descriptor for function in CRAFTED.values()}


def speckled(width, height):
    return Picture(np.random.default_rng(0).integers(0, 256, (height, width, 3), dtype=np.uint8))


AWKWARD = {
    "one pixel": flat(RED, (1, 1)),
    "black": flat((0, 0, 0)),
    "white": flat((255, 255, 255)),
    "four pixels": speckled(2, 2),
    "wide strip": speckled(1000, 10),
    "tall thread": speckled(1, 3000),
    "noise": noise(1),
    "black and white": split((0, 0, 0), (255, 255, 255)),
    "one edge": split(INK, PAPER, 0.3, across=True),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_pictures_get_finite_values_of_the_usual_length_and_range(name):
    usual = jumble(0)
    for descriptor in DESCRIPTORS.values():
        values = descriptor(AWKWARD[name])
        if values is None:
            assert descriptor.name in {"fixations", "line_elements"}
            continue
        assert values.shape == (descriptor(usual).size,), descriptor.name
        assert ((values > -0.5) & (values < 2)).all(), descriptor.name


@pytest.mark.parametrize("name", ["fixations", "line_elements"])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), RED])
def test_a_flat_picture_has_no_parts(name, colour):
    assert DESCRIPTORS[name](flat(colour)) is None


def test_no_descriptor_disturbs_the_planes_that_it_shares():
    together = jumble(1)
    for descriptor in DESCRIPTORS.values():
        descriptor(together)

    for descriptor in DESCRIPTORS.values():
        np.testing.assert_array_equal(descriptor(together), descriptor(jumble(1)), descriptor.name)


def test_a_sample_is_shared_between_the_nearest_bins_and_wraps_round():
    sums = soft_histogram([np.array([0.25]), np.array([2.5])], (2, 3), np.array([8.0]))

    assert sums.tolist() == [[3, 0, 3], [1, 0, 1]]
