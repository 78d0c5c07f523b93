"""What a method has learned, as it comes back from a file that anyone may have written."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladeca.arrays import Floats, Integers


class State:
    """Named arrays, each handed out only if it is what the method expects. Otherwise a `ValueError` is raised."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def floats(self, name: str, *shape: int | None, positive: bool = False) -> Floats:
        """Finite numbers in that shape, where None is any length. With no shape, one number."""
        values = self._shaped(name, shape, "f")
        if not np.isfinite(values).all() or (positive and (values <= 0).any()):
            raise ValueError(f"{name} holds impossible numbers")
        return values

    def indices(self, name: str, *shape: int | None, below: int) -> Integers:
        """Whole numbers from 0 up to `below`, in that shape. Booleans are read as 0 and 1."""
        values = self._shaped(name, shape, "iub").astype(np.int64)
        if ((values < 0) | (values >= below)).any():
            raise ValueError(f"{name} holds impossible numbers")
        return values

    def _shaped(self, name: str, shape: tuple[int | None, ...], kinds: str) -> NDArray[Any]:
        if name not in self._arrays:
            raise ValueError(f"{name} is missing")
        values = self._arrays[name]
        fits = len(shape) == values.ndim and all(n in (None, m) for n, m in zip(shape, values.shape, strict=True))
        if not fits or values.dtype.kind not in kinds:
            raise ValueError(f"{name} has the wrong shape or type")
        return values
