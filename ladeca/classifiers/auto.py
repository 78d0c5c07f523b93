"""The default method: support vector machines with a Gaussian kernel on all that SigLIP sees in a picture."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.machine import Machine, calibrated, fit_machine, log_probabilities
from ladeca.classifiers.method import Method
from ladeca.classifiers.reasons import Chart, Reasons
from ladeca.classifiers.state import State
from ladeca.descriptors import colour, composition, frequencies, hatching, learned, lines, texture, tone
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.picture import Picture
from ladeca.errors import LadecaError
from ladeca.wording import listed

Aspects = Mapping[str, tuple[float, Sequence[Descriptor]]]
"""The aspects of a picture as a reader knows them, each with its weight and its descriptors."""

LEARNED: Aspects = {
    "subject": (1.0, [learned.subject]),
    "motifs": (0.75, [learned.motifs]),
    "forms": (1.0, [learned.form_mean, learned.form_spread]),
    "manner": (1.0, [learned.manner_mean, learned.manner_spread]),
    "surface": (1.0, [learned.surface_mean, learned.surface_spread]),
}
CRAFTED: Aspects = {
    "colours": (1.0, [colour.colour_histogram, colour.hue_histogram, colour.chroma_histogram, colour.colour_roles]),
    "light": (1.0, [tone.brightness_histogram, tone.contrasts, tone.light_grid]),
    "texture": (1.0, [texture.binary_patterns, texture.wavelet_bands, texture.co_occurrences, frequencies.spectrum]),
    "lines": (1.0, [texture.edge_histogram, lines.line_zones, hatching.stroke_fields]),
    "composition": (1.0, [composition.symmetries, composition.masses, composition.detail_grid]),
}
VARIANCE_FLOOR = 0.01  # of the median variance of an aspect, so that a value that hardly varies cannot shout
FARTHEST = 4  # standard deviations: a colour that no labelled picture has must not drown all else
TYPICAL_CODE, LARGEST_CODE = 20, 127
DOUBTFUL = 0.7
NOTICEABLE = 0.15


class Auto(Method):
    """With `network=False` it reads crafted descriptors in place of SigLIP's."""

    def __init__(self, network: bool = True) -> None:
        self.network = network

    @property
    def _aspects(self) -> Aspects:
        if not isinstance(self.network, bool):
            raise LadecaError("The setting “network” is true or false.")
        return LEARNED if self.network else CRAFTED

    def descriptors(self) -> Sequence[Descriptor]:
        return [descriptor for _, descriptors in self._aspects.values() for descriptor in descriptors]

    def without_network(self) -> Method:
        return Auto(network=False)

    def _columns(self) -> dict[str, slice]:
        """Where each aspect lies in a row of X."""
        ends = np.cumsum([0, *(sum(map(_width, descriptors)) for _, descriptors in self._aspects.values())])
        if ends[-1] != self.n_features_in_:
            raise LadecaError(f"This method reads the {ends[-1]:,} values that `features` gives for each picture.")
        return {aspect: slice(*span) for aspect, span in zip(self._aspects, pairwise(ends), strict=True)}

    def _learn(self, features: Floats, targets: Integers, groups: Integers) -> None:
        self.mean_, variance = features.mean(axis=0), features.var(axis=0)
        self.gain_ = np.ones_like(variance)
        for columns in self._columns().values():
            floor = VARIANCE_FLOOR * np.median(variance[columns]) + 1e-12
            self.gain_[columns] = 1 / np.sqrt(variance[columns] + floor)
        codes = self._codes(features)
        kernel = self._kernel(codes, codes)
        machine, support = fit_machine(kernel, targets)
        self.support_ = codes[support]
        self.machine_ = calibrated(machine, kernel, targets, groups)

    def _codes(self, features: Floats) -> Floats:
        """Standardised rows of one length, as small whole numbers.

        They take a byte each, and their products are exact in float32, so no picture's score depends on another's.
        """
        rows = ((features - self.mean_) * self.gain_).astype(np.float32).clip(-FARTHEST, FARTHEST)
        for aspect, columns in self._columns().items():
            rows[:, columns] *= (self._aspects[aspect][0] / (columns.stop - columns.start)) ** 0.5
        rows *= self._length / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)
        codes: Floats = np.rint(rows).clip(-LARGEST_CODE, LARGEST_CODE)
        return codes

    @property
    def _length(self) -> float:
        return float(TYPICAL_CODE * self.n_features_in_**0.5)

    def _kernel(self, codes: Floats, others: Floats) -> Floats:
        """A Gaussian of the distance: 1 for the same picture, and 1/e for unrelated ones."""
        kernel = (codes @ others.T).astype(np.float64)
        kernel /= self._length**2
        kernel -= 1
        return np.exp(kernel, out=kernel)

    def _probabilities(self, features: Floats) -> Floats:
        margins = self.machine_.margins(self._kernel(self._codes(features), self.support_))
        return np.exp(log_probabilities(margins))

    def state(self) -> dict[str, ArrayLike]:
        support = (self.support_ + LARGEST_CODE).astype(np.uint8)
        scaling = {"mean": self.mean_, "gain": self.gain_}
        return {**scaling, "support": support, **self.machine_._asdict()}

    def restore(self, state: State) -> None:
        count, width = len(self.classes_), self.n_features_in_
        self._columns()  # refuses another width
        self.mean_, self.gain_ = state.floats("mean", width), state.floats("gain", width, positive=True)
        owners = state.indices("owners", None, below=count)
        support = state.indices("support", len(owners), width, below=2 * LARGEST_CODE + 1)
        self.support_ = support.astype(np.float32) - LARGEST_CODE
        self.machine_ = Machine(owners, state.floats("pulls", len(owners), count), state.floats("biases", count, count))

    def summary(self) -> list[str]:
        telling = f"the {len(self.support_):,} most telling labelled ones"
        return [f"It compares a picture's {listed(self._aspects)} with those of {telling}."]

    def explain(self, row: Floats, picture: Picture | None = None) -> Reasons:
        shares = self.predict_proba(row[np.newaxis])[0]
        first, second = np.argsort(-shares, kind="stable")[:2]
        name, rival = self.classes_[first], self.classes_[second]
        leads = self._leads(row, first, second)
        total = sum(map(abs, leads.values())) or 1
        ranked = sorted(leads, key=lambda aspect: -leads[aspect])
        strong = [aspect for aspect in ranked[:3] if leads[aspect] / total > NOTICEABLE]
        against = [aspect for aspect in ranked if leads[aspect] / total < -NOTICEABLE]
        lay = [
            f"It is more like your pictures of “{name}” than those of “{rival}”, the next in line"
            + (f", above all in its {listed(strong)}." if strong else "."),
            *([f"In its {listed(against)} it leans towards “{rival}”."] if against else []),
        ]
        expert = (
            f"The calibrated probability is {shares[first]:.3f} for “{name}” and {shares[second]:.3f} for “{rival}”. "
            f"It comes from a support vector machine for each pair of classes, with a Gaussian kernel on "
            f"{len(row):,} standardised values."
        )
        chart = Chart(
            f"“{name}” against “{rival}”",
            f"What each aspect of the picture adds to the lead of “{name}”, to first order.",
            ranked,
            {"lead": [leads[aspect] for aspect in ranked]},
            axis="log odds",
        )
        warning = f"This verdict is doubtful: it could well be “{rival}”." if shares[first] < DOUBTFUL else ""
        return Reasons(lay, [expert], warning=warning, charts=[chart])

    def _leads(self, row: Floats, first: int, second: int) -> dict[str, float]:
        """The gradient of the log odds between two classes times the picture's own values, summed by aspect."""
        codes, (owners, pulls, _) = self._codes(row[np.newaxis]), self.machine_
        weights = (owners == first) * pulls[:, second] - (owners == second) * pulls[:, first]
        gradient = (weights * self._kernel(codes, self.support_)[0]).astype(np.float32) @ self.support_
        parts = gradient * codes[0] / self._length**2
        return {aspect: float(parts[columns].sum()) for aspect, columns in self._columns().items()}


@cache
def _width(descriptor: Descriptor) -> int:
    """The number of its values, which is the same for any picture."""
    if descriptor.source == "network":
        return learned.WIDTH
    return np.asarray(descriptor(Picture(np.zeros((8, 8, 3), np.uint8)))).size
