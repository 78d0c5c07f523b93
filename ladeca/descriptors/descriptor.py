"""What a descriptor is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from ladeca.progress import Progress

Source = Literal["pixels", "network", "record", "derived"]
COMPACT, PLAIN, RECORD = "u1", "f4", "f8"


@dataclass(frozen=True)
class Descriptor:
    """A flat array of numbers, of one length for all pictures, that depends on its picture alone."""

    name: str
    compute: Callable[[Any], ArrayLike | None]
    """Takes a `Picture`, or a `Record` where the source is "record". Returns None for "unknown".

    A "derived" one takes a `Table` that has its `needs`, and returns a row for each picture, of NaN for "unknown".
    """
    version: int = 1
    """Raise it when the numbers change their meaning: two versions are never compared."""
    source: Source = "pixels"
    compact: bool = False
    """Store one byte a value, on 256 even steps from the array's least value to its greatest."""
    linear: bool = False
    """Each position means the same in every picture, so a word's anchor can give it a weight."""
    lazy: bool = False
    """Too costly to compute for every picture that is added. It is computed when something first needs it."""
    needs: tuple["Descriptor", ...] = ()
    prepare: Callable[[Progress], None] | None = None
    """Called before a batch of pictures is described, to fetch and load a model."""
    stamp: Callable[[], object] | None = None
    """For one that reads more than the record, such as a thesaurus: a value that differs whenever that has changed."""

    @property
    def encoding(self) -> str:
        """NumPy's name for the stored type. Records' descriptors hold hashes, which need 52 bits."""
        return COMPACT if self.compact else RECORD if self.source == "record" else PLAIN

    @property
    def key(self) -> str:
        """The name under which collections and words store it."""
        return f"{self.name}.v{self.version}.{self.encoding}"

    def __call__(self, subject: Any) -> ArrayLike | None:
        return self.compute(subject)


def descriptor(
    *,
    version: int = 1,
    source: Source = "pixels",
    compact: bool = False,
    linear: bool = False,
    lazy: bool = False,
    stamp: Callable[[], object] | None = None,
) -> Callable[[Callable[[Any], ArrayLike | None]], Descriptor]:
    """Turn a function into a descriptor of the same name."""
    return lambda compute: Descriptor(compute.__name__, compute, version, source, compact, linear, lazy, stamp=stamp)
