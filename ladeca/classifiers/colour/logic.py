"""Evaluated Horn clauses over the colour traits, in two fuzzy logics."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.colour_traits import TRAITS

TIE = 1e-9
"""Degrees that are closer than this differ by rounding alone."""


class Condition(NamedTuple):
    """A trait should be at least a threshold or, if it is not to be `high`, at most that."""

    trait: int
    high: bool
    threshold: float

    @property
    def literal(self) -> str:
        """As in "darkness" and "low vividness"."""
        return TRAITS[self.trait] if self.high else f"low {TRAITS[self.trait]}"

    def shortfall(self, traits: Floats) -> Floats:
        """How far pictures (..., 12) are from meeting it. 0 where they do."""
        excess = traits[..., self.trait] - self.threshold
        return np.asarray(np.maximum(-excess if self.high else excess, 0))

    def atom(self, traits: Floats, logic: str = "rpl") -> Floats:
        """The truth of "threshold implies literal": in rational Pavelka logic, or else in product logic."""
        wanted = self.threshold if self.high else 1 - self.threshold
        return 1 - self.shortfall(traits) / (1 if logic == "rpl" else wanted or 1)


Clause = Sequence[Condition]
"""The conditions that together imply one class."""


class Interpretability(NamedTuple):
    """How much there is to read in a set of rules. The ANYXI paper calls these NR, TRL and NC."""

    rules: int
    length: int
    """The conditions and conclusions in all the rules."""
    concepts: int
    """The different literals, whatever their thresholds, and the classes."""


def shortfalls(clauses: Sequence[Clause], traits: Floats) -> Floats:
    """Shape (pictures, clauses). In rational Pavelka logic a clause's truth is 1 minus this, or 0."""
    return np.column_stack([sum((c.shortfall(traits) for c in clause), np.zeros(len(traits))) for clause in clauses])


def interpretability(clauses: Sequence[Clause]) -> Interpretability:
    literals = [condition.literal for clause in clauses for condition in clause]
    return Interpretability(len(clauses), len(literals) + len(clauses), len(set(literals)) + len(clauses))


def distinctions(means: Floats) -> Floats:
    """How far each class's mean of each trait (classes, 12) lies above the average of the other classes' means."""
    return np.asarray(means - (means.sum(axis=0) - means) / (len(means) - 1))


def leads(strengths: Floats) -> Floats:
    """How far each class (pictures, classes) is ahead of its strongest rival. Negative where it is behind."""
    second, first = np.sort(strengths, axis=1)[:, -2:].T[..., np.newaxis]
    return np.asarray(strengths - np.where(strengths == first, second, first))
