import numpy as np
import pytest

from ladeca_app.web.diagrams import discs


@pytest.mark.parametrize(("sizes", "shared"), [((100, 100), 50), ((40, 100), 10), ((100, 30), 30), ((60, 80), 0)])
def test_the_areas_of_an_euler_diagram_follow_the_counts(sizes, shared):
    a, b, distance = discs(sizes, shared)
    x, y = np.meshgrid(np.arange(-30, 90, 0.1), np.arange(-30, 30, 0.1))
    first, second = np.hypot(x, y) < a, np.hypot(x - distance, y) < b

    areas = np.array([second.sum(), (first & second).sum()]) / first.sum() * sizes[0]

    assert areas == pytest.approx([sizes[1], shared], abs=0.3)
