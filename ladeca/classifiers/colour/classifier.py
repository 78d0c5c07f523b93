"""What the three methods share: a clause of colour traits for each class, and the way to a verdict."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax, softmax

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.colour import explaining
from ladeca.classifiers.colour.counterfactuals import Counterfactual, counterfactual
from ladeca.classifiers.colour.explaining import Case, Finding
from ladeca.classifiers.colour.logic import TIE, Clause, Condition, Interpretability, interpretability, leads
from ladeca.classifiers.colour.phrases import PHRASES
from ladeca.classifiers.method import Fold, Labels, Method, doubted
from ladeca.classifiers.reasons import Chart, Reasons
from ladeca.classifiers.state import State
from ladeca.descriptors.colour_names import colour_names
from ladeca.descriptors.colour_traits import TRAITS, traits_of
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError, NotFoundError
from ladeca.progress import Progress
from ladeca.wording import quoted

SHARPNESSES = np.geomspace(0.5, 200, 30)
TIP = 1e-3
"""What the winner gains in log odds, so that it has the highest probability even after a tie, and in float32."""


class TraitClassifier(Method):
    """X is a table of the twelve traits, from pictures or from anywhere else."""

    closeness = 0.1
    """A verdict is borderline if the next class is no further behind than this."""

    means_: Floats
    """Shape (classes, 12)."""
    spread_: Floats
    """Each trait's standard deviation over all training pictures; 1 for a constant one."""
    sharpness_: float
    clauses_: list[Clause]

    @abstractmethod
    def _study(self, traits: Floats, targets: Integers) -> None:
        """Set `clauses_`, and whatever else is learned besides the means and the spread."""

    @abstractmethod
    def _strengths(self, traits: Floats) -> Floats:
        """Shape (pictures, classes): the strongest wins. Clipped to 0 to 1, these are the memberships."""

    @abstractmethod
    def _tie_scores(self, traits: Floats) -> Floats:
        """Shape (pictures, classes): of the equally strong, the highest wins."""

    @abstractmethod
    def _evidence(self, traits: Floats, index: int) -> list[Condition]:
        """The conditions of one class whose explanations fire for one picture (12,)."""

    @abstractmethod
    def _working(self, traits: Floats, index: int) -> str:
        """How one picture's membership of one class comes about, for the expert."""

    @abstractmethod
    def _tie_breaking(self, traits: Floats, tied: Integers) -> str:
        """How a tie between those classes is settled, for the expert. Nothing, if the method cannot settle it."""

    def descriptors(self) -> Sequence[Descriptor]:
        return [colour_names]

    def features(self, table: Table) -> Floats:
        column, traits = table[colour_names.key], np.full((len(table), len(TRAITS)), np.nan)
        if column.known.any():
            traits[column.known] = traits_of(column.values())
        return traits

    def memberships(self, traits: ArrayLike) -> Floats:
        """The papers' degrees, shape (pictures, classes), each from 0 to 1. They need not sum to 1."""
        return self._strengths(self._checked(traits)).clip(0, 1)

    def borderline(self, traits: ArrayLike) -> Mask:
        """For each picture, whether a second class is close behind the first."""
        return np.asarray(leads(self._strengths(self._checked(traits))).max(axis=1) <= self.closeness + TIE)

    def evidence(self, row: ArrayLike, label: object) -> list[str]:
        """The literals of a class whose explanations fire for one picture."""
        return [condition.literal for condition in self._evidence(self._row(row), self._index(label))]

    def counterfactual(self, row: ArrayLike, label: object) -> Counterfactual:
        """What would have to change for one picture to fall in that class."""
        return self._counterfactual(self._row(row), self._index(label))

    def interpretability(self) -> Interpretability:
        return interpretability(self.clauses_)

    def explain(self, row: Floats, picture: Picture | None = None) -> Reasons:
        return explaining.reasons(self._finding(self._row(row)), picture)

    def measures(self, features: Floats, labels: Labels) -> dict[str, float]:
        return {"Verdicts with a borderline warning": float(self.borderline(features).mean())}

    def summary(self) -> list[str]:
        rules = [explaining.rule(name, self._remarks(index)) for index, name in enumerate(self._names)]
        return [*rules, explaining.size_of_rules(self.interpretability())]

    def analyses(self, features: Floats, labels: Labels, folds: Sequence[Fold], progress: Progress) -> list[Chart]:
        return [explaining.class_means({str(c): features[labels == c].mean(axis=0) for c in np.unique(labels)})]

    def state(self) -> dict[str, ArrayLike]:
        return {"means": self.means_, "spread": self.spread_, "sharpness": self.sharpness_}

    def restore(self, state: State) -> None:
        if self.n_features_in_ != len(TRAITS):
            raise ValueError("there must be twelve traits")
        self.means_ = fractions(state, "means", len(self.classes_), len(TRAITS))
        self.spread_ = fractions(state, "spread", len(TRAITS)).clip(min=TIE)
        self.sharpness_ = float(state.floats("sharpness").clip(SHARPNESSES[0], SHARPNESSES[-1]))

    @property
    def _names(self) -> list[str]:
        return [str(label) for label in self.classes_]

    def _index(self, label: object) -> int:
        if str(label) not in self._names:
            raise NotFoundError(f"There is no class “{label}”. The classes are {quoted(self._names)}.")
        return self._names.index(str(label))

    def _checked(self, features: ArrayLike) -> Floats:
        return _as_traits(super()._checked(features))

    def _row(self, row: ArrayLike) -> Floats:
        return np.asarray(self._checked(np.reshape(row, (1, -1)))[0])

    def _learn(self, features: Floats, targets: Integers, groups: Integers) -> None:
        traits = _as_traits(features)
        self.means_ = np.array([traits[targets == index].mean(axis=0) for index in range(len(self.classes_))])
        self.spread_ = np.where(traits.std(axis=0) > TIE, traits.std(axis=0), 1)
        self._study(traits, targets)
        self.sharpness_ = _sharpness(self._strengths(traits), targets)

    def _probabilities(self, features: Floats) -> Floats:
        logits = self.sharpness_ * self._strengths(features)
        logits[np.arange(len(features)), self._winners(features)] += TIP
        return np.asarray(softmax(logits, axis=1))

    def _winners(self, traits: Floats) -> Integers:
        tied = leads(self._strengths(traits)) >= -TIE
        return np.asarray(np.where(tied, self._tie_scores(traits), -np.inf).argmax(axis=1))

    def _counterfactual(self, traits: Floats, index: int) -> Counterfactual:
        return counterfactual(traits, self._in_use(index), lambda moved: leads(self._strengths(moved))[:, index] > TIE)

    def _in_use(self, index: int) -> Clause:
        """The conditions of a class that can make a difference."""
        return [condition for condition in self.clauses_[index] if condition.threshold > 0 or not condition.high]

    def _remarks(self, index: int) -> dict[Condition, str]:
        """What the summary says of each condition of a class."""
        return {c: f"typically {PHRASES[c.trait].stressed(c.threshold, high=c.high)}" for c in self.clauses_[index]}

    def _finding(self, traits: Floats) -> Finding:
        strengths, winner = self._strengths(traits[np.newaxis])[0], self._winners(traits[np.newaxis])[0]
        order = sorted(range(len(strengths)), key=lambda index: (index != winner, -strengths[index]))
        cases = [
            Case(
                name=self._names[index],
                clause=self._in_use(index),
                evidence=self._evidence(traits, index),
                means=self.means_[index],
                others=np.delete(self.means_, index, axis=0).mean(axis=0),
                counterfactual=self._counterfactual(traits, index),
                working=self._working(traits, index),
                close=bool(strengths[winner] - strengths[index] <= self.closeness + TIE),
            )
            for index in order[: explaining.CLASSES_DISCUSSED]
        ]
        tied = np.flatnonzero(strengths >= strengths[winner] - TIE)
        return Finding(
            traits=traits,
            spread=self.spread_,
            cases=cases,
            memberships={self._names[index]: float(strengths[index].clip(0, 1)) for index in order},
            tied=[self._names[index] for index in tied] if len(tied) > 1 else [],
            tie_breaking=self._tie_breaking(traits, tied),
        )


def fractions(state: State, name: str, *shape: int) -> Floats:
    """Stored numbers that must lie from 0 to 1."""
    values = state.floats(name, *shape).astype(np.float64)
    if (abs(values - 0.5) > 0.5 + TIE).any():
        raise ValueError(f"{name} holds impossible numbers")
    return values


def _as_traits(features: Floats) -> Floats:
    if features.shape[1] != len(TRAITS) or features.min() < 0 or features.max() > 1:
        raise LadecaError(f"A table of traits has twelve columns, each from 0 to 1: {', '.join(TRAITS)}.")
    return features.astype(np.float64)


def _sharpness(strengths: Floats, targets: Integers) -> float:
    """The factor that turns strengths into the log odds that best fit the training pictures. It alters no verdict."""
    wanted = doubted(targets, strengths.shape[1])
    return float(max(SHARPNESSES, key=lambda factor: (wanted * log_softmax(factor * strengths, axis=1)).sum()))
