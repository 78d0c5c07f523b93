"""The one door through which comparison functions enter, built-in or not."""

import importlib
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from types import MappingProxyType
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import Descriptor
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
_registered: dict[str, "ComparisonFunction"] = {}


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

    @property
    def label(self) -> str:
        """The name as a reader sees it."""
        return self.name.replace("_", " ")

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
        _registered[name] = ComparisonFunction(
            name, group, description, descriptor, compare, pairwise, standardised, matches
        )
        return compare

    if not getattr(reads, "compute", reads).__module__.startswith("ladeca."):
        _load_built_in()  # first, so that a clash of names is laid at the newcomer's door
    return register


def functions() -> Mapping[str, ComparisonFunction]:
    """Every comparison function, by name: the built-in ones, installed packages' and this program's own."""
    _load_built_in()
    _load_installed()
    return MappingProxyType(_registered)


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
