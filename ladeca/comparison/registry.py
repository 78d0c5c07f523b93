"""The one door through which comparison functions enter, built-in or not."""

import hashlib
import importlib
import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import entry_points
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import Descriptor, Source
from ladeca.descriptors.picture import Picture
from ladeca.errors import LadecaError
from ladeca.geometry import Match

Group = Literal["global", "metadata", "structure", "learned"]
GROUPS: tuple[Group, ...] = get_args(Group)
ENTRY_POINT = "ladeca.functions"
BUILT_IN = ("features", "metadata", "structure", "learned")

Compare = Callable[[Floats, Floats], Floats]
Matcher = Callable[[Floats, Floats], list[Match]]

log = logging.getLogger(__name__)
_registering = threading.Lock()
_registered: dict[str, "ComparisonFunction"] = {}
_makers: dict[str, Callable[[bytes], "ComparisonFunction"]] = {}


class Fitted(NamedTuple):
    """The data from which a fitted function is made again, wherever a word that uses it goes."""

    kind: str
    data: bytes


@dataclass(frozen=True)
class ComparisonFunction:
    """One respect in which two pictures can be alike."""

    name: str
    group: Group
    description: str
    descriptor: Descriptor
    compare: Compare
    pairwise: bool
    standardised: bool
    matches: Matcher | None
    fitted: Fitted | None = None

    @property
    def label(self) -> str:
        """The name as a reader sees it."""
        return self.name.rpartition("@")[0] if self.fitted else self.name.replace("_", " ")

    @property
    def extra(self) -> bool:
        """Whether a word uses it only when asked to: it is costly, or has been fitted to one collection."""
        return self.descriptor.lazy or self.fitted is not None

    def __call__(self, prototypes: Floats, others: Floats) -> Floats:
        """Compare descriptors (P, D) with descriptors (N, D). Returns (P, N) in [-1, 1], with NaN for "unknown"."""
        found = self.compare(prototypes, others) if self.pairwise else [self.compare(p, others) for p in prototypes]
        likeness = np.asarray(found, np.float32)
        if likeness.shape != (len(prototypes), len(others)):
            raise LadecaError(
                f"The comparison function {self.name!r} must return one number for each of the pictures it is given."
            )
        return np.clip(likeness, -1, 1)


def comparison_function(
    reads: Descriptor | Callable[[Picture], ArrayLike | None],
    *,
    group: Group = "global",
    pairwise: bool = False,
    standardised: bool = False,
    matches: Matcher | None = None,
) -> Callable[[Compare], Compare]:
    """Register a function under its own name, with the first line of its docstring as the description.

    The function takes one picture's descriptor (D,) and many others' (N, D), and returns (N,): +1 for the same,
    -1 for wholly different, NaN for "unknown". Pictures that lack the descriptor never reach it.

    reads: the descriptor, or a plain function from a `Picture` to numbers.
    pairwise: the function takes many descriptors (P, D) at once and returns (P, N), which is faster.
    standardised: it wants each value centred and scaled on the word's basis set.
    matches: given two descriptors (D,), names the parts that the function pairs up, for explanations.
    """
    if group not in GROUPS:
        raise LadecaError(f"There is no group of functions named {group!r}. The groups are: {', '.join(GROUPS)}.")

    def register(compare: Compare) -> Compare:
        name = compare.__name__
        taken = _registered.get(name)
        if taken and taken.compare.__module__ != compare.__module__:
            raise LadecaError(f"A comparison function named {name!r} exists already. Give yours another name.")
        descriptor = reads if isinstance(reads, Descriptor) else Descriptor(f"for_{name}", reads, linear=True)
        description = (compare.__doc__ or "").strip().partition("\n")[0]
        _register(ComparisonFunction(name, group, description, descriptor, compare, pairwise, standardised, matches))
        return compare

    if not getattr(reads, "compute", reads).__module__.startswith("ladeca."):
        _load_built_in()  # first, so that a clash of names is laid at the newcomer's door
    return register


def fitted_kind(kind: str, make: Callable[[bytes], ComparisonFunction]) -> None:
    """Say how to make a function from fitted data. `make` must treat the data as coming from a stranger."""
    _makers[kind] = make


def fitted_function(fitted: Fitted) -> ComparisonFunction:
    """Register the function for some fitted data. Its name and its descriptor's end in the hash of that data."""
    if fitted.kind not in _makers:
        raise LadecaError(
            f"A word uses a fitted function of the kind {fitted.kind!r}, which this LadeCA does not know."
        )
    made, digest = _makers[fitted.kind](fitted.data), hashlib.sha256(fitted.data).hexdigest()[:16]
    descriptor = replace(made.descriptor, name=f"fitted_{digest}")
    return _register(replace(made, name=f"{made.name}@{digest}", descriptor=descriptor, fitted=fitted))


def _register(function: ComparisonFunction) -> ComparisonFunction:
    global _registered  # replaced, never changed, since other threads may be walking through it
    with _registering:
        _registered = _registered | {function.name: function}
    return function


def functions() -> Mapping[str, ComparisonFunction]:
    """Every comparison function, by name: the built-in ones, installed packages' and this program's own."""
    _load_built_in()
    _load_installed()
    return MappingProxyType(_registered)


def descriptors(*sources: Source) -> list[Descriptor]:
    """The descriptors from those sources that any function reads, but for the lazy ones."""
    read = {function.descriptor.key: function.descriptor for function in functions().values()}
    return [descriptor for descriptor in read.values() if descriptor.source in sources and not descriptor.lazy]


def circumstances() -> tuple[object, ...]:
    """Differs whenever a function has been registered, or a descriptor's stamp has changed. It loads nothing.

    Fitted functions do not count: each comes with the words that use it, and never changes.
    """
    unfitted = [function for function in _registered.values() if not function.fitted]
    return (*unfitted, *(f.descriptor.stamp() for f in unfitted if f.descriptor.stamp))


def readers(key: str, among: Iterable[ComparisonFunction]) -> list[str]:
    """The names of the functions that share the credit for a descriptor; its own name if no function reads it."""
    for candidates in (among, functions().values()):
        if names := [function.name for function in candidates if function.descriptor.key == key]:
            return names
    return [key.partition(".")[0]]


@cache
def _load_built_in() -> None:
    for module in BUILT_IN:
        importlib.import_module(f"ladeca.comparison.{module}")


@cache
def _load_installed() -> None:
    for entry in entry_points(group=ENTRY_POINT):
        try:
            entry.load()
        except Exception as error:  # another author's fault must not lock the user out of her words
            log.warning("The comparison functions of %r were left out: %s", entry.name, error)
