"""The least change of one trait that would give a picture to another class."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Mask
from ladeca.classifiers.colour.logic import TIE, Clause, Condition

STEPS = 1000


class Counterfactual(NamedTuple):
    """What stands between a picture and a class."""

    unmet: list[Condition]
    """The conditions of the class that the picture does not meet."""
    changes: dict[Condition, float]
    """Those of them that are enough on their own, each with the first value of its trait that wins outright."""


def counterfactual(traits: Floats, clause: Clause, wins: Callable[[Floats], Mask]) -> Counterfactual:
    """Move each unmet trait of one picture (12,) towards its threshold, and ask of every step whether it `wins`.

    The answer cannot be read off the one clause, since a trait may stand in the rivals' clauses too.
    """
    unmet = [condition for condition in clause if condition.shortfall(traits) > TIE]
    changes = {}
    for condition in unmet:
        path = np.linspace(traits[condition.trait], condition.threshold, STEPS + 1)[1:]
        moved = np.tile(traits, (STEPS, 1))
        moved[:, condition.trait] = path
        if (won := wins(moved)).any():
            changes[condition] = float(path[won.argmax()])
    return Counterfactual(unmet, changes)
