"""C-LAD: Costa's classifier by logic aggregators, which weighs each trait and gives a second opinion."""

from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.colour.classifier import TraitClassifier, fractions
from ladeca.classifiers.colour.explaining import Finding
from ladeca.classifiers.colour.logic import (
    TIE,
    Clause,
    Condition,
    Interpretability,
    distinctions,
    interpretability,
    leads,
)
from ladeca.classifiers.colour.styles import STYLES, clauses_of, misfits, styles_of
from ladeca.classifiers.method import Labels
from ladeca.classifiers.state import State
from ladeca.descriptors.colour_traits import FAMILIES, TRAITS


class Opinion(NamedTuple):
    """C-LAD's verdict on one picture."""

    first: Any
    """The class, or None for "not classified" after a tie."""
    second: list[Any]
    """The other classes that come close, the closest first."""


class CLad(TraitClassifier):
    """A class's degree is the weighted mean of its four traits, each shifted so that all twelve have one mean.

    Our text of the paper lacks its formulas. The calibration, its cap at 1, the weighted arithmetic mean and the
    floor of 0 under the weights are our reading, and give the paper's figures closely.
    """

    closeness = 0.15

    styles_: Integers
    overall_: Floats
    """Each trait's mean over all training pictures."""
    weights_: Floats
    """Shape (classes, 4), for the conditions of `clauses_`. Each row sums to 1."""

    def calibrated(self, traits: ArrayLike) -> Floats:
        """The traits (pictures, 12), shifted so that a rare one counts as much as a common one."""
        return self._calibrated(self._checked(traits))

    def opinions(self, traits: ArrayLike) -> list[Opinion]:
        """Each picture's verdict with its second opinions. Unlike `predict`, this names no class after a tie."""
        degrees, found = self.memberships(traits), []
        for row, close, lead in zip(degrees, self._close(degrees), leads(degrees).max(axis=1), strict=True):
            named = self.classes_[[index for index in np.argsort(-row, kind="stable") if close[index]]].tolist()
            found.append(Opinion(named[0], named[1:]) if lead > TIE else Opinion(None, named))
        return found

    def measures(self, features: Floats, labels: Labels) -> dict[str, float]:
        close = self._close(self.memberships(features))
        return {
            "Verdicts with a second opinion": float(self.borderline(features).mean()),
            "Right if the second opinion counts too": float((close & (labels[:, None] == self.classes_)).any(1).mean()),
        }

    def summary(self) -> list[str]:
        return [*super().summary(), *misfits(self._names, self.styles_, self.means_)]

    def interpretability(self) -> Interpretability:
        return interpretability([self._in_use(index) for index in range(len(self.classes_))])

    def state(self) -> dict[str, ArrayLike]:
        return super().state() | {"styles": self.styles_, "overall": self.overall_}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.styles_ = state.indices("styles", len(self.classes_), below=len(STYLES))
        self.overall_ = fractions(state, "overall", len(TRAITS))
        self._weigh()

    def _study(self, traits: Floats, targets: Integers) -> None:
        self.styles_ = styles_of(self._names, distinctions(self.means_) / self.spread_)
        self.overall_ = traits.mean(axis=0)
        self._weigh()

    def _weigh(self) -> None:
        self.clauses_ = clauses_of(self.styles_, self.means_)
        ahead = np.array([row[FAMILIES[s]] for row, s in zip(distinctions(self.means_), self.styles_, strict=True)])
        ahead[ahead <= TIE] = 0
        ahead[~ahead.any(axis=1)] = 1  # a class that stands out in none of its traits weighs them equally
        self.weights_ = ahead / ahead.sum(axis=1, keepdims=True)

    def _calibrated(self, traits: Floats) -> Floats:
        return np.asarray(np.clip(traits - self.overall_ + self.overall_.mean(), 0, 1))

    def _strengths(self, traits: Floats) -> Floats:
        calibrated = self._calibrated(traits)
        terms = (calibrated[:, FAMILIES[s]] * weights for s, weights in zip(self.styles_, self.weights_, strict=True))
        return np.column_stack([term.sum(axis=1) for term in terms])

    def _close(self, degrees: Floats) -> Mask:
        return leads(degrees) >= -self.closeness - TIE

    def _in_use(self, index: int) -> Clause:
        return list(compress(self.clauses_[index], self.weights_[index] > 0))

    def _remarks(self, index: int) -> dict[Condition, str]:
        return {c: f"weight {w:.0%}" for c, w in zip(self.clauses_[index], self.weights_[index], strict=True) if w}

    def _evidence(self, traits: Floats, index: int) -> list[Condition]:
        return [condition for condition in self._in_use(index) if condition.shortfall(traits) <= TIE]

    def _working(self, traits: Floats, index: int) -> str:
        calibrated = self._calibrated(traits)
        terms = [
            f"{weight:.3f} × {c.literal} {calibrated[c.trait]:.3f} (from {traits[c.trait]:.3f})"
            for c, weight in zip(self.clauses_[index], self.weights_[index], strict=True)
        ]
        return f"the weighted mean of the calibrated traits, {' + '.join(terms)}"

    def _tie_scores(self, traits: Floats) -> Floats:
        return np.zeros((len(traits), len(self.classes_)))

    def _tie_breaking(self, traits: Floats, tied: Integers) -> str:
        return ""

    def _finding(self, traits: Floats) -> Finding:
        return replace(super()._finding(traits), second_opinions=True)
