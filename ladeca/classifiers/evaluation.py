"""How well a method did on pictures that it had not learned from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ladeca.arrays import Floats, Integers
from ladeca.wording import quoted

CALIBRATION_BINS = 10
LUCK = 1.645
"""In standard errors: guessing beats its own average by more than this once in twenty tests."""


class Measure(NamedTuple):
    """A share that was measured on each fold."""

    mean: float
    variation: float
    """The standard deviation over the folds, as a part of the mean."""

    @classmethod
    def of(cls, shares: Sequence[float]) -> "Measure":
        mean = float(np.mean(shares))
        return cls(mean, float(np.std(shares)) / mean if mean else 0.0)


class ClassScore(NamedTuple):
    name: str
    pictures: int
    precision: float
    recall: float
    f_measure: float


@dataclass(frozen=True)
class Evaluation:
    """Each labelled picture's verdict from the fold in which it was held out. All figures follow from those."""

    classes: Sequence[str]
    ids: Sequence[str]
    truth: Sequence[int]
    verdicts: Sequence[int]
    confidences: Sequence[float]
    """The probability that was given to the verdict."""
    folds: Sequence[int]
    duplicates: int
    """The pictures that were kept in one fold with a copy or a near copy."""
    fold_measures: Mapping[str, Sequence[float]]
    """The method's own measures, such as its accuracy on single patches."""
    part_confusion: Sequence[Sequence[int]] | None
    """As `confusion`, counting single parts, for a method that judges a picture part by part."""
    artists_held_out: float | None
    """The accuracy on artists of whom nothing was learned. None where the catalogue does not allow that test."""
    notes: Sequence[str]

    @cached_property
    def confusion(self) -> Integers:
        """Counts of pictures: a row for each true class, a column for each verdict."""
        counts = np.zeros((len(self.classes),) * 2, np.int64)
        np.add.at(counts, (np.array(self.truth), np.array(self.verdicts)), 1)
        return counts

    @property
    def accuracy(self) -> float:
        return float(self._right.mean())

    @property
    def _right(self) -> Floats:
        return np.equal(self.truth, self.verdicts).astype(float)

    @property
    def fold_accuracies(self) -> list[float]:
        return [float(self._right[np.equal(self.folds, fold)].mean()) for fold in sorted(set(self.folds))]

    @property
    def variation(self) -> float:
        """Of the accuracy, from fold to fold."""
        return Measure.of(self.fold_accuracies).variation

    @property
    def measures(self) -> dict[str, Measure]:
        return {caption: Measure.of(shares) for caption, shares in self.fold_measures.items()}

    def by_fold(self, measure: str = "") -> str:
        """In words, how the accuracy or one of the `measures` differs from fold to fold."""
        shares = self.fold_measures[measure] if measure else self.fold_accuracies
        return f"{min(shares):.1%} to {max(shares):.1%} by fold, a variation of {Measure.of(shares).variation:.1%}"

    @property
    def commonest(self) -> tuple[str, float]:
        """The largest class, and the accuracy of always answering that."""
        sizes = self.confusion.sum(axis=1)
        return self.classes[int(sizes.argmax())], float(sizes.max() / sizes.sum())

    @property
    def scores(self) -> list[ClassScore]:
        counts = zip(self.classes, self.confusion.diagonal(), self.confusion.sum(1), self.confusion.sum(0), strict=True)
        return [
            ClassScore(name, int(size), float(hits / max(said, 1)), float(hits / size), float(2 * hits / (size + said)))
            for name, hits, size, said in counts
        ]

    @property
    def calibration_error(self) -> float:
        """How far the stated probability of verdicts lies from the share of them that is right, on average."""
        bins = np.minimum(np.multiply(self.confidences, CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
        return float(np.abs(np.bincount(bins, self._right - np.array(self.confidences))).sum() / len(bins))

    @property
    def warnings(self) -> list[str]:
        """What the accuracy alone would hide."""
        (commonest, share), found = self.commonest, []
        luck = LUCK * (share * (1 - share) / len(self.ids)) ** 0.5
        if self.accuracy <= share + luck and self.accuracy < 1:
            found.append(
                f"This is not clearly better than always answering “{commonest}”, so do not rely on its verdicts."
            )
        if missed := [score.name for score in self.scores if not score.recall]:
            found.append(f"In the test it recognised no picture of {quoted(missed)}.")
        return found

    def cell(self, truth: str, verdict: str) -> list[str]:
        """The ids of the pictures in one cell of the confusion matrix, the surest verdict first."""
        rows = zip(self.confidences, self.ids, self.truth, self.verdicts, strict=True)
        return [
            id_ for _, id_, t, v in sorted(rows, reverse=True) if (self.classes[t], self.classes[v]) == (truth, verdict)
        ]
