"""The two hot loops over compact rows. Apart from `table`, so that only their users wait for Numba."""

import numpy as np

from ladeca.arrays import Bytes, Floats, Integers
from ladeca.descriptors.table import HEADER, UNKNOWN
from ladeca.parallel import kernel


def decode(stored: Bytes, rows: Integers) -> Floats:
    values = np.empty((len(rows), max(stored.shape[1] - HEADER, 0)), np.float32)
    _decode(stored, rows, values)
    return values


def scan(stored: Bytes, rows: Integers, weights: Floats) -> Floats:
    sums = np.empty(len(rows), np.float32)
    _scan(stored, rows, weights, sums)
    return sums


@kernel
def _decode(stored: Bytes, rows: Integers, values: Floats) -> None:
    for i in range(len(rows)):
        header, codes, out = stored[rows[i], :HEADER].view(np.float32), stored[rows[i], HEADER:], values[i]
        least, step = header[0], header[1]
        for j in range(len(codes)):
            out[j] = least + step * np.float32(codes[j])


@kernel
def _scan(stored: Bytes, rows: Integers, weights: Floats, sums: Floats) -> None:
    total = weights.sum()
    for i in range(len(rows)):
        if rows[i] == UNKNOWN:
            sums[i] = np.nan
            continue
        header, codes = stored[rows[i], :HEADER].view(np.float32), stored[rows[i], HEADER:]
        product = np.float32(0)
        for j in range(len(codes)):
            product += weights[j] * np.float32(codes[j])
        sums[i] = header[0] * total + header[1] * product
