"""ANYXI: Costa, Alonso-Moral, Falomir and Dellunde's fuzzy clauses for three styles."""

from collections.abc import Sequence
from itertools import compress, product

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.colour.classifier import TraitClassifier, fractions
from ladeca.classifiers.colour.logic import TIE, Condition, distinctions, shortfalls
from ladeca.classifiers.colour.styles import STYLES, clauses_of, misfits, styles_of
from ladeca.classifiers.method import Fold, Labels
from ladeca.classifiers.reasons import Chart
from ladeca.classifiers.state import State
from ladeca.descriptors.colour_traits import FAMILIES, TRAITS, Traits
from ladeca.errors import LadecaError
from ladeca.progress import Progress

LOGICS = {"rpl": "Pavelka logic", "product": "product logic"}
AVERAGES = {"mean": "mean", "median": "median", "geometric": "geometric mean"}
CONDITIONS = 4


class Anyxi(TraitClassifier):
    """Each style has a clause of four traits, whose thresholds are an average over its training pictures.

    logic: "rpl" for rational Pavelka logic, or "product".
    average: "mean", "median" or "geometric": the paper's ANYXI-1, -2 and -3.

    Departures: the tie solver's terms, which as printed are the same for every style, are taken for each style on its
    own; and the sentences for `no_paleness` and `contrast`, which the paper swaps, are swapped back.
    """

    styles_: Integers
    averages_: Floats
    """Shape (3, classes, 12), in the order of `AVERAGES`."""
    usual_atoms_: Floats
    """Shape (classes, 4): each atom's mean over its class's training pictures."""

    def __init__(self, logic: str = "rpl", average: str = "mean") -> None:
        self.logic = logic
        self.average = average

    def tie_scores(self, traits: ArrayLike) -> Floats:
        """Shape (pictures, classes). Among classes of equal membership, the highest score wins."""
        return self._tie_scores(self._checked(traits))

    def summary(self) -> list[str]:
        return [*super().summary(), *misfits(self._names, self.styles_, self.means_)]

    def analyses(self, features: Floats, labels: Labels, folds: Sequence[Fold], progress: Progress) -> list[Chart]:
        variants = list(product(LOGICS, AVERAGES))
        scores = []
        for done, variant in enumerate(variants):
            progress("Trying the variants", done, len(variants))
            fitted = [(Anyxi(*variant).fit(features[learn], labels[learn]), test) for learn, test in folds]
            scores.append([np.mean(method.predict(features[test]) == labels[test]) for method, test in fitted])
        chart = Chart(
            "The six variants of ANYXI",
            "How often each variant is right on pictures that it has not seen. Where the thin lines overlap, the "
            "difference may be chance.",
            [f"{LOGICS[logic]}, {AVERAGES[average]}" for logic, average in variants],
            {"Right": np.mean(scores, axis=1).tolist()},
            percent=True,
            baseline=("The commonest class", float(np.unique(labels, return_counts=True)[1].max() / len(labels))),
            spread={"Right": np.std(scores, axis=1).tolist()},
        )
        return [*super().analyses(features, labels, folds, progress), chart]

    def state(self) -> dict[str, ArrayLike]:
        return super().state() | {"styles": self.styles_, "averages": self.averages_, "usual_atoms": self.usual_atoms_}

    def restore(self, state: State) -> None:
        super().restore(state)
        classes = len(self.classes_)
        self.styles_ = state.indices("styles", classes, below=len(STYLES))
        self.averages_ = fractions(state, "averages", len(AVERAGES), classes, len(TRAITS))
        self.usual_atoms_ = fractions(state, "usual_atoms", classes, CONDITIONS)
        self._write_clauses()

    def _study(self, traits: Floats, targets: Integers) -> None:
        self.styles_ = styles_of(self._names, distinctions(self.means_) / self.spread_)
        by_class = [traits[targets == index] for index in range(len(self.classes_))]
        medians = [np.median(own, axis=0) for own in by_class]
        with np.errstate(divide="ignore"):  # one zero makes a geometric mean zero, and its atom always true
            geometric = [np.exp(np.log(own).mean(axis=0)) for own in by_class]
        self.averages_ = np.array([self.means_, medians, geometric])
        self._write_clauses()
        self.usual_atoms_ = np.array([self._atoms(own, index).mean(axis=0) for index, own in enumerate(by_class)])

    def _write_clauses(self) -> None:
        for setting, choices in (("logic", LOGICS), ("average", AVERAGES)):
            if (value := getattr(self, setting)) not in list(choices):
                raise LadecaError(f"ANYXI's {setting} cannot be “{value}”. Choose from: {', '.join(choices)}.")
        self.clauses_ = clauses_of(self.styles_, self.averages_[list(AVERAGES).index(self.average)])

    def _atoms(self, traits: Floats, index: int) -> Floats:
        return np.stack([condition.atom(traits, self.logic) for condition in self.clauses_[index]], axis=-1)

    def _fired(self, traits: Floats, index: int) -> Mask:
        return np.asarray(self._atoms(traits, index) >= self.usual_atoms_[index] - TIE)

    def _strengths(self, traits: Floats) -> Floats:
        if self.logic == "rpl":
            return np.maximum(1 - shortfalls(self.clauses_, traits), 0)
        return np.column_stack([self._atoms(traits, index).prod(axis=1) for index in range(len(self.classes_))])

    def _tie_scores(self, traits: Floats) -> Floats:
        flags, scores = _flags(Traits(*traits.T)), []
        for index, style in enumerate(self.styles_):
            difference = (3 * traits - self.averages_[:, index].sum(axis=0))[:, FAMILIES[style]].sum(axis=1)
            scores.append(0.35 * self._fired(traits, index).mean(axis=1) + 0.2 * flags[style] + 0.45 * difference)
        return np.column_stack(scores)

    def _evidence(self, traits: Floats, index: int) -> list[Condition]:
        return list(compress(self.clauses_[index], self._fired(traits, index)))

    def _working(self, traits: Floats, index: int) -> str:
        atoms = [
            f"{c.literal} {atom:.3f} (x = {traits[c.trait]:.3f}, r = {c.threshold:.3f})"
            for c, atom in zip(self.clauses_[index], self._atoms(traits, index), strict=True)
        ]
        return f"in {LOGICS[self.logic]}, the conjunction of the atoms {' & '.join(atoms)}"

    def _tie_breaking(self, traits: Floats, tied: Integers) -> str:
        scores = self._tie_scores(traits[np.newaxis])[0]
        return "The tie solver gives " + ", ".join(f"“{self._names[i]}” {scores[i]:.3f}" for i in tied) + "."


def _flags(traits: Traits) -> tuple[Mask, Mask, Mask]:
    """The tie solver's test of warmth for each style. The limits are the authors'."""
    return (
        (traits.warmth <= 0.32) | (traits.red_colours >= 0.4),
        (traits.warmth >= 0.32) & (traits.red_colours <= 0.4),
        (traits.warmth >= 0.32) & (traits.vividness <= 0.5),
    )
