"""What a descriptor is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

Source = Literal["pixels", "network", "record"]


@dataclass(frozen=True)
class Descriptor:
    """A flat array of numbers, of one length for all pictures, that depends on its picture alone."""

    name: str
    compute: Callable[[Any], ArrayLike | None]
    """Takes a `Picture`, or a `Record` where the source is "record". Returns None for "unknown"."""
    version: int = 1
    """Raise it when the numbers change their meaning: two versions are never compared."""
    source: Source = "pixels"
    compact: bool = False
    """Store one byte a value, on 256 even steps from the array's least value to its greatest."""
    linear: bool = False
    """Each position means the same in every picture, so a word's anchor can give it a weight."""

    @property
    def key(self) -> str:
        """The name under which collections and words store it."""
        return f"{self.name}.v{self.version}"

    def __call__(self, subject: Any) -> ArrayLike | None:
        return self.compute(subject)


def descriptor(
    *, version: int = 1, source: Source = "pixels", compact: bool = False, linear: bool = False
) -> Callable[[Callable[[Any], ArrayLike | None]], Descriptor]:
    """Turn a function into a descriptor of the same name."""
    return lambda compute: Descriptor(compute.__name__, compute, version, source, compact, linear)
