"""A picture as descriptors see it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from PIL import Image

from ladeca.arrays import Pixels

SIDE = 224

T = TypeVar("T")


class Picture:
    """The pixels of one picture, upright, in sRGB and without its mount."""

    def __init__(self, rgb: Pixels) -> None:
        self.rgb = rgb
        """Shape (height, width, 3), in true proportions."""
        self._shared: dict[Callable[[Picture], Any], Any] = {}

    @property
    def aspect(self) -> float:
        """Width over height."""
        return float(self.rgb.shape[1] / self.rgb.shape[0])

    @cached_property
    def square(self) -> Pixels:
        """Shape (224, 224, 3): squashed with Pillow's bicubic filter, as SigLIP's pictures were in training."""
        return np.asarray(Image.fromarray(self.rgb).resize((SIDE, SIDE), Image.Resampling.BICUBIC))

    def shared(self, step: Callable[["Picture"], T]) -> T:
        """The result of `step(self)`, computed once however many descriptors build on it."""
        if step not in self._shared:
            self._shared[step] = step(self)
        return cast(T, self._shared[step])
