"""A fitted model: log odds that are a sum over the features."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from ladeca.arrays import Floats
from ladeca.classifiers.emotion.features import Layout
from ladeca.classifiers.emotion.regression import FAMILIES, Regression
from ladeca.classifiers.emotion.terms import Terms
from ladeca.classifiers.state import State


class Model(NamedTuple):
    terms: Terms
    regression: Regression

    def log_odds(self, features: Floats) -> Floats:
        """Shape (pictures, classes)."""
        return self.terms(features) @ self.regression.weights + self.regression.offsets

    def probabilities(self, features: Floats) -> Floats:
        return np.asarray(softmax(self.log_odds(features), axis=1))

    def shap_values(self, features: Floats) -> Floats:
        """Shape (pictures, features, classes): how far each feature moves the log odds from the average picture's.

        Where a model is a sum over its features, a feature adds the same whichever others are known. So its Shapley
        value, with the training pictures as the background, is its own part less that part's mean.
        """
        owned = self.terms.owners == np.arange(len(self.terms.layout.names))[:, np.newaxis]
        rows = self.terms(features)
        return np.stack([rows[:, own] @ self.regression.weights[own] for own in owned], axis=1)

    def folded(self) -> "Model":
        """The same model in fewer numbers."""
        terms, weights = self.terms.folded(self.regression.weights)
        return Model(terms, self.regression._replace(weights=weights))

    def state(self) -> dict[str, ArrayLike]:
        weights, offsets, family, penalty = self.regression
        fitted: dict[str, ArrayLike] = {"weights": weights, "offsets": offsets, "penalty": penalty}
        return self.terms.state() | fitted | {"family": FAMILIES.index(family)}

    @classmethod
    def restored(cls, layout: Layout, columns: int, classes: int, state: State) -> Self:
        terms = Terms.restored(layout, columns, state)
        weights, offsets = state.floats("weights", len(terms.owners), classes), state.floats("offsets", classes)
        family = FAMILIES[int(state.indices("family", below=len(FAMILIES)))]
        return cls(terms, Regression(weights, offsets, family, float(state.floats("penalty", positive=True))))
