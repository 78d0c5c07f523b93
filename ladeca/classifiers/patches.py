"""Schools by five patches: a small network judges each patch, and their probabilities are summed.

Source: "CNN-Based Classification of Persian Miniature Paintings from Five Renowned Schools".
The paper names no optimiser, so this is Adam with its usual settings.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ladeca.arrays import Floats, Integers
from ladeca.classifiers.head import Head, trained_head
from ladeca.classifiers.method import Labels, Method
from ladeca.classifiers.reasons import Chart, Highlight, Reasons
from ladeca.classifiers.state import State
from ladeca.descriptors.descriptor import Descriptor
from ladeca.descriptors.patches import PATCHES, patch_channels
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.table import Table
from ladeca.wording import percent

NUMBERS = ("None of the", "One of the", "Two of the", "Three of the", "Four of the", "All")


class Patches(Method):
    """A row of X holds all five patches of a picture, so they can never lie in different folds."""

    def descriptors(self) -> Sequence[Descriptor]:
        return [patch_channels]

    def features(self, table: Table) -> Floats:
        return np.square(super().features(table))

    def _learn(self, features: Floats, targets: Integers, groups: Integers) -> None:
        self.head_ = trained_head(_patches(features), targets.repeat(len(PATCHES)), len(self.classes_))

    def _votes(self, features: Floats) -> Floats:
        """Shape (pictures, patches, classes)."""
        return self.head_.probabilities(_patches(features)).reshape(len(features), len(PATCHES), -1)

    def _probabilities(self, features: Floats) -> Floats:
        fused: Floats = self._votes(features).mean(axis=1)
        return fused

    def predict_parts(self, features: Floats) -> Labels:
        return np.asarray(self.classes_[self._votes(features).argmax(axis=2)])

    def measures(self, features: Floats, labels: Labels) -> dict[str, float]:
        return {"Accuracy on single patches": float(np.mean(self.predict_parts(features) == labels[:, np.newaxis]))}

    def state(self) -> dict[str, ArrayLike]:
        return dict(self.head_._asdict())

    def restore(self, state: State) -> None:
        self.head_ = Head.restored(state, self.n_features_in_ // len(PATCHES), len(self.classes_))
        if self.n_features_in_ % len(PATCHES):
            raise ValueError("its features are not those of five patches")

    def explain(self, row: Floats, picture: Picture | None = None) -> Reasons:
        votes, names = self._votes(row[np.newaxis])[0], self.classes_.tolist()
        sums, choices = votes.sum(axis=0), dict(zip(PATCHES, votes.argmax(axis=1).tolist(), strict=True))
        order = np.argsort(-sums, kind="stable")
        first, second = order[:2]
        agreeing = list(choices.values()).count(first)
        lay = [
            f"The four quarters and the centre were each judged alone. {NUMBERS[agreeing]} five "
            f"{'looks' if agreeing < 2 else 'look'} most like “{names[first]}”.",
            *(f"The {place} looks more like “{names[c]}”." for place, c in choices.items() if c != first),
        ]
        expert = (
            f"Summed over the patches, “{names[first]}” has {sums[first]:.2f} of 5 and “{names[second]}” "
            f"{sums[second]:.2f}. These probabilities are not calibrated."
        )
        boxes = [(PATCHES[p], f"{names[c]} {percent(v[c])}") for (p, c), v in zip(choices.items(), votes, strict=True)]
        chart = Chart(
            "Each patch's vote",
            "The probability that each part gives to the leading classes.",
            list(PATCHES),
            {names[index]: votes[:, index].tolist() for index in order[:3]},
            kind="heatmap",
            percent=True,
        )
        warning = "" if agreeing > len(PATCHES) / 2 else "The parts disagree, so the verdict is doubtful."
        votes_drawn = Highlight("Each part's vote", boxes=boxes)
        return Reasons(lay, [expert], warning=warning, highlights=[votes_drawn], charts=[chart])


def _patches(features: Floats) -> Floats:
    """A row for each patch."""
    return features.reshape(len(features) * len(PATCHES), -1)
