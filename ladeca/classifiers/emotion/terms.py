"""From features to the terms that a model weighs. Each term comes from one feature, and has a mean of 0."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.extmath import randomized_svd

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.emotion.features import Layout
from ladeca.classifiers.state import State

COMPONENTS = 256
COMPONENT_ROWS = 2000
MOST_NAMES = 64
FARTHEST = 3
"""In standard deviations. A face is rare in landscapes, and must not outweigh all else where one turns up."""


@dataclass(frozen=True)
class Terms:
    """In order: each amount standardised; its distance from the mean; each catalogue name; the learned components.

    The distance lets a feature's effect bend, so that the middling can differ from both extremes.
    """

    layout: Layout
    centre: Floats
    scale: Floats
    names: Floats
    """Rows of a catalogued column and a code in it."""
    axes: Floats
    """From the standardised learned features to their components."""
    means: Floats

    @classmethod
    def of(cls, layout: Layout, features: Floats, targets: Integers) -> Self:
        """Fitted to training rows. The classes serve only to keep out a field that they were taken from."""
        centre, spread = features.mean(axis=0, dtype=np.float64), features.std(axis=0, dtype=np.float64)
        scale = np.where(spread > 1e-6, spread, 1)
        sample = features[:: -(-len(features) // COMPONENT_ROWS)]
        learned = ((sample - centre) / scale)[:, layout.crafted :].astype(np.float32)
        axes = np.zeros((0, 0))
        if layout.learned:
            count = min(COMPONENTS, *learned.shape)
            axes = randomized_svd(learned, count, n_iter=1, random_state=0)[2].T / learned.shape[1] ** 0.5
        names = [
            (column, code)
            for column in layout.catalogued
            if not _gives_away(features[:, column], targets)
            for code in _commonest(features[:, column])
        ]
        terms = cls(layout, centre, scale, np.reshape(names, (-1, 2)).astype(np.float64), axes, np.zeros(1))
        return replace(terms, means=terms(features).mean(axis=0))

    def __call__(self, features: Floats) -> Floats:
        """Shape (pictures, terms)."""
        standard = self.standardised(features)
        amounts = standard[:, self._amounts].clip(-FARTHEST, FARTHEST)
        named = features[:, self.names[:, 0].astype(int)] == self.names[:, 1]
        learned = standard[:, self.layout.crafted :] @ self.axes
        terms: Floats = np.hstack([amounts, np.abs(amounts), 2.0 * named, learned]) - self.means
        return terms

    def standardised(self, features: Floats) -> Floats:
        return (features - self.centre) / self.scale

    @property
    def owners(self) -> Integers:
        """For each term, its feature's place in the layout's names."""
        learned = np.full(self.axes.shape[1], self.layout.crafted)
        return np.concatenate([self._amounts, self._amounts, self.names[:, 0].astype(int), learned])

    @property
    def bends(self) -> Mask:
        places = np.arange(len(self.owners))
        return (places >= len(self._amounts)) & (places < 2 * len(self._amounts))

    @property
    def learned(self) -> Mask:
        return np.asarray(self.owners == self.layout.crafted)

    @property
    def _amounts(self) -> Integers:
        return np.setdiff1d(np.arange(self.layout.crafted), self.layout.catalogued).astype(int)

    def folded(self, weights: Floats) -> tuple[Self, Floats]:
        """Terms and weights with the same sums, but one learned component a class: far less to keep and to scan."""
        if not self.layout.learned:
            return self, weights
        learned = self.learned
        means = np.concatenate([self.means[~learned], self.means[learned] @ weights[learned]])
        terms = replace(self, axes=self.axes @ weights[learned], means=means)
        return terms, np.vstack([weights[~learned], np.eye(weights.shape[1])])

    def state(self) -> dict[str, ArrayLike]:
        return {"centre": self.centre, "scale": self.scale, "names": self.names, "axes": self.axes, "means": self.means}

    @classmethod
    def restored(cls, layout: Layout, columns: int, state: State) -> Self:
        names, axes = state.floats("names", None, 2), state.floats("axes", columns - layout.crafted, None)
        if not np.isin(names[:, 0], layout.catalogued).all() or bool(axes.size) != layout.learned:
            raise ValueError("the terms do not suit the settings")
        scale = state.floats("scale", columns, positive=True)
        terms = cls(layout, state.floats("centre", columns), scale, names, axes, np.zeros(1))
        return replace(terms, means=state.floats("means", len(terms.owners)))


def _commonest(codes: Floats) -> Floats:
    found, counts = np.unique(codes, return_counts=True)
    order = np.argsort(-counts, kind="stable")[:MOST_NAMES]
    return found[order[counts[order] > 1]]


def _gives_away(codes: Floats, targets: Integers) -> bool:
    """Whether the names alone tell nearly all of every class, as they do if the classes were made from them."""
    _, names = np.unique(codes, return_inverse=True)
    table = np.zeros((names.max() + 1, targets.max() + 1))
    np.add.at(table, (names, targets), 1)
    told = table.argmax(axis=1)[names] == targets
    return all(told[targets == target].mean() >= 0.95 for target in np.unique(targets))
