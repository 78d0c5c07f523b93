import numpy as np
import pytest

from ladeca.comparison.matching import BLOCK, Matching
from ladeca.comparison.measures import concordance, nearness, overlap, shift
from ladeca.geometry import Region

BY_PLACE = Matching(5, lambda elements: elements[..., 1:] / 0.3)


def elements(count, seed):
    """Sets of one to five rows (weight, x, y), padded with zeros."""
    random = np.random.default_rng(seed)
    rows = random.uniform(0.05, 1, (count, 5, 3))
    rows[np.arange(5) >= random.integers(1, 6, (count, 1))] = 0
    return rows.reshape(count, -1)


def plainly_matched(first, second):
    first, second = (rows[rows[:, 0] > 0] for rows in (first.reshape(5, 3), second.reshape(5, 3)))
    agreement = 1 / (1 + (((first[:, np.newaxis, 1:] - second[:, 1:]) / 0.3) ** 2).sum(axis=2)) ** 2
    forward = np.average(agreement.max(axis=1), weights=first[:, 0])
    return forward + np.average(agreement.max(axis=0), weights=second[:, 0]) - 1


def test_nearness_is_zero_at_the_neutral_difference():
    others = np.array([[0, 0], [0.1, -0.1], [0.3, 0.3]])

    assert nearness(np.zeros((1, 2)), others, 0.1)[0] == pytest.approx([1, 0, -0.8], abs=1e-6)


def test_overlap_follows_the_common_share():
    others = np.sqrt([[1, 0], [0.25, 0.75], [0, 1]])

    assert overlap(others[:1], others)[0] == pytest.approx([1, -0.5, -1])


def test_shift_minds_how_far_the_mass_moves():
    bins = np.eye(5)

    assert shift(bins[:1], bins[:4], 0.25)[0] == pytest.approx([1, 0, -0.6, -0.8], abs=1e-6)


def test_concordance_of_a_pattern_with_its_copy_negative_double_and_a_stranger():
    pattern = np.array([1.0, -1, 1, -1])
    others = np.array([pattern + 3, -pattern, 2 * pattern, [1, 1, -1, -1]])

    assert concordance(pattern[np.newaxis], others)[0] == pytest.approx([1, -1, 0.8, 0], abs=1e-3)


def test_matching_equals_its_plain_definition_across_blocks():
    prototypes, others = elements(3, seed=0), elements(BLOCK + 7, seed=1)

    expected = [[plainly_matched(prototype, other) for other in others] for prototype in prototypes]

    np.testing.assert_allclose(BY_PLACE(prototypes, others), expected, atol=1e-5)


def test_matches_pair_elements_whatever_their_order_and_never_padding():
    first, second = np.zeros((2, 5, 3))
    first[:2] = (1, 0.1, 0.1), (0.5, 0.9, 0.6)
    second[:2] = (1, 0.9, 0.9), (0.5, 0.1, 0.1)

    found = BY_PLACE.drawn(lambda row: Region(row[1], row[2], 0))(first.ravel(), second.ravel())

    assert [(match.prototype.y, match.picture.y) for match in found] == [(0.1, 0.1), (0.6, 0.9)]
    assert [match.quality for match in found] == pytest.approx([1, 1 / 4])
