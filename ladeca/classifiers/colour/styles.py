"""Which of the papers' three rules each class gets."""

import re
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.colour.logic import Clause, Condition, distinctions
from ladeca.classifiers.colour.phrases import PHRASES
from ladeca.descriptors.colour_traits import FAMILIES, TRAITS
from ladeca.errors import LadecaError
from ladeca.wording import listed

STYLES = ("Baroque", "Impressionism", "Post-Impressionism")
_SPELLINGS = (r"\bbarr?o[qck]", r"^impres", r"^post\W*impres")


def styles_of(classes: Sequence[str], scores: Floats) -> Integers:
    """For each class, its place in `STYLES`: by its name, or else by how it stands out in the traits (classes, 12)."""
    if len(classes) > len(STYLES):
        raise LadecaError(
            f"This method has three rules, written for {listed(STYLES)}, so it cannot tell {len(classes)} classes "
            "apart. Choose up to three of them, or judge by rules of colour (the method “clauses”), which takes any."
        )

    def fit(styles: tuple[int, ...]) -> tuple[int, float]:
        named = sum(_is_named(name, style) for name, style in zip(classes, styles, strict=True))
        return named, sum(row[FAMILIES[style]].sum() for row, style in zip(scores, styles, strict=True))

    return np.array(max(permutations(range(len(STYLES)), len(classes)), key=fit))


def clauses_of(styles: Integers, thresholds: Floats) -> list[Clause]:
    """The papers' clause for each class, with its thresholds taken from that class's row of (classes, 12)."""
    return [
        [Condition(trait, True, float(row[trait])) for trait in range(len(TRAITS))[FAMILIES[style]]]
        for style, row in zip(styles, thresholds, strict=True)
    ]


def misfits(classes: Sequence[str], styles: Integers, means: Floats) -> list[str]:
    """Sentences on where the papers' rules were not made for these classes, or are not true of them."""
    notes = []
    for name, style, clause, ahead in zip(classes, styles, clauses_of(styles, means), distinctions(means), strict=True):
        if not _is_named(name, style):
            notes.append(f"“{name}” is given the rule that was written for {STYLES[style]}, as the nearest.")
        if untrue := [PHRASES[c.trait].comparative(high=True) for c in clause if ahead[c.trait] <= 0]:
            notes.append(f"The rule expects “{name}” to have {listed(untrue)} than the others, which is not so here.")
    return (
        [*notes, "To find rules in the pictures themselves, judge by rules of colour (the method “clauses”)."]
        if notes
        else []
    )


def _is_named(name: str, style: int) -> bool:
    return bool(re.search(_SPELLINGS[style], name.strip(), re.IGNORECASE))
