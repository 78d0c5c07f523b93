"""Varying a word by hand: moving its threshold, and changing the weights of its functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ladeca.comparison.registry import GROUPS, ComparisonFunction, functions, readers
from ladeca.errors import LadecaError, NotFoundError
from ladeca.wording import did_you_mean
from ladeca.words.anchor import TERMS, Anchor
from ladeca.words.classifier import Classifier

MOST_WEIGHT = 4.0


@dataclass(frozen=True)
class Deviation:
    widen: float = 0.0
    weights: Mapping[str, float] = field(default_factory=dict)
    """Factors, by the name of a function or of a group."""

    @property
    def shift(self) -> float:
        """Added to every margin. It grows faster towards the ends, as a well-taught word keeps others below -1."""
        return self.widen + 0.6 * self.widen**3

    def changed(self, widen: float | None, weights: Mapping[str, float] | None) -> "Deviation":
        if widen is not None and not -1 <= widen <= 1:
            raise LadecaError("A word can be widened by a number from -1 (narrowest) to 1 (widest).")
        for name, factor in (weights or {}).items():
            if name not in (names := (*GROUPS, *functions())):
                raise NotFoundError(f"There is no function or group “{name}”.{did_you_mean(name, names)}")
            if not 0 <= factor <= MOST_WEIGHT:
                raise LadecaError(f"A function's weight can be multiplied by a number from 0 to {MOST_WEIGHT:g}.")
        merged = {name: float(factor) for name, factor in sorted({**self.weights, **(weights or {})}.items())}
        return Deviation(self.widen if widen is None else float(widen), {n: f for n, f in merged.items() if f != 1})

    def _factor(self, name: str) -> float:
        function = functions().get(name)
        return self.weights.get(name, 1.0) * (self.weights.get(function.group, 1.0) if function else 1.0)

    def applied_to(self, classifier: Classifier, in_use: Sequence[ComparisonFunction]) -> Classifier:
        if self == Deviation():
            return classifier

        def varied(anchor: Anchor) -> Anchor:
            factors = {key: float(np.mean([self._factor(n) for n in readers(key, in_use)])) for key in anchor.weights}
            weights = {
                key: values * np.array([[1], [factors[key]]]) if key == TERMS else values * np.float32(factors[key])
                for key, values in anchor.weights.items()
            }
            centres = {key: centre * factors[key] for key, centre in anchor.centres.items()}
            return replace(anchor, weights=weights, centres=centres, bias=anchor.bias + self.shift)

        parts = {name: part * self._factor(name) for name, part in classifier.function_weights.items()}
        return replace(
            classifier,
            anchor=varied(classifier.anchor),
            crafted_anchor=classifier.crafted_anchor and varied(classifier.crafted_anchor),
            stumps=tuple(
                replace(s, weights=s.weights * np.float32(self._factor(s.function))) for s in classifier.stumps
            ),
            function_weights={name: part / (sum(parts.values()) or 1) for name, part in parts.items()},
        )
