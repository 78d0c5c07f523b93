"""What is kept by shard equals what is computed afresh, whatever changes."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ladeca.arrays import best_first


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(width=32, allow_infinity=False) | st.sampled_from([0.0, -0.0, 0.5, -0.5]), max_size=30))
def test_ranking_equals_a_stable_sort(values):
    scores = np.array(values, np.float32)
    positions = np.arange(len(scores))[::2]
    assert best_first(scores, positions).tolist() == positions[np.argsort(-scores[positions], kind="stable")].tolist()
