import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ladeca import LadecaError
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.table import Column, encode

COMPACT, PLAIN = Descriptor("d", list, compact=True), Descriptor("d", list)


@given(arrays(np.float32, (4, 9), elements=st.floats(-100, 100, width=32)), st.sampled_from([COMPACT, PLAIN]))
def test_rows_come_back_within_half_a_step_and_scan_as_they_decode(values, descriptor):
    column = Column.of(descriptor.key, [None, *(encode(descriptor, row) for row in values)])
    weights = np.linspace(-1, 1, 9, dtype=np.float32)

    assert (np.abs(column.values() - values).max(axis=1) <= np.ptp(values, axis=1) / 510 + 1e-4).all()
    assert column.dot(weights) == pytest.approx([np.nan, *column.values() @ weights], abs=1e-3, nan_ok=True)


def test_numbers_that_are_not_finite_are_unknown():
    assert encode(COMPACT, [1, np.nan]) is encode(PLAIN, [np.inf]) is None


def test_lengths_that_differ_are_refused():
    with pytest.raises(LadecaError, match="different lengths"):
        Column.of(PLAIN.key, [encode(PLAIN, [1]), encode(PLAIN, [1, 2])])
    with pytest.raises(LadecaError, match="different lengths"):
        Column.of(COMPACT.key, [encode(COMPACT, [1, 2])]).dot(np.ones(3, np.float32))


@pytest.mark.parametrize("encoding", ["i1", "f2", "f8"])
def test_rows_of_any_other_type_are_read_as_that_type(encoding):
    """A stranger's word may name any type. Taken for float32, shorter values would be read beyond their end."""
    rows = np.arange(12).reshape(3, 4).astype(encoding)
    column = Column.of(f"d.v1.{encoding}", [row.tobytes() for row in rows])
    assert column.dot(np.ones(4, np.float32)).tolist() == [6, 22, 38]
