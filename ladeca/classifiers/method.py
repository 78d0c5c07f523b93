"""The one interface of all methods. It follows scikit-learn's conventions, so `clone` and `cross_val_score` work."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.reasons import Chart, Reasons
from ladeca.classifiers.state import State
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError
from ladeca.progress import Progress

Labels = NDArray[Any]
Fold = tuple[Integers, Integers]
"""The rows to learn from, and the rows to test on."""


class Method(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A way to sort pictures into classes, from their pixels alone.

    Parameters are keywords of `__init__`, each with a default and kept unchanged under its own name. They are texts,
    numbers, booleans or None, since they are stored as JSON and typed as `--set name=value`. Check them in
    `descriptors` or `_learn`, with a `LadecaError`. What is learned goes in attributes that end in an underscore.
    The same data must give the same method, so seed whatever is random.
    """

    classes_: Labels
    """The classes' names, sorted. It orders the columns of `predict_proba`."""
    n_features_in_: int

    @abstractmethod
    def descriptors(self) -> Sequence[Descriptor]:
        """The stored descriptors that `features` reads, never "derived" ones. Lazy ones are computed beforehand."""

    def features(self, table: Table) -> Floats:
        """X: a row for each picture that depends on no other picture. By default, the descriptors side by side.

        A row has NaN in it where the picture cannot be judged. Such rows never reach the other methods.
        """
        return side_by_side(table, self.descriptors())

    def fit(self, features: ArrayLike, labels: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learn the classes. Rows of one group are copies of one picture: inner folds should keep them together."""
        rows, labels = validate_data(self, features, labels, dtype=(np.float64, np.float32))
        self.classes_, targets = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise LadecaError("A classifier needs pictures of at least two classes.")
        self._learn(rows, targets, np.arange(len(rows)) if groups is None else np.asarray(groups))
        return self

    def predict_proba(self, features: ArrayLike) -> Floats:
        """Shape (pictures, classes). Each row sums to 1."""
        return self._probabilities(self._checked(features))

    def predict(self, features: ArrayLike) -> Labels:
        """Each picture's class. Ties go to the first class, so a method with a tie solver lets it tip the scale."""
        return np.asarray(self.classes_[self.predict_proba(features).argmax(axis=1)])

    def _checked(self, features: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows: Floats = validate_data(self, features, reset=False, dtype=(np.float64, np.float32))
        return rows

    @abstractmethod
    def _learn(self, features: Floats, targets: Integers, groups: Integers) -> None:
        """Set the learned attributes. `targets` are indices into `classes_`, and a class may have only two rows."""

    @abstractmethod
    def _probabilities(self, features: Floats) -> Floats:
        """`predict_proba` on checked rows. Each row's result depends on that row alone. Threads may share it."""

    @abstractmethod
    def state(self) -> dict[str, ArrayLike]:
        """All that was learned, as arrays of finite numbers. Parameters, classes and `n_features_in_` are kept too."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Undo `state`. Parameters, `classes_` and `n_features_in_` are already set.

        The data may be a stranger's. `State` checks types, shapes and bounds; raise `ValueError` for anything else.
        """

    @abstractmethod
    def explain(self, row: Floats, picture: Picture | None = None) -> Reasons:
        """Why one row of X gets its verdict. With the picture (without its mount), also where in it the reasons lie."""

    def predict_parts(self, features: Floats) -> Labels | None:
        """Shape (pictures, parts): each part's own class, if the method judges a picture part by part."""
        return None

    def without_network(self) -> "Method | None":
        """What to use in its place where a network that it reads cannot be had, if anything."""
        return None

    def measures(self, features: Floats, labels: Labels) -> dict[str, float]:
        """Shares from 0 to 1 that the method has besides its accuracy, on a fold's test rows, by their captions."""
        return {}

    def summary(self) -> list[str]:
        """What was learned, in sentences: such as each class's clause, or the model that was chosen."""
        return []

    @property
    def has_analyses(self) -> bool:
        return type(self).analyses is not Method.analyses

    def analyses(self, features: Floats, labels: Labels, folds: Sequence[Fold], progress: Progress) -> list[Chart]:
        """Studies of what tells the classes apart. They are asked of an unfitted method, and may take a minute."""
        return []


def doubted(targets: Integers, classes: int) -> Floats:
    """Probabilities to calibrate towards. As in Platt's scaling, a few pictures cannot give certainty."""
    doubt = classes / (len(targets) + classes)
    wanted: Floats = (1 - doubt) * np.eye(classes)[targets] + doubt / classes
    return wanted


def side_by_side(table: Table, descriptors: Sequence[Descriptor]) -> Floats:
    """Shape (pictures, all the descriptors' values), with NaN where one is unknown."""
    blocks = []
    for descriptor in descriptors:
        column = table[descriptor.key]
        block = np.full((len(table), max(column.dimensions, 1)), np.nan, np.float32)
        if column.known.any():
            block[column.known] = column.values()
        blocks.append(block)
    return np.hstack(blocks)
