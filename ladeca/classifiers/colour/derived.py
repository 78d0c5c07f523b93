"""Clauses in the manner of ANYXI's, derived from the pictures for any classes."""

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.colour.classifier import TraitClassifier
from ladeca.classifiers.colour.logic import TIE, Condition, distinctions, shortfalls
from ladeca.classifiers.state import State

LONGEST_CLAUSE = 4


class Clauses(TraitClassifier):
    """A class's clause has the four traits in which it stands out most, high or low, with its means as thresholds.

    The class with the least shortfall wins, and of several the one with the nearest mean over all twelve traits.
    """

    def restore(self, state: State) -> None:
        super().restore(state)
        self._derive()

    def _study(self, traits: Floats, targets: Integers) -> None:
        self._derive()

    def _derive(self) -> None:
        self.clauses_ = []
        for means, scores in zip(self.means_, distinctions(self.means_) / self.spread_, strict=True):
            best = np.argsort(-abs(scores), kind="stable")[:LONGEST_CLAUSE].tolist()
            self.clauses_.append(
                [Condition(t, bool(scores[t] > 0), float(means[t])) for t in best if abs(scores[t]) > TIE]
            )

    def _strengths(self, traits: Floats) -> Floats:
        return 1 - shortfalls(self.clauses_, traits)  # not cut off at 0, so that poor fits are still ranked

    def _tie_scores(self, traits: Floats) -> Floats:
        return -np.column_stack([np.linalg.norm((traits - means) / self.spread_, axis=1) for means in self.means_])

    def _evidence(self, traits: Floats, index: int) -> list[Condition]:
        """Those that the picture meets, or where it is at least nearer to the class's mean than to the others'."""
        halfway = abs(distinctions(self.means_)[index]) / 2
        return [c for c in self.clauses_[index] if c.shortfall(traits) < halfway[c.trait]]

    def _working(self, traits: Floats, index: int) -> str:
        terms = [
            f"{c.literal} {c.shortfall(traits):.3f} ({traits[c.trait]:.3f}, against {c.threshold:.3f})"
            for c in self.clauses_[index]
        ]
        return f"1 less the shortfalls in {', '.join(terms) or 'no trait'}"

    def _tie_breaking(self, traits: Floats, tied: Integers) -> str:
        distances = -self._tie_scores(traits[np.newaxis])[0]
        named = ", ".join(f"“{self._names[index]}” {distances[index]:.2f}" for index in tied)
        return f"The nearest class mean settles the tie. The distances, in standard deviations, are {named}."
