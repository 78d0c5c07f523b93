"""The hot loops over stored rows. Apart from `table`, so that only their users wait for Numba.

They index flat bytes with unsigned numbers: a slice for each row would cost ten times as much as a short row's sum.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import void
from numba.extending import intrinsic

from ladeca.arrays import Bytes, Floats, Integers
from ladeca.descriptors.table import HEADER, UNKNOWN
from ladeca.parallel import kernel

AHEAD = 24  # rows
CACHE_LINE = 64


def decode(stored: Bytes, rows: Integers) -> Floats:
    values = np.empty((len(rows), max(stored.shape[1] - HEADER, 0)), np.float32)
    _decode(_flat(stored), rows, values)
    return values


def add_compact(stored: Bytes, rows: Integers, weights: Floats, centre: float, sums: Floats) -> None:
    """Add each known row times `weights`, less `centre`, to its place in `sums`."""
    _add_compact(_flat(stored), rows, weights, weights.sum(), np.float32(centre), sums)


def add_plain(stored: Bytes, rows: Integers, weights: Floats, centre: float, sums: Floats) -> None:
    """The same for rows of float32."""
    _add_plain(_flat(stored).view(np.float32), rows, weights, np.float32(centre), sums)


def add_products(stored: Bytes, rows: Integers, mean: Floats, gain: Floats, wanted: Floats, sums: Floats) -> None:
    offset, gain, wanted = (np.array(values, np.float32) for values in (mean * gain, gain, wanted))
    _add_products(_flat(stored), rows, offset, gain, wanted, sums)


def _flat(stored: Bytes) -> Bytes:
    flat = stored.ravel()
    flat.flags.writeable = False  # as a mapped file is, so that one compiled version serves both
    return flat


def _prefetch_typing(_context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        flags = [ir.IntType(32)(value) for value in (0, 3, 1)]  # for reading, into every cache, data
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), [address, *flags])

    return void(array, index), emit


_prefetch: Any = intrinsic(_prefetch_typing)
"""LLVM's hint that an array's element will soon be read. It never faults, wherever the index points."""


@kernel
def _ask_ahead(flat: Bytes, rows: Integers, i: int, width: int) -> None:
    """The processor cannot guess scattered rows. Told of them early, it reads them three times as fast."""
    start = rows[min(i + AHEAD, len(rows) - 1)] * width
    for offset in range(0, width + CACHE_LINE - 1, CACHE_LINE):
        _prefetch(flat, start + offset)


@kernel
def _float_at(flat: Bytes, at: np.uint64) -> np.float32:
    bits = np.uint32(0)
    for byte in range(4):
        bits |= np.uint32(flat[at + np.uint64(byte)]) << np.uint32(8 * byte)
    return np.uint32(bits).view(np.float32)


@kernel
def _decode(flat: Bytes, rows: Integers, values: Floats) -> None:
    count = values.shape[1]
    for i in range(len(rows)):
        _ask_ahead(flat, rows, i, count + HEADER)
        at = np.uint64(rows[i] * (count + HEADER))
        least, step = _float_at(flat, at), _float_at(flat, at + np.uint64(4))
        for j in range(count):
            values[i, j] = least + step * np.float32(flat[at + np.uint64(HEADER + j)])


@kernel
def _add_compact(
    flat: Bytes, rows: Integers, weights: Floats, total: np.float32, centre: np.float32, sums: Floats
) -> None:
    for i in range(len(rows)):
        _ask_ahead(flat, rows, i, len(weights) + HEADER)
        if rows[i] != UNKNOWN:
            at, product = np.uint64(rows[i] * (len(weights) + HEADER)), np.float32(0)
            for j in range(len(weights)):
                product += weights[j] * np.float32(flat[at + np.uint64(HEADER + j)])
            sums[i] += _float_at(flat, at) * total + _float_at(flat, at + np.uint64(4)) * product - centre


@kernel
def _add_plain(flat: Floats, rows: Integers, weights: Floats, centre: np.float32, sums: Floats) -> None:
    for i in range(len(rows)):
        if rows[i] != UNKNOWN:
            at, product = np.uint64(rows[i] * len(weights)), np.float32(0)
            for j in range(len(weights)):
                product += weights[j] * flat[at + np.uint64(j)]
            sums[i] += product - centre


@kernel
def _add_products(flat: Bytes, rows: Integers, offset: Floats, gain: Floats, wanted: Floats, sums: Floats) -> None:
    for i in range(len(rows)):
        _ask_ahead(flat, rows, i, len(gain) + HEADER)
        if rows[i] != UNKNOWN:
            at, product, square = np.uint64(rows[i] * (len(gain) + HEADER)), np.float32(0), np.float32(0)
            least, step = _float_at(flat, at), _float_at(flat, at + np.uint64(4))
            for j in range(len(gain)):
                z = (least + step * np.float32(flat[at + np.uint64(HEADER + j)])) * gain[j] - offset[j]
                product += z * wanted[j]
                square += z * z
            sums[0, i] += product
            sums[1, i] += square
