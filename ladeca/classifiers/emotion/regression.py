"""Choosing and fitting the model, by cross-validation within the training pictures.

Every candidate is a ridge regression of the classes on the terms. One decomposition serves all its penalties, and
its log odds are a sum over the features, so their SHAP values are exact.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from ladeca.arrays import Floats, Integers, Mask
from ladeca.classifiers.emotion.terms import Terms

FOLDS = 5
PENALTIES = np.geomspace(1e-4, 10, 11)
"""For each picture, against terms whose variances sum to about 1."""


class Family(NamedTuple):
    """A kind of model, but for its penalty."""

    bent: bool = False
    """A feature's effect may bend at its mean."""
    selective: bool = False
    """Crafted terms that tell little alone are held back."""
    crafted_share: float = 0.5
    """Their part of the variance, where there are learned terms too."""


FAMILIES = tuple(Family(*choice) for choice in product((False, True), (False, True), (0.01, 0.1, 0.5)))
STRAIGHT = tuple(family for family in FAMILIES if not (family.bent or family.selective))


class Regression(NamedTuple):
    """The log odds of the classes are `terms @ weights + offsets`."""

    weights: Floats
    offsets: Floats
    family: Family
    penalty: float


def regression(
    terms: Terms,
    rows: Floats,
    targets: Integers,
    groups: Integers,
    among: Sequence[Family] = FAMILIES,
    only: Sequence[int] | None = None,
    shares: Floats | None = None,
) -> Regression:
    """The candidate with the least squared error on held-out rows, fitted to all of them.

    rows: the training pictures' terms.
    only: the features that it may use.
    shares: each picture's votes for the classes, to regress on in place of its one class.
    """
    used = np.ones(rows.shape[1], bool) if only is None else np.isin(terms.owners, only)
    rows, bends, learned = rows[:, used], terms.bends[used], terms.learned[used]
    if learned.all() or not learned.any():
        plain = learned.all()
        among = list(dict.fromkeys(Family() if plain else family._replace(crafted_share=0.5) for family in among))
    chosen = np.eye(targets.max() + 1)[targets]
    wanted = chosen if shares is None else shares

    held_out = np.zeros((len(among), len(PENALTIES), *wanted.shape))
    folds = _folds(targets, groups)
    for fold in np.unique(folds):
        if not (test := folds == fold).all():
            learner = _Ridge(rows[~test], wanted[~test], bends, learned)
            for predictions, family in zip(held_out, among, strict=True):
                predictions[:, test] = (rows[test] - learner.centre) @ learner.weights(family)
    errors = np.square(held_out + wanted.mean(axis=0) - wanted).sum(axis=(2, 3))
    best, penalty = np.unravel_index(errors.argmin(), errors.shape)

    steepness, offsets = _calibration(held_out[best, penalty], chosen)
    weights = np.zeros((len(used), wanted.shape[1]))
    weights[used] = steepness * _Ridge(rows, wanted, bends, learned).weights(among[best])[penalty]
    return Regression(weights, offsets, among[best], float(PENALTIES[penalty]))


class _Ridge:
    """Ridge regressions on one set of rows."""

    def __init__(self, rows: Floats, wanted: Floats, bends: Mask, learned: Mask) -> None:
        self.centre = rows.mean(axis=0)
        self._bends, self._learned = bends, learned
        # A root of the covariance, with no more rows than columns, so that the decompositions stay small.
        self._root = (rows - self.centre) / len(rows) ** 0.5
        if len(rows) > rows.shape[1]:
            self._root = np.linalg.qr(self._root, mode="r")
        self._covariances = (rows - self.centre).T @ wanted / len(rows)
        self._variances = np.square(self._root).sum(axis=0)

    def weights(self, family: Family) -> Floats:
        """Shape (penalties, terms, classes)."""
        scales = self._scales(family)[:, np.newaxis]
        root, pull = self._root * scales.T, self._covariances * scales
        values, vectors = np.linalg.eigh(root @ root.T)
        axes, penalties = root.T @ vectors, PENALTIES[:, np.newaxis, np.newaxis]
        # Woodbury's identity for the inverse of (covariance + penalty).
        weights: Floats = scales * (pull - axes @ (axes.T @ pull / (values[:, np.newaxis] + penalties))) / penalties
        return weights

    def _scales(self, family: Family) -> Floats:
        room = np.where(self._bends, float(family.bent), 1)
        if family.selective:
            told = np.square(self._covariances).sum(axis=1) / (self._variances + 1e-9)
            room = np.where(self._learned, 1, room * told)
        for part, share in ((~self._learned, family.crafted_share), (self._learned, 1 - family.crafted_share)):
            room[part] *= share / max(room[part] @ self._variances[part], 1e-12)
        return np.sqrt(room)


def _folds(targets: Integers, groups: Integers) -> Integers:
    """Each row's fold. Groups are shuffled and dealt out class by class, which works however few they are."""
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    order = np.lexsort([np.random.default_rng(0).permutation(len(first)), targets[first]])
    return np.argsort(order)[group] % FOLDS


def _calibration(scores: Floats, chosen: Floats) -> tuple[float, Floats]:
    """The steepness and offsets that turn held-out scores into probabilities. After Platt, never quite into 0 or 1."""
    counts = chosen.sum(axis=0)
    doubt = (chosen @ (1 / (counts + 2)))[:, np.newaxis]
    wanted = np.where(chosen, 1 - doubt, doubt / max(len(counts) - 1, 1))
    unit = max(float(scores.std()), 1e-6)

    def loss(values: Floats) -> tuple[float, Floats]:
        logarithms = log_softmax(values[0] * scores / unit + values[1:], axis=1)
        surplus = np.exp(logarithms) - wanted
        return -np.vdot(wanted, logarithms), np.array([np.vdot(surplus, scores) / unit, *surplus.sum(axis=0)])

    bounds = [(1e-3, None), *[(None, None)] * len(counts)]
    found = minimize(loss, [1, *np.log1p(counts)], jac=True, bounds=bounds, method="L-BFGS-B").x
    return float(found[0] / unit), found[1:] - found[1:].mean()
